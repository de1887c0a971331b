// Times darn beside its floors and its peers: deno task bench DIR [validate|one|links|set|apply|scale]...
// DIR holds Markdown trees, a folder each. It is only read: the work is done on copies.

import { cpSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { RUNTIME_FLAGS } from "../../lib/base/permissions.ts";
import { markdownFiles } from "./markdown_files.ts";
import { type Contender, isInstalled, peakMemory, run, timeSideBySide } from "./processes.ts";

const LEAST_FILES = 6000;
const DENO = [Deno.execPath(), "run", "-q", "--no-config"];
const DARN = [...DENO, ...RUNTIME_FLAGS, resolve("dist/darn.js")];

const [corpora, ...wanted] = Deno.args;
if (corpora === undefined) {
  console.error("usage: deno task bench DIR [validate|one|links|set|apply|scale]...");
  Deno.exit(2);
}
const work = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "darn-bench-" }));

/** Bundled, so that no contender pays for resolving or transpiling modules. Undefined if its packages cannot be had. */
function script(name: string, permissions = ["--allow-all"]): string[] | undefined {
  const args = [
    "bundle",
    "-q",
    "--no-lock",
    `--platform=${name === "gray_matter" ? "deno" : "browser"}`,
    `tools/bench/${name}.ts`,
    "-o",
    `${work}/${name}.js`,
  ];
  return new Deno.Command(Deno.execPath(), { args }).outputSync().success
    ? [...DENO, ...permissions, `${work}/${name}.js`]
    : undefined;
}

function copyOf(from: string, name: string, times = 1): string {
  for (let copy = 0; copy < times; copy++) {
    cpSync(from, times === 1 ? `${work}/${name}` : `${work}/${name}/${copy}`, { recursive: true });
  }
  return `${work}/${name}`;
}

function foldersIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].filter(({ isDirectory }) => isDirectory).map(({ name }) => `${folder}/${name}`);
}

function darn(cwd: string, args: string[], name = "darn"): Contender {
  return { name, command: () => [...DARN, ...args], cwd, statuses: [0, 1] };
}

/** A contender, or the name of one that is not installed. */
function peer(
  name: string,
  command: string[] | undefined,
  cwd: string,
  rest: Partial<Contender> = {},
): Contender | string {
  return command === undefined || (command[0] !== Deno.execPath() && !isInstalled(command[0]!))
    ? name
    : { name, command: () => command, cwd, ...rest };
}

async function compare(title: string, entries: (Contender | string)[], runs: number): Promise<void> {
  const contenders = entries.filter((entry) => typeof entry !== "string");
  const times = await timeSideBySide(contenders, runs);
  console.log(`\n${title}`);
  contenders.forEach(({ name }, index) =>
    line(
      name,
      times[index]!,
      index === 0 ? "" : `${contenders[0]!.name} takes ${(times[0]! / times[index]!).toFixed(2)}x that`,
    )
  );
  for (const name of entries.filter((entry) => typeof entry === "string")) {
    console.log(`  ${name.padEnd(32)}skipped: not installed`);
  }
}

function line(name: string, milliseconds: number, remark: string): void {
  console.log(
    `  ${name.padEnd(32)}${milliseconds.toFixed(milliseconds < 100 ? 1 : 0).padStart(7)} ms  ${remark}`.trimEnd(),
  );
}

try {
  const seed = copyOf(resolve(Deno.env.get("INIT_CWD") ?? ".", corpora), "seed");
  for (const corpus of foldersIn(seed).filter((folder) => markdownFiles(folder).length > 0)) {
    run([...DARN, "init", "--force"], corpus);
  }
  for (const corpus of foldersIn(seed)) Deno.removeSync(`${corpus}/.darn`, { recursive: true });
  const tree = copyOf(seed, "tree", Math.ceil(LEAST_FILES / markdownFiles(seed).length));
  const files = markdownFiles(tree).sort();
  const megabytes = files.reduce((sum, path) => sum + Deno.statSync(path).size, 0) / 1e6;
  console.log(
    `${files.length} files, ${megabytes.toFixed(0)} MB; Deno ${Deno.version.deno}; ${cpus().length} cores of ${
      cpus()[0]?.model
    }`,
  );
  const grayMatter = script("gray_matter");

  const rows: Record<string, () => Promise<void> | void> = {
    validate: () =>
      compare("validate, with the schemas that darn init infers", [
        darn(tree, ["validate"]),
        peer("walk and read", [...script("read_files", ["--allow-read"])!, "."], tree),
        peer("the same, with --allow-all", [...script("read_files")!, "."], tree),
        peer("gray-matter + ajv", grayMatter && [...grayMatter, "validate", "."], tree),
      ], 15),

    one() {
      Deno.writeTextFileSync(`${work}/empty.js`, "");
      const file = files[files.length >> 2]!;
      return compare("validate of one file", [
        darn(tree, ["validate", file]),
        peer("empty Deno start", [...DENO, `${work}/empty.js`], tree),
        peer("gray-matter + ajv", grayMatter && [...grayMatter, "validate", file], tree),
      ], 41);
    },

    links() {
      const linked = copyOf(tree, "links");
      for (const stem of run(["find", ".", "-name", ".stem"], linked).trim().split("\n")) {
        Deno.removeSync(`${linked}/${stem}`);
      }
      Deno.writeTextFileSync(`${linked}/.stem`, "version: 2\nroot: true\nlinks: {styles: [markdown]}\n");
      return compare("validate with link checks", [
        darn(linked, ["validate"]),
        peer("rumdl, MD057 only", ["rumdl", "check", "--no-config", "--no-cache", "--enable", "MD057", "."], linked, {
          statuses: [0, 1],
        }),
        peer("lychee --offline", ["lychee", "--offline", "--no-progress", "--root-dir", linked, "."], linked, {
          statuses: [0, 2],
        }),
      ], 5);
    },

    set() {
      const [own, floor, loose, each] = ["set", "floor", "loose", "each"].map((name) => copyOf(tree, name)) as [
        string,
        string,
        string,
        string,
      ];
      const yq = ["find", ".", "-name", "*.md", "-exec", "yq", "--front-matter=process", "-i", ".bench = 1", "{}", ";"];
      return compare("set of one key in every file that has YAML frontmatter", [
        { ...darn(own, []), command: (round) => [...DARN, "set", ".", `bench=${round}`] },
        peer("stage, flush and rename", [...script("replace_files", ["--allow-read", "--allow-write"])!, "."], floor),
        peer("gray-matter, not atomic", grayMatter && [...grayMatter, "set", "."], loose),
        peer("yq, a process a file", isInstalled("yq", "mikefarah") ? yq : undefined, each, { runs: 1 }),
      ], 5);
    },

    apply() {
      for (const { name, darn, parse } of JSON.parse(run(script("patch_core")!, work))) {
        console.log(`\napply: ${name}`);
        line("darn", darn, "");
        line("one yaml parse", parse, `darn takes ${(darn / parse).toFixed(2)}x that`);
      }
    },

    async scale() {
      const sizes = [copyOf(tree, "large", 10), copyOf(tree, "small")];
      for (const args of [["validate"], ["fix"], ["review", "scan"]]) {
        // Each timing of fix starts from the same faults.
        const prepare = (cwd: string) => (): void => void (args[0] === "fix" && run([...DARN, "undo"], cwd));
        const contenders = sizes.map((cwd) => ({
          ...darn(cwd, args, `${markdownFiles(cwd).length} files`),
          prepare: prepare(cwd),
          runs: args[0] === "review" ? 1 : 3,
        }));
        await compare(`${args.join(" ")} on ten times the files`, contenders, 3);
        console.log(
          `  peak memory on ${contenders[0]!.name}: ${
            (await peakMemory(contenders[0]!))?.toFixed(0) ?? "not measured"
          } MB`,
        );
      }
    },
  };
  for (const name of wanted.length === 0 ? Object.keys(rows) : wanted) {
    if (!Object.hasOwn(rows, name)) throw new Error(`There is no benchmark ${name}`);
    await rows[name]!();
  }
} finally {
  Deno.removeSync(work, { recursive: true });
}
