import { deepEqual, equal, match } from "node:assert/strict";
import { crlf, hasKeys, IS_WINDOWS, page, stem, withTree } from "../cli.ts";

const A = page("title: A\ndraft: false", "# One\n\nFirst text\nwrapped.\n\n# Two\n\nShared.\n");
const B = page("draft: false", "Shared.\n");
const FILES = { "a.md": A, "sub/b.md": B };

const review = (tree, ...args) => tree.darn(["review", ...args]);
const blocksOf = async (tree, ...args) => (await review(tree, ...args, "-o", "json")).json.blocks;
const open = async (tree, ...args) =>
  (await blocksOf(tree, ...args.length === 0 ? ["scan"] : args))
    .map(({ path, line, status, change }) => `${path}:${line} ${change ?? status}`);

async function judge(tree, ...args) {
  const { code, stdout, stderr } = await review(tree, ...args, "--as", "ana@example.org");
  deepEqual([code, stderr], [0, ""]);
  return stdout;
}

async function commit(tree) {
  for (const args of [["init"], ["add", "-A"], ["commit", "-m", "Start"]]) await tree.git(args);
}

Deno.test("scan, stats and check need no git, and each form of target takes a verdict", () =>
  withTree(FILES, async (tree) => {
    const blocks = await blocksOf(tree, "scan");
    hasKeys(blocks[3], {
      path: "a.md",
      kind: "paragraph",
      label: "First text wrapped.",
      line: 7,
      end_line: 8,
      status: "unreviewed",
    });
    equal(
      await judge(tree, "approve", "sub", "a.md:8", blocks[0].fingerprint.slice(0, 8)),
      "Approved 4 blocks in 2 files as ana@example.org.\n",
    );
    await judge(tree, "reject", blocks[2].fingerprint, "--note", "vague");
    deepEqual(await open(tree), ["a.md:3 unreviewed", "a.md:5 rejected", "a.md:10 unreviewed"]);
    equal(
      (await review(tree, "stats")).stdout,
      " 50.0%  .: 3 of 6 blocks approved, 1 rejected, 2 unreviewed\n100.0%  sub: 2 of 2 blocks approved\n" +
        " 62.5%  in all: 5 of 8 blocks approved, 1 rejected, 2 unreviewed\n",
    );
    equal((await review(tree, "check")).code, 1);
    equal((await review(tree, "check", "--warn-only")).code, 0);
    await judge(tree, "approve", "a.md");
    hasKeys(await review(tree, "check"), { code: 0, stdout: "All 8 blocks are approved.\n" });
    deepEqual(tree.snapshot(), FILES);
  }));

Deno.test("a section and a line take verdicts, and wrong usage records nothing", () =>
  withTree({ "a.md": A }, async (tree) => {
    const [file] = (await review(tree, "scan", "--tree", "-o", "json")).json.tree;
    const section = file.children[2];
    const line = section.children[1].children[1];
    for (const args of [[""], ["a.md", "missing.md"], ["a.md:6"], ["0000000000"], [line.fingerprint, "--pin"]]) {
      equal((await review(tree, "approve", ...args, "--as", "ana@example.org")).code, 2);
    }
    equal((await review(tree)).code, 2);
    equal(tree.exists(".darn/reviews.jsonl"), false);
    await judge(tree, "approve", section.fingerprint, "a.md:2", "a.md:3");
    await judge(tree, "reject", line.fingerprint);
    tree.write({ "a.md": A.replace("text\n", "text ") });
    deepEqual(await open(tree), ["a.md:7 rejected", "a.md:9 unreviewed", "a.md:11 unreviewed"]);
  }));

Deno.test("file:line takes every key on the line", () =>
  withTree({ "a.md": '{"a": 1, "b": 2}\n' }, async (tree) => {
    equal(await judge(tree, "approve", "a.md:1"), "Approved 2 blocks in 1 file as ana@example.org.\n");
  }));

Deno.test("keys and pinned blocks hold in their file, and follow it through a rename until it is edited", () =>
  withTree(FILES, async (tree) => {
    await judge(tree, "approve", "a.md", "--pin");
    await judge(tree, "comment", "sub/b.md:4", "--pin", "--note", "Why?");
    Deno.removeSync(tree.path("a.md"));
    tree.write({ "c.md": crlf(A.replace("text\n", "text ")) });
    deepEqual((await blocksOf(tree, "scan")).map(({ path, line, comments }) => [path, line, comments?.[0].note]), [
      ["sub/b.md", 2, undefined],
      ["sub/b.md", 4, "Why?"],
    ]);
    tree.write({ "c.md": `${A}\nMore.\n` });
    equal((await open(tree, "scan", "c.md")).length, 7);
  }));

Deno.test(
  "only binary files are passed over",
  { ignore: IS_WINDOWS },
  () =>
    withTree({
      "a.png": new Uint8Array([137, 0]),
      "b.sh": `${"a\n".repeat(5000)}\0`,
      "c.txt": new Uint8Array([255, 254, 97, 0]),
    }, async (tree) => {
      Deno.symlinkSync("b.sh", tree.path("d.md"));
      const { code, json } = await review(tree, "scan", "-o", "json");
      deepEqual([code, json.blocks.map(({ path, kind }) => `${path} ${kind}`)], [0, [
        "b.sh block",
        "c.txt bytes",
        "d.md link",
      ]]);
    }),
);

Deno.test("diff shows changes and removals, and not moves or renames", () =>
  withTree({ ...FILES, "c.md": page("n: 1", "Gone.\n"), "d.md": page("n: 2") }, async (tree) => {
    await commit(tree);
    await tree.git(["mv", "d.md", "e.md"]);
    await tree.git(["rm", "c.md"]);
    tree.write({
      "a.md": page("title: B\ndraft: false", "# Two\n\nShared.\n"),
      "sub/b.md": `${B}\nFirst text wrapped.\n\nNew.\n`,
    });
    const blocks = await blocksOf(tree, "diff");
    deepEqual(blocks.map(({ path, line, change }) => `${path}:${line} ${change}`), [
      "a.md:2 changed",
      "a.md:5 removed",
      "c.md:2 removed",
      "c.md:4 removed",
      "sub/b.md:8 added",
    ]);
    match(
      (await review(tree, "diff")).stdout,
      /^a\.md:2 \w{12} unreviewed changed key: title\n {2}- title: A\n {2}\+ title: B\n/,
    );
    match((await review(tree, "approve", "a.md", "sub/b.md:8")).stdout, /as author@example\.org/);
    await judge(tree, "approve", blocks[2].fingerprint.slice(0, 12));
    deepEqual(await open(tree, "check", "--base", "main"), ["c.md:4 removed"]);
    await judge(tree, "approve", ".", "--base", "main");
    hasKeys(await review(tree, "check", "--base", "main"), { code: 0, stdout: "All 5 changes are approved.\n" });
  }));

Deno.test("approving one file does not approve cutting another down to the same content", () =>
  withTree({ "a.md": "Keep.\n", "empty.md": "" }, async (tree) => {
    await judge(tree, "approve", ".");
    await commit(tree);
    tree.write({ "a.md": "" });
    deepEqual(await open(tree, "diff"), ["a.md:1 removed"]);
  }));

Deno.test("a file that moves under a stricter rule has to meet it", () =>
  withTree(
    { "a.md": "Text.\n", ".darn/review-policy.yaml": "version: 1\nrules: [{path: 'specs/**', approvals: 2}]\n" },
    async (tree) => {
      await judge(tree, "approve", ".");
      await commit(tree);
      Deno.removeSync(tree.path("a.md"));
      tree.write({ "specs/a.md": "Text.\n" });
      deepEqual(await open(tree, "check", "--base", "main"), ["a.md:1 removed", "specs/a.md:1 added"]);
    },
  ));

Deno.test("check has the formats for CI", () =>
  withTree({ "a.md": "\nOne\ntwo.\n" }, async (tree) => {
    const as = (format) => review(tree, "check", "-o", format);
    match((await as("github")).stdout, /^::error file=a\.md,line=2,endLine=3,.*"One two\." has not been reviewed/);
    match((await as("concise")).stdout, /^a\.md:2:1: error\[review_unreviewed\] .*darn review approve \w{12}/);
    deepEqual((await as("gitlab")).json.map(({ location }) => location), [{
      path: "a.md",
      lines: { begin: 2, end: 3 },
    }]);
    deepEqual((await as("sarif")).json.runs[0].results.map(({ ruleId, level }) => [ruleId, level]), [[
      "review_unreviewed",
      "error",
    ]]);
  }));

const STEM = stem("schema:\n  status: {type: enum, values: [draft, done]}");
const statuses = (tree, ...paths) => paths.map((path) => /status: (.*)/.exec(tree.read(path))[1]);

Deno.test("--approved-only applies just the approved proposals, and fix makes no rejected one", () =>
  withTree(
    { ".stem": STEM, "a.md": page("status: Draft"), "b.md": page("status: don"), "c.md": page("status: Done") },
    async (tree) => {
      const { stdout, json: { proposals } } = await tree.darn(["fix", "--dry-run", "-o", "json"]);
      const named = (path) => proposals.find(({ paths }) => paths[0] === path).fingerprint.slice(0, 8);
      const apply = (report) => tree.darn(["repair", "apply", "--report", report, "--approved-only"]);
      tree.write({
        "p.json": stdout,
        "edited.json": stdout.replace('"from":"don","to":"done"', '"from":"don","to":"draft"'),
      });
      await judge(tree, "approve", "--report", "p.json", named("b.md"));
      await judge(tree, "reject", "--report", "p.json", named("a.md"));
      await apply("edited.json");
      deepEqual(statuses(tree, "b.md"), ["don"]);
      equal((await apply("p.json")).code, 0);
      deepEqual(statuses(tree, "a.md", "b.md", "c.md"), ["Draft", "done", "Done"]);
      tree.write({ ".darn/reviews.jsonl": `${tree.read(".darn/reviews.jsonl")}oops\n` });
      match((await tree.darn(["fix"])).stderr, /^warning: .*reviews\.jsonl:3: Cannot read this line/);
      deepEqual(statuses(tree, "a.md", "c.md"), ["Draft", "done"]);
      equal((await apply("p.json")).code, 2);
    },
  ));

Deno.test("rejecting a proposal for several files holds for each, in the ledger of their root", () =>
  withTree(
    { "docs/.stem": STEM, "docs/a.md": page("status: Draft"), "docs/b.md": page("status: Draft") },
    async (tree) => {
      const { json } = await tree.darn(["fix", "docs", "--dry-run", "-o", "json"]);
      const proposals = [{ ...json.proposals[0], paths: ["docs/a.md", "docs/b.md"] }];
      tree.write({ "p.json": JSON.stringify({ ...json, root: tree.root, proposals }) });
      equal(await judge(tree, "reject", "--report", "p.json"), "Rejected 1 proposal as ana@example.org.\n");
      await tree.darn(["fix", "docs"]);
      deepEqual(statuses(tree, "docs/a.md", "docs/b.md"), ["Draft", "Draft"]);
      await judge(tree, "approve", "--report", "p.json");
      await tree.darn(["repair", "apply", "--report", "p.json", "--approved-only"]);
      deepEqual(statuses(tree, "docs/a.md", "docs/b.md"), ["draft", "draft"]);
    },
  ));

Deno.test("--in looks for a fingerprint in one file, so a file that was edited since is not approved unseen", () =>
  withTree(FILES, async (tree) => {
    const [a, b] = (await review(tree, "scan", "--tree", "-o", "json")).json.tree;
    tree.write({ "a.md": `${A}\nUnseen.\n` });
    for (const [{ fingerprint }, path] of [[a, "a.md"], [b, "a.md"], [b, "gone.md"]]) {
      equal((await review(tree, "approve", fingerprint, "--in", path, "--as", "ana@example.org")).code, 2);
    }
    equal(
      await judge(tree, "approve", b.fingerprint, "--in", "sub"),
      "Approved 2 blocks in 1 file as ana@example.org.\n",
    );
  }));

Deno.test("a note may have several lines, with or without an equals sign", () =>
  withTree({ "a.md": "Text.\n" }, async (tree) => {
    const notes = ["One.\nTwo.", "- one\n- two", "--note=a\nb"];
    for (const note of notes) {
      for (const args of [[`--note=${note}`], ["--note", note]]) await judge(tree, "comment", "a.md:1", ...args);
    }
    deepEqual(
      (await blocksOf(tree, "scan"))[0].comments.map(({ note }) => note),
      notes.flatMap((note) => [note, note]),
    );
  }));
