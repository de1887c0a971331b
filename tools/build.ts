// Bundles darn, with the writer's worker, into dist/darn.js, and its grammars beside it, and writes the notices of both.

import { gzipSync } from "node:zlib";
import { RUNTIME_FLAGS } from "../lib/base/permissions.ts";
import { type Bundle, bundleGrammars, GRAMMARS_ENTRY } from "./grammars.ts";
import { linkChunks } from "./link_chunks.ts";
import { makeNotices } from "./notices.ts";
import { asAscii, withEagerFunctions } from "./quick_start.ts";

const ENTRY = "cli.ts";
const OUTPUT = "dist/darn.js";
const GRAMMARS = "darn-grammars.js";
const NOTICES = "dist/THIRD_PARTY_NOTICES.txt";

/**
 * Linux cuts a `#!` line at 255 bytes, so the flags stand in a second line, which is a command to the shell and a comment to
 * JavaScript. bin/darn.cjs takes them from there.
 */
const LAUNCHER = `#!/bin/sh\n":" //; exec deno run -q --no-config ${RUNTIME_FLAGS.join(" ")} "$0" "$@"`;
/** Libraries test for `process`, and merely naming it makes Deno load its Node layer: 30 ms. */
const NO_PROCESS = "const process = undefined;";

const ON_DEMAND = ["deps", "sites"].map((folder) => new URL(`../lib/${folder}/on_demand.ts`, import.meta.url));

/** Each `import *` becomes an `import()` where it is used, which in the bundle gives the module at once. */
function lazyTwin(module: URL): string {
  let source = Deno.readTextFileSync(module).replace(/(?<= from ")\.[^"]+/g, (path) => new URL(path, module).href);
  for (const [statement, name, specifier] of source.matchAll(/^import \* as (\w+) from (".*");$/gm)) {
    source = source.replace(statement, "").replace(new RegExp(`(?<=\\(|=> )${name}(?=[.);])`), `import(${specifier})`);
  }
  return source;
}

async function bundle(scratch: string): Promise<Bundle> {
  ON_DEMAND.forEach((module, index) => Deno.writeTextFileSync(`${scratch}/twin${index}.ts`, lazyTwin(module)));
  const imports = Object.fromEntries(ON_DEMAND.map(({ href }, index) => [href, `./twin${index}.ts`]));
  Deno.writeTextFileSync(`${scratch}/imports.json`, JSON.stringify({ imports }));
  const folder = `${scratch}/chunks`;
  const flags = [
    "-q",
    "--platform=browser",
    "--external",
    "node:*",
    "--minify",
    "--sourcemap=external",
    "--code-splitting",
  ];
  const args = ["bundle", ...flags, `--import-map=${scratch}/imports.json`, `--outdir=${folder}`, ENTRY];
  const { success } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  if (!success) throw new Error("deno bundle failed");
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => `./${name}`).filter((name) => name.endsWith(".js"))
    .sort();
  const read = (name: string): string => Deno.readTextFileSync(`${folder}/${name}`);
  const entry = `./${ENTRY.replace(/ts$/, "js")}`;
  const chunks = new Map(names.filter((name) => name !== entry).map((name) => [name, read(name)]));
  const code = `${NO_PROCESS}\n${asAscii(linkChunks(read(entry), chunks))}`;
  const sources = names.flatMap((name): string[] => JSON.parse(read(`${name}.map`)).sources);
  return { code: await withEagerFunctions(code, scratch), sources };
}

/** Tests may be running the old file, so the new one appears whole. */
async function replaceFile(path: string, lines: string[], mode: number): Promise<void> {
  const staging = `${path}.${Deno.pid}`;
  await Deno.writeTextFile(staging, lines.join("\n"), { mode });
  await Deno.rename(staging, path);
}

const scratch = await Deno.makeTempDir({ prefix: "darn-build-" });
const [program, grammars] = await Promise.all([bundle(scratch), bundleGrammars(scratch)])
  .finally(() => Deno.remove(scratch, { recursive: true }));
const notices = await makeNotices([[ENTRY, program.sources], [GRAMMARS_ENTRY, grammars.sources]]);
// lib/commands/licenses.ts and lib/ledger/grammars.ts read these.
const constants = [
  `const PACKED_NOTICES = "${gzipSync(notices, { level: 9 }).toString("base64")}";`,
  `const GRAMMARS_MODULE = "${GRAMMARS}";`,
];
await Deno.mkdir("dist", { recursive: true });
await Deno.writeTextFile(NOTICES, notices);
await replaceFile(`dist/${GRAMMARS}`, [NO_PROCESS, grammars.code], 0o644);
await replaceFile(OUTPUT, [LAUNCHER, ...constants, program.code], 0o755);
