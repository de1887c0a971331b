// The sections whose trees are made up.

import { type Bench, line } from "./bench.ts";
import { GROWTH_TREES, writeGrowthTree } from "./growth_trees.ts";
import { type Contender, run, timeWithMemory } from "./processes.ts";

const SMALL = 500;
/** What ten times the files may cost. */
const MOST_GROWTH = 12;

/** Times darn once on ten times the files, and prints that beside `before`, its time on the smaller tree. */
export async function growBy10(bench: Bench, title: string, large: Contender, before: number): Promise<void> {
  const { milliseconds, megabytes } = await timeWithMemory(large);
  const growth = `${(milliseconds / before).toFixed(1)}x the time`;
  line("darn on ten times the files", milliseconds, `${growth}; peak memory ${megabytes?.toFixed(0) ?? "unknown"} MB`);
  if (milliseconds > before * MOST_GROWTH) bench.misses.push(`${title}: ${growth} on ten times the files`);
}

export async function growth(bench: Bench): Promise<void> {
  for (const [name, tree] of Object.entries(GROWTH_TREES)) {
    const [small, large] = [SMALL, SMALL * 10].map((size) => {
      const folder = `${bench.folder}/growth/${size}`;
      writeGrowthTree(folder, tree, size);
      if (tree.prepare !== undefined) run([...bench.command, ...tree.prepare], folder);
      return folder;
    }) as [string, string];
    for (const args of tree.commands) {
      const title = `${args.join(" ")} on ${SMALL} files: ${name}`;
      const [own, ...others] = bench.builds(small, args);
      // An older build may know no sites, and would be timed doing nothing.
      const able = tree.stem.includes("site:") ? [] : others.filter(takesItsCommand);
      const before = await bench.compare(title, [own!, ...able], 3);
      await growBy10(bench, title, bench.darn(large, args), before);
    }
    Deno.removeSync(`${bench.folder}/growth`, { recursive: true });
  }
}

function takesItsCommand({ command, cwd, statuses }: Contender): boolean {
  try {
    run(command(0), cwd, statuses);
    return true;
  } catch {
    return false;
  }
}

const LINKED_FILES = 50_000;
const LINKED_STEM = `version: 2
root: true
schema:
  id: {type: string, unique: true}
  needs: {type: string, references: id}
validate:
  - {rule: agree, field: status, by: group}
`;

/** A tree whose rules compare records. */
export function writeLinkedTree(tree: string, size: number): void {
  const body = "A line of the body.\n".repeat(70);
  for (let number = 0; number < size; number++) {
    const folder = `${tree}/${Math.floor(number / 100)}`;
    if (number % 100 === 0) Deno.mkdirSync(folder, { recursive: true });
    const keys = `id: T${number}\ntitle: Page ${number}\nneeds: T${number ^ 1}\ngroup: G${number >> 1}\nstatus: done`;
    Deno.writeTextFileSync(`${folder}/${number}.md`, `---\n${keys}\n---\n${body}`);
  }
  Deno.writeTextFileSync(`${tree}/.stem`, LINKED_STEM);
}

/** One file of a large tree whose rules compare records. */
export async function named(bench: Bench): Promise<void> {
  const tree = `${bench.folder}/named`;
  writeLinkedTree(tree, LINKED_FILES);
  const file = "123/12345.md";
  for (const args of [["validate", file], ...["title", "id"].map((key) => ["set", file, `${key}=New`, "--dry-run"])]) {
    const title = `${args.join(" ")} among ${LINKED_FILES} files with unique, references and agree`;
    await bench.compare(title, bench.builds(tree, args), 3);
  }
  Deno.removeSync(tree, { recursive: true });
}
