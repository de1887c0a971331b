import { equal } from "node:assert/strict";
import { delimiter, dirname } from "node:path";
import { BAD, GOOD, packagingTest } from "./scratch.ts";

packagingTest("deno task install gives a darn that outlives the clone", async (scratch) => {
  const source = await scratch.source();
  await scratch.run([Deno.execPath(), "task", "install", "--root", scratch.path("my root")], { cwd: source });
  Deno.removeSync(source, { recursive: true });
  const env = { PATH: dirname(Deno.execPath()) + delimiter + scratch.PATH };
  await scratch.validatesAndFixes([scratch.path("my root/bin/darn")], { env });
});

packagingTest("another Deno project imports mod.ts, with its types and no permissions", async (scratch) => {
  await scratch.source();
  scratch.write({
    "deno.json": JSON.stringify({ imports: { darn: "../source/mod.ts" } }),
    "main.ts": `import { apply, type Operation } from "darn";
      const operation: Operation = { op: "set", path: "status", value: "Completed" };
      console.log(apply(${JSON.stringify(BAD)}, [operation]).text);`,
  }, "app");
  const { stdout } = await scratch.run([Deno.execPath(), "run", "--check", "--no-prompt", "main.ts"], { cwd: "app" });
  equal(stdout, `${GOOD}\n`);
});
