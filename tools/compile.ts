// Compiles dist/darn.js into one binary: deno task compile [--target TRIPLE] [--release]

import { QUICK_V8_FLAG, RUNTIME_FLAGS } from "../lib/base/permissions.ts";
import { VERSION } from "../lib/base/version.ts";
import { messageOf } from "../lib/base/words.ts";
import { parseArgs } from "node:util";

const BUNDLE = "dist/darn.js";

/** The newest Deno on conda-forge that compiles a working binary without downloading a runtime. */
const OLD_DENO = "1.41.0";
const OLD_DENO_VARIABLE = "DARN_OLD_DENO";

interface Outcome {
  success: boolean;
  output: string;
}

async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<Outcome> {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program, { args, env: { NO_COLOR: "1", ...env } })
      .output();
    return { success, output: (new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr)).trim() };
  } catch (error) {
    return { success: false, output: messageOf(error) };
  }
}

function compile(
  deno: string,
  { input, output }: { input: string; output: string },
  flags: string[],
  env?: Record<string, string>,
): Promise<Outcome> {
  const args = [
    "compile",
    "-q",
    "--no-check",
    "--no-config",
    "--no-npm",
    // The old runtime has no other optimising compiler.
    ...RUNTIME_FLAGS.filter((flag) => deno === Deno.execPath() || flag !== QUICK_V8_FLAG),
    ...flags,
    "--include",
    "dist/darn-grammars.js",
    "--output",
    output,
    input,
  ];
  return run(deno, args, { DENO_NO_PACKAGE_JSON: "1", ...env });
}

async function isOldDeno(path: string): Promise<boolean> {
  return (await run(path, ["--version"])).output.startsWith(`deno ${OLD_DENO} `);
}

async function findOldDeno(): Promise<string> {
  const given = Deno.env.get(OLD_DENO_VARIABLE);
  if (given) {
    if (await isOldDeno(given)) return given;
    throw new Error(`${OLD_DENO_VARIABLE} is ${given}, which is not Deno ${OLD_DENO}`);
  }
  const cache = Deno.env.get("XDG_CACHE_HOME") ?? `${Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE")}/.cache`;
  const prefix = `${cache}/darn/deno-${OLD_DENO}`;
  const deno = `${prefix}/bin/deno`;
  if (await isOldDeno(deno)) return deno;
  const created = await run("micromamba", [
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    `deno=${OLD_DENO}`,
  ]);
  if (created.success && await isOldDeno(deno)) return deno;
  throw new Error(
    `Cannot get Deno ${OLD_DENO}: ${created.output}\n` +
      `Install micromamba, or install deno=${OLD_DENO} from conda-forge and set ${OLD_DENO_VARIABLE} to its path.`,
  );
}

async function compileWithOldDeno(output: string): Promise<Outcome> {
  const deno = await findOldDeno();
  // Only this way of compiling needs a package.
  const { withChunksAsText } = await import("./chunks_as_text.ts");
  // It has to lie beside the grammars.
  const input = "dist/darn-as-text.js";
  await Deno.writeTextFile(input, withChunksAsText(await Deno.readTextFile(BUNDLE)));
  return await compile(deno, { input, output }, ["--unstable-fs"], { DENORT_BIN: deno, DENO_TLS_CA_STORE: "system" })
    .finally(() => Deno.remove(input));
}

async function build({ target, release }: { target?: string; release?: boolean }): Promise<string> {
  const isNative = target === undefined || target === Deno.build.target;
  const extension = (target ?? Deno.build.target).includes("windows") ? ".exe" : "";
  const output = `dist/darn${target === undefined ? "" : `-${target}`}${extension}`;
  await Deno.remove(output).catch(() => undefined);
  let outcome = await compile(
    Deno.execPath(),
    { input: BUNDLE, output },
    target === undefined ? [] : ["--target", target],
  );
  if (!outcome.success && /download|error sending request|dns error/i.test(outcome.output)) {
    const cause = `Deno ${Deno.version.deno} cannot download its runtime`;
    if (release || !isNative) {
      throw new Error(`${cause}, and ${release ? "a release" : `a build for ${target}`} needs it`);
    }
    console.error(`${cause}, so this build uses Deno ${OLD_DENO}.`);
    outcome = await compileWithOldDeno(output);
    console.error(`warning: Deno ${OLD_DENO} lacks later security fixes. This build is not for release.`);
  }
  if (!outcome.success) throw new Error(outcome.output);
  if (Deno.build.os !== "windows") await Deno.chmod(output, 0o755);
  if (!isNative) return `${output} (for ${target}, so it was not run)`;
  const answer = await run(await Deno.realPath(output), ["--version"]);
  if (answer.output === `darn ${VERSION}`) return output;
  await Deno.remove(output);
  throw new Error(`The result is not darn, and was removed. Its --version said: ${answer.output.split("\n")[0]}`);
}

try {
  const { values } = parseArgs({
    args: Deno.args,
    options: { target: { type: "string" }, release: { type: "boolean" } },
  });
  console.log(`Wrote ${await build(values)}`);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  Deno.exit(1);
}
