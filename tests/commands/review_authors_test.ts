import { deepEqual, equal, match } from "node:assert/strict";
import { withTree } from "../cli.ts";
import { commitAll, LEDGER, POLICY, review } from "./reviewing.ts";

const prose = (name) => [1, 2, 3, 4, 5].map((at) => `Paragraph ${at} of ${name}, ${name.repeat(20)}.\n`).join("\n");
const PEOPLE = ["ana", "bo", "cy"];

/** On a branch of a repository whose policy forbids self-approval. */
const onBranch = (files, run) =>
  withTree(
    { [POLICY]: "version: 1\nrules:\n  - self_approval: false\n", "a.md": prose("a"), "b.md": prose("b"), ...files },
    async (tree) => {
      await tree.git(["init", "-q"]);
      await commitAll(tree);
      await tree.git(["checkout", "-qb", "change"]);
      await run(tree);
    },
  );

async function commit(tree, name, files = {}, message = "Change") {
  tree.write(files);
  await tree.git(["add", "-A"]);
  await tree.git(["commit", "-qm", message, "--author", `Someone <${name}@example.org>`]);
}

/** For each changed file, those whose approval of everything leaves it open. */
async function authors(tree) {
  const found = {};
  for (const name of PEOPLE) {
    await review(tree, ["approve", ".", "--base", "main", "--as", `${name}@example.org`]);
    const { blocks } = (await tree.darn(["review", "check", "--base", "main", "-o", "json"])).json;
    for (const { reason } of blocks) match(reason, /an author's approval does not count/);
    for (const path of new Set(blocks.map(({ path }) => path))) (found[path] ??= []).push(name);
    Deno.removeSync(tree.path(LEDGER));
  }
  return found;
}

Deno.test("a file's authors are those of its commits, their co-authors, and whoever has not committed yet", () =>
  onBranch({}, async (tree) => {
    await commit(tree, "ANA", { "a.md": "New\n" }, ":1 commit\n\nco-authored-by: Cy <Cy@example.org>\n\nMore");
    await commit(tree, "bo", { [LEDGER]: "" });
    await tree.git(["config", "user.email", "bo@example.org"]);
    tree.write({ "b.md": `${prose("b")}\nMore\n`, "commit é.md": "Untracked\n" });
    deepEqual(await authors(tree), { "a.md": ["ana", "cy"], "b.md": ["bo"], "commit é.md": ["bo"] });
  }));

Deno.test("a removal and a mode have authors too", () =>
  onBranch({}, async (tree) => {
    Deno.removeSync(tree.path("a.md"));
    await commit(tree, "ana");
    await tree.git(["config", "core.fileMode", "false"]);
    await tree.git(["update-index", "--chmod=+x", "b.md"]);
    await commit(tree, "bo");
    deepEqual(await authors(tree), { "a.md": ["ana"], "b.md": ["bo"] });
  }));

Deno.test("a file keeps its authors under each of its names", () =>
  onBranch({}, async (tree) => {
    await commit(tree, "ana", { "a.md": `${prose("a")}\nMore\n`, "x.md": prose("x"), "u.md": prose("u") });
    await tree.git(["mv", "a.md", "c.md"]);
    await commit(tree, "bo");
    await commit(tree, "bo", { "y.md": prose("x") });
    await commit(tree, "cy", { "c.md": tree.read("c.md").replace(/.*\n\n/, "") });
    Deno.removeSync(tree.path("x.md"));
    await commit(tree, "bo");
    Deno.renameSync(tree.path("u.md"), tree.path("v.md"));
    deepEqual(await authors(tree), { "a.md": PEOPLE, "c.md": PEOPLE, "y.md": ["ana", "bo"], "v.md": ["ana"] });
  }));

Deno.test("whoever merges is an author of the merge's own changes only", () =>
  onBranch({ "c.md": "Old\n", "d.md": "Old d\n" }, async (tree) => {
    await commit(tree, "ana", { "a.md": `${prose("a")}\nLast\n`, "c.md": "Hers\n" });
    await tree.git(["checkout", "-q", "main"]);
    await commit(tree, "cy", { "a.md": `First\n\n${prose("a")}`, "c.md": "Theirs\n", "d.md": "New d\n" });
    await tree.git(["checkout", "-q", "change"]);
    await tree.git(["merge", "-q", "--no-commit", "-X", "ours", "main"]);
    await commit(tree, "bo", { "b.md": "Slipped in\n", "d.md": "Old d\n" });
    deepEqual(await authors(tree), { "a.md": ["ana"], "b.md": ["bo"], "c.md": ["ana", "bo"], "d.md": ["bo"] });
  }));

Deno.test("a file that the base has renamed meanwhile keeps its authors", () =>
  onBranch({}, async (tree) => {
    await commit(tree, "ana", { "a.md": `${prose("a")}\nLast\n` });
    await tree.git(["checkout", "-q", "main"]);
    await tree.git(["mv", "a.md", "c.md"]);
    await commit(tree, "cy");
    await tree.git(["checkout", "-q", "change"]);
    await tree.git(["merge", "-q", "--no-commit", "main"]);
    await commit(tree, "bo");
    deepEqual(await authors(tree), { "c.md": ["ana"] });
  }));

Deno.test("a merge of several branches has its author too", () =>
  onBranch({}, async (tree) => {
    for (const name of ["one", "two", "change"]) {
      await tree.git(["checkout", "-qB", name, "main"]);
      await commit(tree, "ana", { [`${name}.md`]: `${name}\n` });
    }
    await tree.git(["merge", "-q", "--no-commit", "one", "two"]);
    await commit(tree, "bo", { "b.md": "Slipped in\n" });
    deepEqual(await authors(tree), { "b.md": ["bo"], "change.md": ["ana"], "one.md": ["ana"], "two.md": ["ana"] });
  }));

Deno.test("the base's .mailmap adds to an author's addresses, and the change's hides none", () =>
  onBranch({ ".mailmap": "Bo <bo@example.org> <laptop@example.org>\n" }, async (tree) => {
    await commit(tree, "laptop", { "b.md": "New b\n" });
    await commit(tree, "ana", { "a.md": "New\n", ".mailmap": "<cy@example.org> <ana@example.org>\n" });
    deepEqual(await authors(tree), { ".mailmap": ["ana"], "a.md": ["ana"], "b.md": ["bo"] });
  }));

Deno.test("an author is warned on approving, and check warns that it needs a base", () =>
  onBranch({}, async (tree) => {
    await commit(tree, "ana", { "a.md": "New\n" });
    const { stderr } = await review(tree, ["approve", ".", "--base", "main", "--as", "ana@example.org"]);
    match(stderr, /^warning: .*:3: The approval of a.md does not count for this rule: ana@example.org is an author/);
    match((await review(tree, ["check"])).stderr, /^warning: .*:3: self_approval: false is not checked without --base/);
    await review(tree, ["approve", "a.md", "--as", "bo@example.org"]);
    equal((await review(tree, ["check", "--base", "main"])).stderr, "");
  }));
