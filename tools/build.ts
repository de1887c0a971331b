// Bundles darn, with the writer's worker, into dist/darn.js.

import { RUNTIME_FLAGS } from "../lib/base/permissions.ts";

const OUTPUT = "dist/darn.js";

const PREAMBLE = [
  // bin/darn.cjs takes its flags from this line.
  `#!/usr/bin/env -S deno run -q --no-config ${RUNTIME_FLAGS.join(" ")}`,
  // Libraries test for `process`, and merely naming it makes Deno load its Node layer: 30 ms.
  "const process = undefined;",
];

const ON_DEMAND = new URL("../lib/deps/on_demand.ts", import.meta.url);

/** The bundler turns `require` of a bundled module into a call that starts it the first time. */
function lazyTwin(source: string): string {
  for (const [statement, name, specifier] of source.matchAll(/^import \* as (\w+) from (".*");$/gm)) {
    source = source.replace(statement, "").replace(new RegExp(`(?<=\\(|=> )${name}(?=[);])`), `require(${specifier})`);
  }
  return source;
}

const scratch = await Deno.makeTempDir({ prefix: "darn-build-" });
await Deno.writeTextFile(`${scratch}/on_demand.ts`, lazyTwin(await Deno.readTextFile(ON_DEMAND)));
await Deno.writeTextFile(
  `${scratch}/imports.json`,
  JSON.stringify({ imports: { [ON_DEMAND.href]: "./on_demand.ts" } }),
);
const { success, stdout } = await new Deno.Command(Deno.execPath(), {
  args: [
    "bundle",
    "-q",
    "--platform=browser",
    "--external",
    "node:*",
    "--minify",
    `--import-map=${scratch}/imports.json`,
    "cli.ts",
  ],
  stderr: "inherit",
}).output();
await Deno.remove(scratch, { recursive: true });
if (!success) Deno.exit(1);
await Deno.mkdir("dist", { recursive: true });
// Tests may be running the old bundle, so the new one appears whole.
const staging = `${OUTPUT}.${Deno.pid}`;
await Deno.writeTextFile(staging, `${PREAMBLE.join("\n")}\n${new TextDecoder().decode(stdout)}`, { mode: 0o755 });
await Deno.rename(staging, OUTPUT);
