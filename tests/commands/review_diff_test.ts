import { deepEqual, equal } from "node:assert/strict";
import { crlf, hasKeys, withTree } from "../cli.ts";
import { commitAll, POLICY, review } from "./reviewing.ts";

const RULES = "# Do\n\nTest it.\n\nBe kind.\n\n# Never\n\nShout.\n\nGuess.\n";
const SWAPPED = "# Do\n\nTest it.\n\nShout.\n\n# Never\n\nBe kind.\n\nGuess.\n";
const STRICT = { [POLICY]: "version: 1\nmoves: review\n" };

/** Runs `work` on a repository that has `before` committed and `after` written over it. */
const withChange = (before, after, work) =>
  withTree(before, async (tree) => {
    await tree.git(["init"]);
    await commitAll(tree);
    tree.write(after);
    await work(tree);
  });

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
