// musl is simulated, by the two signs that install.sh and the npm package look for.
import { match, ok } from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { REPOSITORY } from "../cli.ts";
import { packagingTest } from "./scratch.ts";

packagingTest("install.sh refuses on musl, and says what to use", async (scratch) => {
  scratch.write({ "musl/ldd": "#!/bin/sh\necho 'musl libc (x86_64)' >&2\nexit 1\n" });
  Deno.chmodSync(scratch.path("musl/ldd"), 0o755);
  const env = { PATH: scratch.path("musl") + delimiter + scratch.PATH };
  const { stderr } = await scratch.run(["sh", join(REPOSITORY, "install.sh"), "release", "bin"], { env, code: 1 });
  match(stderr, /needs glibc, and this system has musl[^]*apk add deno/);
  ok(!scratch.exists("bin"));
});

packagingTest("without npm's Deno, the package runs the system's on musl, or says what is missing", async (scratch) => {
  for (const file of ["dist/darn.js", "dist/darn-grammars.js"]) scratch.copy(join(REPOSITORY, file), `darn/${file}`);
  const launcher = scratch.copy(join(REPOSITORY, "bin/darn.cjs"), "darn/bin/darn.cjs");
  scratch.write({ "musl.cjs": "process.report.getReport = () => ({ header: {} });\n" });
  const onMusl = ["node", "--require", scratch.path("musl.cjs"), launcher];

  match((await scratch.run(["node", launcher], { code: 1 })).stderr, /help: Install darn again with its optional/);
  match((await scratch.run(onMusl, { code: 1 })).stderr, /this system has musl.*apk add deno/);
  await scratch.validatesAndFixes(onMusl, { env: { PATH: dirname(Deno.execPath()) + delimiter + scratch.PATH } });
});
