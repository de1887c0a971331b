import { deepEqual, equal, ok } from "node:assert/strict";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { Ledger } from "../../lib/review/ledger.ts";
import { NO_POLICY } from "../../lib/review/policy.ts";
import { prefixIndex, startsWithAny } from "../../lib/review/prefix_index.ts";
import { subjectOf } from "../../lib/review/verdict.ts";

const TEXT = "---\ntitle: Same\n---\n# Notes\n\nThe same text.\n";
const time = "2026-01-01T00:00:00.000Z";

/** How often a record is looked at while `size` approved files are judged. */
function looksAtRecords(size, textOf, extraOf) {
  let looks = 0;
  const counted = (record) => new Proxy(record, { get: (target, key) => (looks++, target[key]) });
  const files = Array.from({ length: size }, (_, number) => buildContentTree(`${number}.md`, textOf(number)));
  const records = files.map((file, number) => {
    const subject = { ...subjectOf({ file, node: file.root }, false), file: file.root.hash };
    return counted({ time, reviewer: "ana@example.org", verdict: "approved", ...subject, ...extraOf(number) });
  });
  const ledger = new Ledger(records, NO_POLICY);
  for (const file of files) for (const block of file.blocks) equal(ledger.judgeBlock(file, block).status, "approved");
  return looks;
}

const TREES = {
  "identical files": [() => TEXT, () => ({})],
  "files that share a block, each signed": [
    (number) => `${TEXT}\nPage ${number}\n`,
    (number) => ({ signature: { format: "ssh", value: `signature ${number}` } }),
  ],
};

for (const [name, tree] of Object.entries(TREES)) {
  Deno.test(`the work grows in step with the files: ${name}`, () => {
    const [few, many] = [20, 200].map((size) => looksAtRecords(size, ...tree));
    ok(many < 12 * few, `${few} looks, then ${many}`);
  });
}

Deno.test("a copy of identical files takes on a later verdict on any of them", () => {
  const [a, b, copy] = ["a.md", "b.md", "copy.md"].map((path) => buildContentTree(path, TEXT));
  const record = (file, node, verdict) => (
    { time, reviewer: "ana@example.org", verdict, ...subjectOf({ file, node }, false), file: file.root.hash }
  );
  const ledger = new Ledger([a, b].map((file) => record(file, file.root, "approved")), NO_POLICY);
  equal(ledger.judgeBlock(copy, copy.blocks[0]).status, "approved");
  ledger.add(record(b, b.blocks[0], "rejected"));
  equal(ledger.judgeBlock(copy, copy.blocks[0]).status, "rejected");
});

Deno.test("names are found by their start, in the order given", () => {
  const startingWith = prefixIndex(["abd", "b", "abc", "aa", "ab"], (name) => name);
  deepEqual(["ab", "abc", "ac", "c"].map(startingWith), [["abd", "abc", "ab"], ["abc"], [], []]);
  deepEqual(["abc", "b", "bcde", "a"].filter(startsWithAny(["ab", "bcd"])), ["abc", "bcde"]);
});
