import { deepEqual, equal, ok } from "node:assert/strict";
import { blockDiffLines } from "../../lib/output/review/block_diff.ts";
import { makePaint } from "../../lib/output/style.ts";
import { diffBlock, numberedLinesOf, piecesOf } from "../../lib/review/block_diff.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { fc } from "../deps.ts";

function sideOf(text, path = "a.md") {
  const file = buildContentTree(path, text);
  return { file, block: file.blocks[0], path, section: [] };
}

const shown = (before, after, { path, hasColour = false } = {}) =>
  blockDiffLines({ before: sideOf(before, path), after: sideOf(after, path) }, {
    paint: makePaint(hasColour),
    margin: (sign) => `${sign} `,
    folds: true,
  });
const remarks = (...args) => shown(...args).filter((line) => line.startsWith("~")).map((line) => line.slice(2));

Deno.test("a rewrapped paragraph or quote with one changed word shows that word", () => {
  deepEqual(shown("Pay within\nten days.", "Pay\nwithin two\ndays."), [
    "- Pay within",
    "- ten days.",
    "+ Pay",
    "+ within two",
    "+ days.",
    "~ Pay within [-ten-]{+two+} days.",
  ]);
  deepEqual(remarks("> Pay within\n> ten days.", "> Pay\n> within two days."), ["> Pay > within [-ten-]{+two+} days."]);
  deepEqual(remarks("支払いは十日以内", "支払いは二日以内"), ["支払いは[-十-]{+二+}日以内"]);
});

Deno.test("changes that are far apart get an excerpt each, and a rewrite gets none", () => {
  const filler = "word ".repeat(30);
  deepEqual(remarks(`${filler}must ${filler}never ${filler}`, `${filler}may ${filler}${filler}`), [
    "... word word word word [-must-]{+may+} word word word word ...",
    "... word word word word [-never-] word word word word ...",
  ]);
  deepEqual(remarks("One two", "Three four"), []);
});

Deno.test("differences that cannot be seen are spelt out, also where there is colour", () => {
  for (
    const [before, after, remark, path] of [
      ["a:\n  b", "a:\n\tb", "[-··-]{+→+}b", "a.yml"],
      ["One\ntwo.", "One  \ntwo.", "One{+··+}"],
      ["x = 'a b'", "x = 'a  b'", "x = 'a[-·-]{+··+}b'", "a.conf"],
      ["# a\nb", "# a b", "only the line breaks differ", "robots.txt"],
      ["a b", "a\u00a0b", "a{+\\u00a0+}b"],
      ["to paypal", "to p\u0430ypal", "to [-paypal-]{+p\\u0430ypal+}"],
      ["a caf\u00e9", "a cafe\u0301", "a [-caf\\u00e9-]{+cafe\\u0301+}"],
    ]
  ) {
    deepEqual(remarks(before, after, { path }), [remark]);
    if (!after.includes("\u00a0")) ok(shown(before, after, { path, hasColour: true }).join().includes(remark));
  }
});

Deno.test("colour marks the changed word inside its line", () => {
  deepEqual(shown("in ten days", "in two days", { hasColour: true }), [
    "\x1b[31m- in \x1b[7mten\x1b[27m days\x1b[39m",
    "\x1b[32m+ in \x1b[7mtwo\x1b[27m days\x1b[39m",
  ]);
});

Deno.test("long runs of unchanged lines are folded", () => {
  const lines = Array.from({ length: 20 }, (_, at) => `n${at}`);
  deepEqual(shown(lines.join("\n"), lines.toSpliced(10, 1).join("\n")), [
    "  ... 7 unchanged lines",
    ...["  n7", "  n8", "  n9", "- n10", "  n11", "  n12", "  n13"],
    "  ... 6 unchanged lines",
  ]);
});

Deno.test("past the limit on edits, a block is shown as replaced", () => {
  const [before, after] = ["a", "b"].map((word) => Array.from({ length: 20_000 }, (_, at) => word + at).join("\n"));
  equal(shown(before, after, { path: "a.log" }).length, 40_000);
});

Deno.test("the pieces of a diff make up both texts", () => {
  const text = fc.array(fc.constantFrom("a", "bc", " ", "  ", "\t", "\nx", "\n  y", ".", "🙂", "\n> z"), {
    maxLength: 20,
  })
    .map((parts) => parts.join(""));
  fc.assert(fc.property(fc.constantFrom("q", "> q"), text, text, (start, one, other) => {
    const sides = { before: sideOf(start + one), after: sideOf(start + other) };
    const runs = diffBlock(sides.before, sides.after);
    for (const [name, side] of Object.entries(sides)) {
      deepEqual(
        runs.flatMap((run) => piecesOf(run, name)).map((pieces) => pieces.map(({ text }) => text).join("")),
        numberedLinesOf(side).map(({ text }) => text),
      );
    }
  }));
});
