import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { hasKeys, REPOSITORY, withTree } from "../cli.ts";
import { POLICY, review, withChange } from "./reviewing.ts";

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
