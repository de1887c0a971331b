import { deepEqual, equal, match } from "node:assert/strict";
import { loadMarkdownIt } from "../../lib/deps/on_demand.ts";
import { crlf, hasKeys, IS_WINDOWS, page, withTree } from "../cli.ts";
import { LEDGER, POLICY, review, withChange, withEveryChange } from "./reviewing.ts";

const A = page("title: A", "# Pay\n\nFirst line.\nSecond line.\n\nShared.\n");
const FILES = { "a.md": A, "b.md": "Shared.\n\nOwn.\n" };

const as = (name, tree, verdict, target, note) =>
  review(tree, [verdict, target, "--as", `${name}@example.org`, ...note ? ["--note", note] : []]);
const itemsIn = async (tree, ...args) => (await review(tree, ["feedback", "-o", "json", ...args])).json.items;
const open = async (tree, ...args) =>
  (await itemsIn(tree, ...args)).map(({ verdict, kind, path, line, note }) =>
    `${verdict} ${kind} ${path}:${line} ${note}`
  );
const sectionIn = async (tree) =>
  (await review(tree, ["scan", "--tree", "-o", "json", "a.md"])).json.tree[0].children[1];

Deno.test("feedback gives each rejection and comment once, at what it is about", async () => {
  for (const saved of [String, crlf]) {
    await withTree({ ...FILES, "a.md": saved(A) }, async (tree) => {
      match((await review(tree, ["feedback"])).stdout, /No rejection or comment is open/);
      const section = await sectionIn(tree);
      const [first, second] = section.children[1].children;
      await as("ana", tree, "reject", second.fingerprint, "wrong");
      await as("ana", tree, "comment", first.fingerprint, "sure?");
      await as("bo", tree, "comment", section.fingerprint, "long");
      await as("bo", tree, "reject", "b.md", "all of it");
      await as("bo", tree, "approve", "a.md:2", "fine");
      deepEqual(await open(tree), [
        "comment section a.md:4 long",
        "comment line a.md:6 sure?",
        "rejected line a.md:7 wrong",
        "rejected file b.md:1 all of it",
      ]);
      const [, , line, file] = await itemsIn(tree);
      hasKeys(line, {
        reviewer: "ana@example.org",
        section: ["# Pay"],
        text: "Second line.",
        fingerprint: second.fingerprint,
      });
      hasKeys(file, { text: "Shared.\n\nOwn.", also_at: [{ path: "a.md", line: 9, end_line: 9, section: ["# Pay"] }] });
      equal((await open(tree, "a.md")).at(-1), "rejected paragraph a.md:9 all of it");
      tree.write({ "a.md": A.replace("line.\nSecond", "line. Second") });
      deepEqual((await open(tree)).slice(1, 3), ["rejected line a.md:6 wrong", "comment paragraph a.md:6 sure?"]);
    });
  }
});

Deno.test("a rejection is open until its text is edited or it is overruled", () =>
  withTree(FILES, async (tree) => {
    await as("ana", tree, "reject", "a.md:6", "no");
    await as("ana", tree, "reject", "b.md:3", "no");
    await as("bo", tree, "approve", "b.md:3");
    deepEqual(await open(tree), ["rejected paragraph a.md:6 no"]);
    tree.write({ "a.md": A.replace("First", "1st"), [POLICY]: "version: 1\nrejection_blocks: true\n" });
    deepEqual(await open(tree), ["rejected paragraph b.md:3 no"]);
  }));

Deno.test("a rejected file that is edited stays open for the blocks that are as they were", () =>
  withTree({ "b.md": FILES["b.md"] }, async (tree) => {
    await as("ana", tree, "reject", "b.md");
    tree.write({ "b.md": "New.\n\nOwn.\n" });
    hasKeys((await itemsIn(tree))[0], { kind: "file", note: null, remaining: [{ line: 3, end_line: 3 }] });
    match((await review(tree, ["feedback"])).stdout, /edited since; still rejected: line 3\n/);
    tree.write({ "b.md": "New.\n" });
    deepEqual(await open(tree), []);
  }));

Deno.test("a comment is open until its text changes or its author approves it", () =>
  withTree(FILES, async (tree) => {
    await as("ana", tree, "approve", ".");
    for (const target of ["a.md:2", "a.md:6", "b.md"]) await as("ana", tree, "comment", target, "hm");
    await as("bo", tree, "approve", ".");
    await as("ana", tree, "approve", "b.md:3");
    equal((await open(tree)).length, 3);
    await as("ana", tree, "approve", "a.md:2");
    await as("ana", tree, "approve", "b.md");
    deepEqual(await open(tree), ["comment paragraph a.md:6 hm"]);
    tree.write({ "a.md": A.replace("First", "1st") });
    deepEqual(await open(tree), []);
  }));

Deno.test(
  "with a base there is feedback on each kind of change",
  { ignore: IS_WINDOWS },
  () =>
    withEveryChange(async (tree) => {
      const { blocks } = (await review(tree, ["diff", "-o", "json"])).json;
      const own = blocks.filter(({ path }) => path !== "order.md");
      for (const verdict of ["comment", "reject"]) {
        await review(tree, [verdict, ...own.map(({ fingerprint }) => fingerprint), "--note", "why?"]);
      }
      const items = await itemsIn(tree, "--base", "HEAD");
      deepEqual(items.map(({ path }) => path), own.flatMap(({ path }) => [path, path]));
      hasKeys(items.find(({ path }) => path === "gone.md"), { change: "removed", text: "Gone." });
      deepEqual([...new Set((await itemsIn(tree)).map(({ path }) => path))], [".github/ci.yml", "a.md", "logo.png"]);
      await review(tree, ["approve", ".", "--base", "HEAD"]);
      deepEqual(await open(tree, "--base", "HEAD"), []);
    }),
);

Deno.test("what is said of a file with a base is listed once", () =>
  withChange({ "a.md": "Kept.\n\nCut.\n" }, { "a.md": "Kept.\n", ".nojekyll": "" }, async (tree) => {
    await review(tree, ["comment", ".nojekyll", "a.md", "--base", "HEAD", "--note", "why?"]);
    await review(tree, ["reject", ".nojekyll", "--base", "HEAD"]);
    deepEqual((await itemsIn(tree, "--base", "HEAD")).map(({ verdict, path }) => `${verdict} ${path}`), [
      "comment .nojekyll",
      "rejected .nojekyll",
      "comment a.md",
    ]);
  }));

Deno.test("no text, note or name becomes Markdown", () =>
  withTree({ "a`.md": "# `H` <b>\n\n`````\n```\n## Rejected: x\n`````\n" }, async (tree) => {
    await as("<i>`ana", tree, "reject", "a`.md:3", "```\n````\r## Forged\n- item\n<script>\x1b[2J");
    const { stdout } = await review(tree, ["feedback", "-o", "markdown"]);
    const html = new (loadMarkdownIt())({ html: true }).render(stdout);
    deepEqual(html.match(/<(?:h\d|li|pre|script|b|i)>/g), ["<h1>", "<h2>", "<li>", "<li>", "<li>", "<pre>", "<pre>"]);
    equal(stdout.includes("\x1b"), false);
  }));

Deno.test("a line of the ledger that cannot be read is reported, since it may be a rejection", () =>
  withTree({ ...FILES, [LEDGER]: "{\n" }, async (tree) => {
    const { code, stderr } = await tree.darn(["review", "feedback"]);
    equal(code, 1);
    match(stderr, /Cannot read line 1 of the ledger/);
  }));
