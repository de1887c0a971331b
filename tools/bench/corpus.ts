// The sections that work on copies of real trees.

import { type Bench, DENO, line, peer } from "./bench.ts";
import { growBy10 } from "./growth.ts";
import { markdownFiles } from "./markdown_files.ts";
import { isInstalled, run } from "./processes.ts";
import { TOML_BLOCK } from "./toml.ts";

const LEAST_FILES = 6000;

/** Copies the trees in `corpora`, each with the schema that `darn init` infers, until there are enough files. */
export function prepareTree(bench: Bench, corpora: string): string {
  const seed = bench.copyOf(corpora, "seed");
  for (const { name, isDirectory } of [...Deno.readDirSync(seed)]) {
    if (!isDirectory || markdownFiles(`${seed}/${name}`).length === 0) continue;
    run([...bench.command, "init", "--force"], `${seed}/${name}`);
    Deno.removeSync(`${seed}/${name}/.darn`, { recursive: true });
  }
  const tree = bench.copyOf(seed, "tree", Math.ceil(LEAST_FILES / markdownFiles(seed).length));
  const files = markdownFiles(tree);
  const megabytes = files.reduce((sum, path) => sum + Deno.statSync(path).size, 0) / 1e6;
  console.log(`${files.length} files, ${megabytes.toFixed(0)} MB`);
  return tree;
}

function grayMatter(bench: Bench, args: string[], permissions?: string[]): string[] | undefined {
  return bench.script("gray_matter", permissions)?.concat(args);
}

export async function validate(bench: Bench, tree: string): Promise<void> {
  await bench.compare("validate, with the schemas that darn init infers", [
    ...bench.builds(tree, ["validate"]),
    peer("walk and read", [...bench.script("read_files", ["--allow-read"])!, "."], tree),
    peer("the same, with --allow-all", [...bench.script("read_files")!, "."], tree),
    peer("gray-matter + ajv", grayMatter(bench, ["validate", "."], ["--allow-read", "--allow-env"]), tree),
    peer("the same, with --allow-all", grayMatter(bench, ["validate", "."]), tree),
  ], 31);
  // Starting a program and compiling its code count for less there.
  const large = bench.copyOf(tree, "large-validate", 10);
  await bench.compare("the same on ten times the files", [
    bench.darn(large, ["validate"]),
    peer("gray-matter + ajv, --allow-all", grayMatter(bench, ["validate", "."]), large),
  ], 7);
}

export async function one(bench: Bench, tree: string): Promise<void> {
  Deno.writeTextFileSync(`${bench.folder}/empty.js`, "");
  const files = markdownFiles(tree).sort();
  const file = files[files.length >> 2]!;
  await bench.compare("validate of one file", [
    ...bench.builds(tree, ["validate", file]),
    peer("empty Deno start", [...DENO, `${bench.folder}/empty.js`], tree),
    peer("gray-matter + ajv", grayMatter(bench, ["validate", file]), tree),
  ], 41);
}

export async function links(bench: Bench, tree: string): Promise<void> {
  const linked = bench.copyOf(tree, "links");
  for (const stem of run(["find", ".", "-name", ".stem"], linked).trim().split("\n")) {
    Deno.removeSync(`${linked}/${stem}`);
  }
  Deno.writeTextFileSync(`${linked}/.stem`, "version: 2\nroot: true\nlinks: {styles: [markdown]}\n");
  const rumdl = ["rumdl", "check", "--no-config", "--no-cache", "--enable", "MD057", "."];
  const lychee = ["lychee", "--offline", "--no-progress", "--root-dir", linked, "."];
  await bench.compare("validate with link checks", [
    ...bench.builds(linked, ["validate"]),
    peer("rumdl, MD057 only", rumdl, linked, { statuses: [0, 1] }),
    peer("lychee --offline", lychee, linked, { statuses: [0, 2] }),
  ], 21);
  const large = bench.copyOf(linked, "large-links", 10);
  await bench.compare("the same on ten times the files", [
    bench.darn(large, ["validate"]),
    peer("lychee --offline", lychee.with(-2, large), large, { statuses: [0, 2] }),
  ], 5);
  // The other build may know no sites.
  Deno.writeTextFileSync(`${linked}/.stem`, "version: 2\nroot: true\nsite: github\n");
  await bench.compare("validate with site: github, which adds anchors, images and HTML", [
    bench.darn(linked, ["validate"]),
    peer("lychee, with fragments", lychee.toSpliced(1, 0, "--include-fragments"), linked, { statuses: [0, 2] }),
  ], 7);
}

export async function set(bench: Bench, tree: string): Promise<void> {
  // Not every contender can edit TOML, so none is given any.
  const yaml = bench.copyOf(tree, "yaml");
  for (const path of markdownFiles(yaml)) if (TOML_BLOCK.test(Deno.readTextFileSync(path))) Deno.removeSync(path);
  const copy = (name: string): string => bench.copyOf(yaml, name);
  const builds = bench.builds(tree, (round) => ["set", ".", `bench=${round}`]);
  const floor = [...bench.script("replace_files", ["--allow-read", "--allow-write"])!, "."];
  const yq = ["find", ".", "-name", "*.md", "-exec", "yq", "--front-matter=process", "-i", ".bench = 1", "{}", ";"];
  await bench.compare("set of one key in every file that has YAML frontmatter", [
    ...builds.map((build, index) => ({ ...build, cwd: copy(`set${index}`) })),
    peer("stage, flush and rename", floor, copy("floor")),
    peer("gray-matter, not atomic", grayMatter(bench, ["set", "."]), copy("loose")),
    peer("yq, a process a file", isInstalled("yq", "mikefarah") ? yq : undefined, copy("each"), { runs: 1 }),
  ], 3);
}

export function apply(bench: Bench): void {
  for (const { name, darn, parse } of JSON.parse(run(bench.script("patch_core")!, bench.folder))) {
    console.log(`\napply: ${name}`);
    line("darn", darn, "");
    line("one yaml parse", parse, `darn takes ${(darn / parse).toFixed(2)}x that`);
  }
}

export async function scale(bench: Bench, tree: string): Promise<void> {
  const large = bench.copyOf(tree, "large", 10);
  for (const args of [["validate"], ["fix"], ["review", "scan"]]) {
    const builds = bench.builds(tree, args).map((build, index) => {
      const cwd = bench.copyOf(tree, `${args[0]}${index}`);
      // Each timing of fix starts from the same faults.
      const prepare = (): void => void run(build.command(0).with(-1, "undo"), cwd, [0, 1]);
      return { ...build, cwd, prepare: args[0] === "fix" ? prepare : undefined };
    });
    const title = `${args.join(" ")}, and its growth`;
    await growBy10(bench, title, bench.darn(large, args), await bench.compare(title, builds, 9));
  }
}
