import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { hasKeys, REPOSITORY, withTree } from "../cli.ts";
import { commitAll, LEDGER, openBlocks, POLICY, recordsIn, review, withChange } from "./reviewing.ts";

const as = (name, tree, ...args) => review(tree, [...args, "--as", `${name}@example.org`]);
const entriesOn = async (tree, target) => (await review(tree, ["log", target, "-o", "json"])).json.entries;
const logOf = async (tree, target) =>
  (await entriesOn(tree, target)).map(({ reviewer, verdict, on, state }) =>
    `${reviewer.split("@")[0]} ${verdict} ${on.label}: ${state}`
  );

Deno.test("the log gives the verdicts on a target in order, with what became of each, also from the archive", () =>
  withTree({ "docs/a.md": "Old.\n\nKept.\n", "b.md": "Other.\n" }, async (tree) => {
    match((await review(tree, ["log", "b.md"])).stdout, /^No verdict/);
    await as("ana", tree, "reject", "docs/a.md:1", "--note", "stale\nforged");
    tree.write({ "docs/a.md": "New.\n\nKept.\n" });
    await as("ana", tree, "reject", "docs/a.md:3");
    await as("bo", tree, "reject", "docs/a.md:3");
    await as("ana", tree, "approve", "docs/a.md", "b.md");
    await as("bo", tree, "comment", "docs/a.md:1", "--note", "hm");
    const expected = [
      "ana rejected Old.: outdated",
      "ana rejected Kept.: superseded",
      "bo rejected Kept.: overruled",
      "ana approved docs/a.md: stands",
      "bo comment New.: stands",
    ];
    for (const target of ["docs/a.md", "docs"]) deepEqual(await logOf(tree, target), expected);
    const [old, kept] = await entriesOn(tree, "docs");
    for (const target of ["docs/a.md:3", kept.on.fingerprint.slice(0, 8)]) {
      deepEqual(await logOf(tree, target), expected.slice(1, 4));
    }
    deepEqual(await logOf(tree, old.on.fingerprint), expected.slice(0, 1));
    match(
      (await review(tree, ["log", "docs"])).stdout,
      /^\S+Z rejected by ana@example\.org \(unsigned, its text is no longer here\)\n {2}\w{12} paragraph in docs\/a\.md: Old\.\n {2}note: stale\\nforged\n[^]*5 verdicts, of which 2 stand\.\n$/,
    );
    await review(tree, ["compact", "--keep-days", "0"]);
    deepEqual(await logOf(tree, "docs"), expected.with(4, "bo comment New.: archived"));
    hasKeys((await entriesOn(tree, "docs"))[1], { archived: true, stands: false, signature: "unsigned" });
  }));

Deno.test("the log follows a text to another file, and a file after it is deleted", () =>
  withChange({ "a.md": "One.\nTwo.\n", "gone.md": "Gone.\n" }, {}, async (tree) => {
    const { tree: [file] } = (await review(tree, ["scan", "--tree", "-o", "json", "a.md"])).json;
    const [one, two] = file.children[0].children[0].children;
    await as("ana", tree, "approve", one.fingerprint, "gone.md");
    Deno.renameSync(tree.path("a.md"), tree.path("b.md"));
    Deno.removeSync(tree.path("gone.md"));
    await as("bo", tree, "reject", "gone.md", "--base", "HEAD");
    for (const target of ["b.md", "b.md:2", one.fingerprint]) {
      deepEqual(await logOf(tree, target), ["ana approved One.: stands"]);
    }
    deepEqual(await logOf(tree, two.fingerprint), []);
    deepEqual(await logOf(tree, "gone.md"), ["ana approved gone.md: outdated", "bo rejected Gone.: stands"]);
    for (const target of ["typo.md", "0000ffff", "b.md:9", ""]) {
      equal((await tree.darn(["review", "log", target])).code, 2);
    }
  }));

Deno.test("the log and the feedback read a ledger of hash version 1, and the log checks its signatures", () =>
  withTree({}, async (tree) => {
    tree.copy(join(REPOSITORY, "fixtures/formats/reviews_v1"));
    const signatures = async () => (await entriesOn(tree, "specs/signed.md")).map(({ signature }) => signature);
    deepEqual(await signatures(), ["verified", "unsigned"]);
    const entries = await entriesOn(tree, "unsigned.md:7");
    deepEqual(entries.map(({ verdict, stands, hash_version }) => [verdict, stands, hash_version]), [
      ["approved", false, 1],
      ["rejected", true, 1],
      ["comment", true, 1],
    ]);
    const { summary } = (await review(tree, ["feedback", "-o", "json"])).json;
    deepEqual(summary, { rejections: 1, comments: 1 });
    tree.write({ [POLICY]: "version: 1\n" });
    deepEqual(await signatures(), ["unverified", "unsigned"]);
  }));

const removalsIn = async (tree) =>
  (await review(tree, ["diff", "-o", "json"])).json.blocks.filter(({ change }) => change === "removed")
    .map(({ fingerprint }) => fingerprint);

Deno.test("a verdict on a file overrules one on a removal from it, while the file is as it was", () =>
  withChange({ "a.md": "Kept.\n\nCut.\n" }, { "a.md": "Kept.\n" }, async (tree) => {
    const [removal] = await removalsIn(tree);
    await as("bo", tree, "reject", removal);
    await as("ana", tree, "approve", "a.md");
    deepEqual(await openBlocks(tree, ["--base", "HEAD"]), []);
    for (const target of ["a.md", removal]) {
      deepEqual(await logOf(tree, target), ["bo rejected Cut.: overruled", "ana approved a.md: stands"]);
    }
    tree.write({ "a.md": "New.\n\nKept.\n" });
    equal((await logOf(tree, "a.md"))[0], "bo rejected Cut.: stands");
  }));

Deno.test("a removal that was judged by its name alone is found through --in, or through other records", () =>
  withChange({ "a.md": "Kept.\n\nOne.\n\nTwo.\n\nThree.\n\nFour.\n" }, {}, async (tree) => {
    await as("ana", tree, "approve", "a.md:3");
    tree.write({ "a.md": "Kept.\n" });
    const [one, two, three, four] = await removalsIn(tree);
    await as("ana", tree, "comment", two, "--note", "hm");
    await commitAll(tree);
    await as("bo", tree, "approve", one, two, four);
    await as("bo", tree, "approve", three, "--in", "a.md");
    const found = (await entriesOn(tree, "a.md")).filter(({ reviewer }) => reviewer.startsWith("bo"));
    deepEqual(found.map(({ on }) => on.fingerprint).sort(), [one, two, three].sort());
    for (const { on, state } of found) deepEqual([on.path, state], ["a.md", "stands"]);
    deepEqual((await entriesOn(tree, four)).map(({ on }) => on.path), [""]);
  }));

Deno.test("the log of a submodule has the verdicts on its commit, and those on its files", () =>
  withChange({ "a.md": "A.\n" }, { "sub/b.md": "B.\n" }, async (tree) => {
    for (const args of [["init"], ["add", "-A"], ["commit", "-qm", "Start"]]) await tree.git(["-C", "sub", ...args]);
    await tree.git(["add", "sub"]);
    await as("ana", tree, "reject", "sub", "a.md", "--base", "HEAD");
    await as("bo", tree, "approve", "sub/b.md");
    deepEqual((await entriesOn(tree, "sub")).map(({ on, state }) => [on.kind, on.path, state]), [
      ["submodule", "sub", "stands"],
      ["file", "sub/b.md", "stands"],
    ]);
  }));

Deno.test("the log prints the fingerprints that scan does, and those in the ledger are targets too", () =>
  withTree({ "a.md": "One.\n\nTwo.\n" }, async (tree) => {
    const { tree: [file] } = (await review(tree, ["scan", "--tree", "-o", "json", "a.md"])).json;
    await as("ana", tree, "approve", "a.md");
    await as("bo", tree, "approve", "a.md:1", "--pin");
    const expected = [file.fingerprint, file.children[0].children[0].fingerprint];
    const stored = recordsIn(tree.read(LEDGER)).map(({ target }) => target);
    for (const target of ["a.md", "a.md:1", ...stored]) {
      const entries = await entriesOn(tree, target);
      deepEqual(entries.map(({ on, state }) => [on.fingerprint, state]), expected.map((name) => [name, "stands"]));
    }
    await as("cy", tree, "comment", ...stored, "--note", "hm");
    deepEqual(recordsIn(tree.read(LEDGER)).slice(2).map(({ target }) => target), stored);
  }));
