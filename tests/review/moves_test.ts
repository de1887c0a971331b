import { deepEqual, equal, ok, throws } from "node:assert/strict";
import { prepareGrammars } from "../../lib/ledger/grammars.ts";
import { nameOfLoss } from "../../lib/review/delta.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";
import { policyOf, reviewing } from "./in_memory.ts";

/** Each word is a block: `#Do` is a heading, and `a` a paragraph. */
const text = (words) => `${words.split(" ").map((word) => word.replace(/^#+/, "$& ")).join("\n\n")}\n`;
const files = (pages) =>
  Object.fromEntries(
    Object.entries(typeof pages === "string" ? { "a.md": pages } : pages).map(([path, words]) => [path, text(words)]),
  );

function approved(pages, policy) {
  const review = reviewing(policy);
  for (const [path, page] of Object.entries(files(pages))) review.judge(path, page);
  return review;
}

const BASE = "#Rules ##Do a b c ###Also d ##Never e f";
const CASES = {
  "a swap between sections": ["#Rules ##Do a e c ###Also d ##Never b f", ["moved e", "moved b"]],
  "a swap of headings": [
    "#Rules ##Never a b c ###Also d ##Do e f",
    "a|b|c|### Also|d|e|f".split("|").map((b) => `moved ${b}`),
  ],
  "another order in a section": ["#Rules ##Do b c a ###Also d ##Never e f", ["moved a"]],
  "a copy in another section": ["#Rules ##Do a b c f ###Also d ##Never e f", ["added f"]],
  "a copy in its own section": ["#Rules ##Do a b c a ###Also d ##Never e f", ["added a"]],
  "a subsection under another heading": ["#Rules ##Do a b c ##Never e f ###Also d", ["moved ### Also", "moved d"]],
  "whole sections in another order": ["#Rules ##Never e f ##Do a b c ###Also d", []],
  "a move to another file": [{ "a.md": BASE.replace(" f", ""), "b.md": "f" }, ["moved f"]],
  "a renamed file": [{ "b.md": BASE }, ["moved b.md"]],
};

for (const [name, [after, open]] of Object.entries(CASES)) {
  Deno.test(`${name} is shown, and is open only under moves: review`, () => {
    const [base, now] = [BASE, after].map(files);
    const lenient = approved(BASE);
    deepEqual(lenient.open(base, now), []);
    ok(lenient.compare(base, now).moves.length > 0);
    const strict = approved(BASE, "moves: review");
    deepEqual(strict.open(base, now), open);
    for (const [path, page] of Object.entries(now)) strict.judge(path, page);
    deepEqual(strict.open(base, now), []);
  });
}

Deno.test("a copy that overwrites a block does not approve its loss", () => {
  for (const [after, lost] of [["c b c", "a"], ["a b a", "c"]]) {
    deepEqual(approved("a b c").open(files("a b c"), files(after)), [`removed ${lost}`]);
  }
});

Deno.test("an edited block is known by its words where its neighbours have moved", () => {
  const [before, after] = ["Pay it in ten days.\n\na\n\nb\n", "a\n\nb\n\nPay it in two days.\n"];
  deepEqual(reviewing().open({ "a.md": before }, { "a.md": after }), ["changed Pay it in two days."]);
});

Deno.test("sections of one name are told apart by their blocks", () => {
  const base = "#Example a b #Example c d";
  const open = (after) => approved(base, "moves: review").open(files(base), files(after));
  deepEqual(open("#Example c d #Example a b"), []);
  deepEqual(open(`#Example x ${base}`), ["added # Example", "added x"]);
  deepEqual(open("#Example a #Example b c d"), ["moved b"]);
});

Deno.test("a class that passes a statement has moved, and one that passes a class has not", async () => {
  await prepareGrammars();
  const [a, b, use] = ["class A:\n  def f(): 1\n", "class B:\n  def g(): 2\n", "a = A()\n"];
  const review = reviewing("moves: review");
  review.judge("a.py", a + b + use);
  deepEqual(review.open({ "a.py": a + b + use }, { "a.py": b + a + use }), []);
  deepEqual(review.open({ "a.py": a + b + use }, { "a.py": b + use + a }), ["moved A"]);
});

Deno.test("a reworded heading reopens only itself", () => {
  const review = approved(BASE, "moves: review");
  deepEqual(review.open(files(BASE), files(BASE.replace("#Rules", "#Laws"))), ["changed # Laws"]);
});

Deno.test("a verdict on a block in its new place outlasts other edits, and not another move", () => {
  const review = approved(BASE, "moves: review");
  const moved = "#Rules ##Do a b c e ###Also d ##Never f";
  review.judge("a.md", text(moved), 11);
  deepEqual(review.open(files(BASE), files(moved.replace(" c ", " x "))), ["changed x"]);
  deepEqual(review.open(files(BASE), files("#Rules ##Do a b c ###Also d e ##Never f")), ["moved e"]);
});

Deno.test("text that is approved in a file that has not changed needs approval in a new place", () => {
  const review = approved({ "a.md": "a", "b.md": "b" }, "moves: review");
  deepEqual(review.open(files("a"), files("a b")), ["added b"]);
});

Deno.test("the order of keys is no move", () => {
  const [before, after] = ["a: 1\nb: 2", "b: 2\na: 1"].map((keys) => ({ "a.md": `---\n${keys}\n---\n` }));
  deepEqual(reviewing("moves: review").compare(before, after), { changes: [], moves: [] });
});

Deno.test("a rule's moves go before those at the top", () => {
  const swapped = (policy) =>
    approved({ "a.md": "a b", "b.md": "c d" }, policy)
      .open(files({ "a.md": "a b", "b.md": "c d" }), files({ "a.md": "b a", "b.md": "d c" }));
  deepEqual(swapped("rules: [{path: a.md, moves: review}]"), ["moved b"]);
  deepEqual(swapped("moves: review\nrules: [{path: a.md, moves: allow}]"), ["moved d"]);
  throws(() => policyOf("moves: yes"), /moves is review or allow/);
});

const sections = fc.array(fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 4 }), { minLength: 2, maxLength: 2 });
const pageOf = (own, order = [0, 1]) => order.flatMap((at) => [`#S${at}`, ...own[at]]).join(" ");

fuzz(
  "under moves: review, a change passes without a new verdict exactly when each section has the same blocks in order",
  [sections, sections, fc.constantFrom([0, 1], [1, 0])],
  (before, after, order) => {
    const open = approved(pageOf(before), "moves: review").open(files(pageOf(before)), files(pageOf(after, order)));
    equal(open.length === 0, JSON.stringify(before) === JSON.stringify(after));
  },
  { runs: 300 },
);

const row = fc.array(fc.constantFrom("a", "b", "c"), { minLength: 2, maxLength: 7 });

fuzz("under moves: review, no other order of a section's blocks passes, however they repeat", [
  row.chain((blocks) => fc.tuple(fc.constant(blocks), fc.shuffledSubarray(blocks, { minLength: blocks.length }))),
], (rows) => {
  const [before, after] = rows.map((blocks) => blocks.join(" "));
  equal(approved(before, "moves: review").open(files(before), files(after)).length === 0, before === after);
}, { runs: 300 });

Deno.test("the approved loss of one copy of a text does not stand for that of another", () => {
  const [both, inProd, inStaging, none] = ["#S a x #P b x", "#S a #P b x", "#S a x #P b", "#S a #P b"].map(files);
  const review = approved("#S a x #P b x");
  review.judgeChanges(both, inProd);
  deepEqual(review.open(both, inProd), []);
  deepEqual(review.open(inProd, none), ["removed x"]);
  deepEqual(review.open(both, inStaging), ["removed x"]);
  deepEqual(review.open(both, none), ["removed x", "removed x"]);
});

Deno.test("a removal that hash version 1 approved counts, also where a copy of the text is left", () => {
  const [before, after] = ["#S a x #P b x", "#S a #P b x"].map(files);
  const review = reviewing();
  const [{ file, block }] = review.compare(before, after).changes;
  const removal = { target: nameOfLoss(file, block), target_kind: "removal", path: "a.md", label: "x" };
  review.ledger.add({ time: "2026-01-01T00:00:00.000Z", reviewer: "ana@example.org", verdict: "approved", ...removal });
  deepEqual(review.open(before, after), []);
});
