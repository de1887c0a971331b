// Times darn beside its floors, its peers and another build of itself. docs/benchmarks.md has the method.

import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench } from "./bench.ts";
import * as corpus from "./corpus.ts";
import { editor } from "./editor.ts";
import { growth, named } from "./growth.ts";
import { inference } from "./inference.ts";
import { seededLinks } from "./seeded_links.ts";
import { source } from "./source.ts";
import { toml } from "./toml.ts";

const SECTIONS: Record<string, (bench: Bench, tree: () => string) => Promise<void> | void> = {
  validate: (bench, tree) => corpus.validate(bench, tree()),
  one: (bench, tree) => corpus.one(bench, tree()),
  named,
  links: (bench, tree) => corpus.links(bench, tree()),
  set: (bench, tree) => corpus.set(bench, tree()),
  toml: (bench) => toml(bench, fromCaller(corpora!)),
  apply: corpus.apply,
  scale: (bench, tree) => corpus.scale(bench, tree()),
  source,
  growth,
  editor,
  inference: (bench) => inference(bench, fromCaller(corpora!)),
  seeded: (bench) => seededLinks(bench, fromCaller(corpora!)),
};

const { values: { against }, positionals: [corpora, ...wanted] } = parseArgs({
  args: Deno.args,
  options: { against: { type: "string" } },
  allowPositionals: true,
});
if (corpora === undefined || !wanted.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`usage: deno task bench DIR [--against BUNDLE] [${Object.keys(SECTIONS).join("|")}]...`);
  Deno.exit(2);
}

const fromCaller = (path: string): string => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
const bench = new Bench(resolve("dist/darn.js"), against && fromCaller(against));
try {
  console.log(`Deno ${Deno.version.deno}; ${cpus().length} cores of ${cpus()[0]?.model}`);
  let tree: string | undefined;
  for (const name of wanted.length === 0 ? Object.keys(SECTIONS) : wanted) {
    await SECTIONS[name]!(bench, () => tree ??= corpus.prepareTree(bench, fromCaller(corpora)));
  }
  const misses = bench.misses.map((miss) => `\n  ${miss}`).join("");
  console.log(`\nSlower than the other build, growing too fast, or short of a target:${misses || " nothing"}`);
} finally {
  Deno.removeSync(bench.folder, { recursive: true });
}
