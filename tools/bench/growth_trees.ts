// Trees in which many files are wrong in one way. Each once made a job's time grow with the square of the files.

import { dirname } from "node:path";
import { SITES } from "../../lib/sites/site_list.ts";

export interface GrowthTree {
  /** The lines of the root `.stem`. */
  stem: string;
  /** The frontmatter and body of the file with this number, in a tree of `size` files. */
  file(number: number, size: number): [frontmatter: string, body?: string];
  /** Its path. The default is all in one folder, which is the hard case. */
  path?(number: number): string;
  /** The lines of a `.stem` in each folder below the top. */
  innerStem?: string;
  /** The frontmatter of a `README.md` at the top. */
  index?: string;
  /** A command that readies the tree. */
  prepare?: string[];
  /** The commands to time. None may change the tree. */
  commands: string[][];
}

const CHECK_AND_FIX = [["validate"], ["fix", "--dry-run"]];
const STATUS = "status: {type: enum, values: [Pending, Completed], required: true, default: Pending}";
const AGGREGATE = `aggregate:\n  status: 'all(descendants, .status == "Completed") ? "Completed" : "Pending"'`;
const AGREE = "validate:\n  - {rule: agree, field: status, by: group}";
const IDS = "schema:\n  id: {type: string, unique: true}\n  needs: {type: string, references: id}";

/** A name of letters alone, so that no digit tells it from the others. */
export function nameOf(number: number): string {
  return `note-${
    [...(number * 7919).toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join("")
  }`;
}

const everyTenth = (number: number, odd: string, usual: string): string => number % 10 === 0 ? odd : usual;

export const GROWTH_TREES: Record<string, GrowthTree> = {
  "an aggregate, and a tenth of its values misspelt": {
    stem: `schema:\n  ${STATUS}\n${AGGREGATE}`,
    file: (number) => [`status: ${everyTenth(number, "completed", "Completed")}`],
    index: "status: Pending",
    commands: [...CHECK_AND_FIX, ["set", ".", "status=Pending", "--dry-run"]],
  },
  "an aggregate, and a tenth of its values missing": {
    stem: `schema:\n  ${STATUS}\n${AGGREGATE}`,
    file: (number) => [everyTenth(number, "title: A page", "status: Completed")],
    index: "status: Pending",
    commands: CHECK_AND_FIX,
  },
  "a broken wikilink in each file": {
    stem: "",
    file: (number) => ["title: A page", `[[${nameOf(number)}x]]`],
    commands: CHECK_AND_FIX,
  },
  "a link to a missing heading of one long page in each file": {
    stem: "links: {checks: {anchors: true}}",
    file: (number) => ["title: A page", `[[README#${nameOf(number)}x]]`],
    index: "title: Headings",
    commands: [["validate"]],
  },
  ...Object.fromEntries(
    Object.keys(SITES).map((site): [string, GrowthTree] => [`links to pages that moved, with site: ${site}`, {
      stem: `site: ${site}`,
      file: (number, size) => {
        const next = nameOf((number + 1) % size);
        return ["title: A page", `## Setup\n\n[a](old/${next}.md) [b](/gone/${number}/) [c](#set-up)`];
      },
      commands: [["validate"], ["fix", "--unsafe-fixes", "--dry-run"]],
    }]),
  ),
  "a link to one page in each file": {
    stem: "site: hugo",
    file: (number, size) => ["title: A page", `[a](/${nameOf(0)}/) [b](/${nameOf((number + 1) % size)}/)`],
    commands: [["set", ".", "slug=same", "--dry-run"], ["set", ".", "title=New", "--dry-run"], ["links", "--orphans"]],
  },
  "a dangling id in each file": {
    stem: IDS,
    file: (number) => [`id: ${nameOf(number)}\nneeds: ${nameOf(number + 1)}x`],
    commands: CHECK_AND_FIX,
  },
  "a chain of references": {
    stem: IDS,
    file: (number) => [`id: ${nameOf(number)}\nneeds: ${nameOf(number === 0 ? 1 : number - 1)}`],
    commands: [["validate"], ["unset", ".", "--key", "id", "--key", "needs", "--dry-run"]],
  },
  "one ring of references": {
    stem: IDS.replace("references: id", "references: id, acyclic: true"),
    file: (number, size) => [`id: ${nameOf(number)}\nneeds: ${nameOf((number + 1) % size)}`],
    commands: [["validate"]],
  },
  "keys out of order": {
    stem: "key_order: schema\nschema:\n  title: {type: string}\n  weight: {type: integer}",
    file: (number) => [`weight: ${number}\ntitle: A page`],
    commands: CHECK_AND_FIX,
  },
  "one id in every file": {
    stem: IDS,
    file: () => ["id: same"],
    commands: [...CHECK_AND_FIX, ["set", ".", "id=other", "--dry-run"]],
  },
  "one id in every file, which every file refers to": {
    stem: IDS,
    file: () => ["id: same\nneeds: same"],
    commands: [["set", ".", "id=other", "--dry-run"]],
  },
  "a .stem and a stale aggregate in every folder": {
    stem: `${IDS}\n  ${STATUS}\n${AGGREGATE}`,
    path: (number) => `${number >> 1}/${number % 2 === 0 ? "task" : "README"}.md`,
    innerStem: "schema:\n  parent: {type: string, references: id}",
    file: (number) => [`id: ${nameOf(number)}\nstatus: ${number % 2 === 0 ? "completed" : "Pending"}`],
    commands: [["fix", "--dry-run"], ["set", ".", "title=New", "--dry-run"]],
  },
  "a link by name to one of many index.md": {
    stem: "links: {basename_fallback: true}",
    path: (number) => `${number}/index.md`,
    file: () => ["title: A page", "[[elsewhere/index]]"],
    commands: [["validate"]],
  },
  "a folder of index.md files that moves, each linked by name": {
    stem: "links: {basename_fallback: true}",
    path: (number) => `old/${number}/index.md`,
    file: (
      number,
      size,
    ) => ["title: A page", `[[${(number + 1) % size}/index]] [a](/old/0/index.md) [b](../../gone.md)`],
    commands: [["mv", "old", "new/place", "--dry-run"]],
  },
  "a section that moves, with a known finding and links by URL in each page": {
    stem: "site: hugo\nschema: {weight: {type: integer, required: true}}",
    path: (number) => `old/${nameOf(number)}.md`,
    file: (number, size) => [
      "title: A page",
      `[a](/old/${nameOf((number + 1) % size)}/#gone) [b]({{< relref "/old/${nameOf(0)}.md" >}}) [c](../${nameOf(0)}/)`,
    ],
    prepare: ["baseline"],
    commands: [["mv", "old", "new/place", "--dry-run"], ["mv", `old/${nameOf(0)}.md`, "new/", "--alias", "--diff"]],
  },
  "a link that lacks the end of its target in each file": {
    stem: "links: {needs: {target: '^T[0-9]+-'}, checks: {resolve: false}}",
    path: (number) => `T${number}-task.md`,
    file: (number) => ["title: A page", `[[needs:T${number}]]`],
    commands: [["fix", "--unsafe-fixes", "--dry-run"]],
  },
  "one group that must agree, and a tenth that does not": {
    stem: AGREE,
    file: (number) => [`group: all\nstatus: ${everyTenth(number, "Pending", "Completed")}`],
    commands: [...CHECK_AND_FIX, ...["status=Pending", "group=other"].map((key) => ["set", ".", key, "--dry-run"])],
  },
  "one group that must agree, and one file whose value wins": {
    stem: AGREE,
    path: (number) => `${number === 0 ? "deeper/" : ""}${nameOf(number)}.md`,
    file: (number) => [`group: all\nstatus: ${nameOf(number)}`],
    commands: [["fix", "--unsafe-fixes", "--dry-run"]],
  },
  "one group that must agree, with its name and its value misspelt in each file": {
    stem: `schema:\n  ${STATUS}\n  group: {type: enum, values: [All]}\n${AGREE}`,
    file: () => ["group: all\nstatus: completed"],
    commands: [["fix", "--dry-run"]],
  },
  "pairs that must agree by a derived key, and a default missing in each": {
    stem: `schema:\n  ${STATUS}\nderive: {group: lower(name)}\n${AGREE}`,
    file: (number) => [`name: ${nameOf(number >> 1)}`],
    commands: CHECK_AND_FIX,
  },
  "a value derived from all the siblings": {
    stem: "derive:\n  large: count(children, .points > 5)\n  points_beside: sum(map(children, .points))",
    file: (number) => [`points: ${number % 10}`],
    commands: [["validate"], ["query"]],
  },
  "values derived from the siblings that name a record, and a tenth of the booleans misspelt": {
    stem: "schema:\n  done: {type: boolean}\nderive:\n  subtasks: count(children, .parent == id)\n" +
      "  blocked: any(children, .done != true && id in .blocks)\n  hours_beside: sum(map(children, .hours))",
    file: (number) => [
      `id: T${number}\nparent: T${number >> 2}\nblocks: [T${number + 1}]\nhours: 0.1\n` +
      `done: ${everyTenth(number, '"false"', "true")}`,
    ],
    commands: CHECK_AND_FIX,
  },
  "groups that must agree by a key derived from the siblings, and a default missing in each": {
    stem: `schema:\n  ${STATUS}\nderive:\n  group: string(count(children, .parent == id)) + name\n${AGREE}`,
    file: (number) => [`id: T${number}\nparent: T${number >> 2}\nname: ${nameOf(number >> 1)}`],
    commands: CHECK_AND_FIX,
  },
  "a count of the siblings and an aggregate, and the value misspelt in each file": {
    stem: `schema:\n  ${STATUS}\nderive:\n  done: count(children, .status == "Completed")\n${AGGREGATE}`,
    file: () => ["status: completed"],
    index: "status: Pending",
    commands: [["fix", "--dry-run"], ["set", ".", "status=Pending", "--dry-run"]],
  },
  "a sum of the siblings, and a tenth of its numbers in quotes": {
    stem: "schema:\n  points: {type: integer}\n" +
      "derive:\n  large: count(children, .points > 5)\n  points_beside: sum(map(children, .points))",
    file: (number) => [`points: ${everyTenth(number, '"3"', "8")}`],
    commands: CHECK_AND_FIX,
  },
  "a unique section, which half of the files lack and half have as a placeholder": {
    stem: `schema:\n  goal: {type: string, required: true, unique: true, source: 'body.section["## Goal"]'}`,
    file: (number) => ["title: A page", number % 2 === 0 ? "## Goal\n\n<!-- TODO -->" : ""],
    commands: [["migrate", "--scaffold", "--dry-run"]],
  },
  "a key of its own in each file": {
    stem: "",
    file: (number) => [`title: A page\n${nameOf(number)}: 1`],
    commands: [["analyze"], ["validate"], ["init", "--dry-run"]],
  },
  "a .stem for each file": {
    stem: "",
    file: (number) => [`title: A page\nweight: ${number}`],
    path: (number) => `${nameOf(number)}/page.md`,
    innerStem: "schema: {weight: {type: integer}}",
    commands: [["analyze"]],
  },
  "a .stem with a scope for each file": {
    stem: "",
    file: () => ["title: A page"],
    path: (number) => `${nameOf(number)}/page.md`,
    innerStem: "scope: {exclude: [README.md]}",
    commands: [["validate"]],
  },
  "identical files, all approved": {
    stem: "",
    file: () => ["title: A page", "The same text."],
    prepare: ["review", "approve", ".", "--as", "reviewer@example.org"],
    commands: [["review", "check"]],
  },
};

export function writeGrowthTree(folder: string, tree: GrowthTree, size: number): void {
  const { stem, file, path, innerStem, index } = tree;
  const page = (frontmatter: string, body = ""): string => `---\n${frontmatter}\n---\n${body}\n`;
  const numbers = Array.from({ length: size }, (_, number) => number);
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(`${folder}/.stem`, `version: 2\nroot: true\n${stem}\n`);
  for (const number of numbers) {
    const at = `${folder}/${path?.(number) ?? `${nameOf(number)}.md`}`;
    Deno.mkdirSync(dirname(at), { recursive: true });
    if (innerStem !== undefined) Deno.writeTextFileSync(`${dirname(at)}/.stem`, `version: 2\n${innerStem}\n`);
    Deno.writeTextFileSync(at, page(...file(number, size)));
  }
  const headings = numbers.map((number) => `## ${nameOf(number)}\n`).join("\n");
  if (index !== undefined) Deno.writeTextFileSync(`${folder}/README.md`, page(index, headings));
}
