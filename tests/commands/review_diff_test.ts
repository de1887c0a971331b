import { deepEqual, equal, match } from "node:assert/strict";
import { crlf, hasKeys, IS_WINDOWS, withTree } from "../cli.ts";
import { EVERY_CHANGE, openBlocks, review, RULES, STRICT, SWAPPED, withChange, withEveryChange } from "./reviewing.ts";

Deno.test("the JSON of diff has each block's text, what it replaced, and the changed words", async () => {
  for (const saved of [String, crlf]) {
    const [before, after] = ["ten", "two"].map((word) => ({ "a.md": saved(`# Pay\n\nSame.\n🙂 in ${word} days.\n`) }));
    await withChange(before, after, async (tree) => {
      hasKeys((await review(tree, ["diff", "-o", "json"])).json.blocks[0], {
        section: ["# Pay"],
        text: "Same.\n🙂 in two days.",
        previous: { path: "a.md", line: 3, end_line: 4, section: ["# Pay"], text: "Same.\n🙂 in ten days." },
        diff: [
          { sign: " ", old_line: 3, new_line: 3, text: "Same.", changed: [] },
          { sign: "-", old_line: 4, new_line: null, text: "🙂 in ten days.", changed: [[5, 8]] },
          { sign: "+", old_line: null, new_line: 4, text: "🙂 in two days.", changed: [[5, 8]] },
        ],
      });
    });
  }
});

Deno.test("the JSON of diff has each move, and says whether it needs approval", async () => {
  for (const [policy, isStrict] of [[{}, false], [STRICT, true]]) {
    await withChange({ "a.md": RULES, ...policy }, { "a.md": SWAPPED }, async (tree) => {
      const { moves, blocks } = (await review(tree, ["diff", "-o", "json"])).json;
      deepEqual([moves.length, blocks.length], [2, isStrict ? 2 : 0]);
      deepEqual(moves[0], {
        how: "section",
        kind: "paragraph",
        label: "Shout.",
        from: { path: "a.md", line: 9, end_line: 9, section: ["# Never"] },
        to: { path: "a.md", line: 5, end_line: 5, section: ["# Do"] },
        needs_approval: isStrict,
        open: isStrict,
      });
    });
  }
});

Deno.test("an editor gets the whole text of each line, and the counts of each file", () =>
  withTree({ "a.md": crlf(`  ${"word ".repeat(30)}end\nNext.\n`), "sub/b.md": "One.\n\nTwo.\n" }, async (tree) => {
    const [file] = (await review(tree, ["scan", "--tree", "-o", "json", "a.md"])).json.tree;
    deepEqual(file.children[0].children[0].children.map(({ text }) => text), [`  ${"word ".repeat(30)}end`, "Next."]);
    await review(tree, ["approve", "sub/b.md:1", "--as", "ana@example.org"]);
    const { files } = (await review(tree, ["stats", "--files", "-o", "json"])).json;
    deepEqual(files.map(({ path, approved, total }) => [path, approved, total]), [["a.md", 0, 1], ["sub/b.md", 1, 2]]);
    equal(files[0].fingerprint, file.fingerprint);
    equal((await review(tree, ["stats", "-o", "json"])).json.files, undefined);
  }));

const shownBy = async (tree, ...args) =>
  (await tree.darn(["review", ...args])).stdout.replace(/\b[0-9a-f]{12}\b/g, "HASH");

Deno.test("diff shows what has moved, once, and between which sections", async () => {
  const before = { "a.md": RULES, "b.md": "# Old\n\nOne.\n\nTwo.\n\nStays.\n", "c.md": "# New\n" };
  const after = { "a.md": SWAPPED, "b.md": "# Old\n\nStays.\n", "c.md": "# New\n\nOne.\n\nTwo.\n" };
  await withChange(before, after, async (tree) =>
    deepEqual((await shownBy(tree, "diff")).split("\n"), [
      "Moved from a.md > # Never to a.md > # Do:",
      "  line 9 to 5, paragraph: Shout.",
      "Moved from a.md > # Do to a.md > # Never:",
      "  line 5 to 9, paragraph: Be kind.",
      "Moved from b.md > # Old to c.md > # New:",
      "  line 3 to 3, paragraph: One.",
      "  line 5 to 5, paragraph: Two.",
      "",
      "4 moves, and nothing that needs approval.",
      "",
    ]));
  await withChange({ "a.md": RULES, ...STRICT }, { "a.md": SWAPPED }, async (tree) => {
    await review(tree, ["approve", "a.md:9"]);
    deepEqual((await shownBy(tree, "diff")).split("\n"), [
      "a.md:5 HASH unreviewed moved paragraph: Shout.",
      "  moved from a.md:9 > # Never",
      "  in # Do",
      "    Shout.",
      "",
      "Moved from a.md > # Do to a.md > # Never:",
      "  line 5 to 9, paragraph: Be kind. (approved)",
      "",
      "1 of 2 changes is not approved.",
      "",
    ]);
    match(await shownBy(tree, "check", "--base", "HEAD"), /Shout\.\n {2}moved from a\.md:9 > # Never\n/);
  });
});

Deno.test(
  "diff describes what has no text, and each help line of check settles its change",
  { ignore: IS_WINDOWS },
  () =>
    withEveryChange(async (tree) => {
      const shown = await shownBy(tree, "diff");
      match(shown, /changed binary: 2 bytes\n {2}- binary file of 2 bytes, fingerprint HASH\n {2}\+ binary file of 2 /);
      match(shown, /changed mode: executable\n {2}- not executable\n {2}\+ executable\n\n/);
      match(shown, /added empty: empty file\n {2}\+ empty file\n\n/);
      match(shown, /moved file: renamed\.md\n {2}moved from old\.md\n\n/);
      const { stdout } = await tree.darn(["review", "check", "--base", "HEAD", "-o", "github"]);
      match(stdout, /The move of the paragraph "Shout\." \(from a\.md:9 > # Never\) has not been reviewed/);
      const commands = [...stdout.matchAll(/darn review (approve \w+)/g)];
      equal(commands.length, EVERY_CHANGE);
      for (const [, command] of commands) await review(tree, command.split(" "));
      deepEqual(await openBlocks(tree, ["--base", "HEAD"]), []);
    }),
);

Deno.test("the head of a class is shown with the line that closes it", () => {
  const source = (head) => ({ "a.ts": `${head} {\n  run() {}\n\n  stop() {}\n}\n` });
  return withChange(source("class A"), source("class A extends B"), async (tree) => {
    match(await shownBy(tree, "diff"), /\n {2}~ class A \{\+extends B\+\} \{\n {4}\.\.\. its members\n {4}\}\n/);
    const [{ diff }] = (await review(tree, ["diff", "-o", "json"])).json.blocks;
    deepEqual(diff.map(({ new_line }) => new_line), [null, 1, 5]);
  });
});
