import { deepEqual, equal, match, ok } from "node:assert/strict";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { REPOSITORY } from "../cli.ts";
import { BINARY, GOOD, packagingTest, readProject } from "./scratch.ts";

packagingTest("the binary works alone in an empty folder, with nothing on the PATH", async (scratch) => {
  const darn = scratch.copy(BINARY, "alone/darn");
  const options = { cwd: "alone", env: { PATH: "", HOME: scratch.path("none"), DENO_DIR: scratch.path("none") } };
  equal((await scratch.run([darn, "--version"], options)).output, `darn ${VERSION}\n`);
  equal((await scratch.run([darn, "--licenses"], options)).output, readProject("dist/THIRD_PARTY_NOTICES.txt"));
  await scratch.validatesAndFixes([darn], options);
  await scratch.run([darn, "set", "docs/a b.md", "status=Draft"], options);
  equal(scratch.read("alone/docs/a b.md"), GOOD.replace("Completed", "Draft    "));
  const { stdout } = await scratch.run([darn, "doctor"], options);
  match(stdout, /write wall: holds/);
  match(stdout, /net +denied/);
});

packagingTest("install.sh installs only a binary whose checksum is right", async (scratch) => {
  const name = `darn-${Deno.build.target}`;
  const sum = createHash("sha256").update(Deno.readFileSync(scratch.copy(BINARY, `release/${name}`))).digest("hex");
  const install = (sums, code) => {
    scratch.write({ "release/SHA256SUMS": sums });
    return scratch.run(["sh", join(REPOSITORY, "install.sh"), "release", "my bin"], { code });
  };
  const installed = () => [...Deno.readDirSync(scratch.path("my bin"))].map(({ name }) => name);
  const wrong = "0".repeat(64);

  match((await install(`${wrong}  ${name}\n`, 1)).stderr, /checksum of .* is wrong; nothing was installed/);
  match((await install(`${sum}  darn-other\n`, 1)).stderr, /has no line for/);
  deepEqual(installed(), []);
  await install(`${wrong}  darn-other\n${sum}  ${name}\n`, 0);
  await install(`${wrong}  ${name}\n`, 1);
  deepEqual(installed(), ["darn"]);
  equal((await scratch.run([scratch.path("my bin/darn"), "--version"])).stdout, `darn ${VERSION}\n`);
});

packagingTest("compile says what to do when Deno cannot download its runtime", async (scratch) => {
  const source = await scratch.source();
  for (const file of ["dist/darn.js", "dist/darn-grammars.js"]) scratch.copy(join(REPOSITORY, file), `source/${file}`);
  // An empty cache and a proxy that refuses everything make any machine an offline one.
  const proxy = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => new Response("", { status: 403 }));
  const offline = {
    HTTPS_PROXY: `http://127.0.0.1:${proxy.addr.port}`,
    NO_PROXY: "",
    DENO_DIR: scratch.path("cache/deno"),
    XDG_CACHE_HOME: scratch.path("cache"),
    PATH: scratch.pathWithout("deno", "micromamba"),
  };
  const refusal = async (args, env) => {
    const command = [Deno.execPath(), "run", "-q", "-A", "--no-config", "--no-npm", "tools/compile.ts", ...args];
    return (await scratch.run(command, { cwd: source, env: { ...offline, ...env }, code: 1 })).stderr;
  };
  try {
    match(await refusal([]), /cannot download its runtime[^]*Install micromamba, or .* set DARN_OLD_DENO/);
    match(await refusal([], { DARN_OLD_DENO: Deno.execPath() }), /which is not Deno 1\.41\.0/);
    match(await refusal(["--release"]), /cannot download its runtime, and a release needs it/);
    match(await refusal(["--target", "x86_64-pc-windows-msvc"]), /a build for x86_64-pc-windows-msvc needs it/);
    ok(!scratch.exists("source/dist/darn"));
  } finally {
    await proxy.shutdown();
  }
});

packagingTest("every file names the same versions of darn and of Deno", () => {
  const manifest = JSON.parse(readProject("package.json"));
  const named = (file, pattern) => [...new Set([...readProject(file).matchAll(pattern)].map((found) => found[1]))];
  equal(manifest.version, VERSION);
  for (const file of ["README.md", "docs/install.md"]) deepEqual(named(file, /darn-([\d.]+)\.tgz/g), [VERSION], file);
  for (const file of ["README.md", "package.json", ".ci/run", ".github/workflows/release.yml"]) {
    const versions = named(file, /(?:deno@|DENO_VERSION=|deno-version: )([\d.]+)/g);
    deepEqual(versions, [manifest.optionalDependencies.deno], file);
  }
});
