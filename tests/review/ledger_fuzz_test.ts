import { deepEqual, equal } from "node:assert/strict";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { linesOf } from "../../lib/review/content_tree.ts";
import { Ledger } from "../../lib/review/ledger.ts";
import { compactLedger, joinLedger, mergeLedgers } from "../../lib/review/merge.ts";
import { parsePolicy } from "../../lib/review/policy.ts";
import { formatRecord, parseLedger, VERDICTS } from "../../lib/review/record.ts";
import { subjectOf } from "../../lib/review/verdict.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const TEXT = "---\ndraft: false\n---\n# Title\n\none two\nthree\n";
/** A file, the same renamed, and the same rewrapped. */
const FILES = [["a.md", TEXT], ["specs/a.md", TEXT], ["a.md", TEXT.replace("one two\n", "one\ntwo ")]]
  .map(([path, text]) => buildContentTree(path, text));

const SUBJECTS = FILES.flatMap((file) => [
  ...[false, true].flatMap((pins) => [
    { ...subjectOf({ file, node: file.root }, pins), file: file.root.hash },
    ...[file.root.children[1], file.blocks[0], file.blocks[2]].map((node) => subjectOf({ file, node }, pins)),
  ]),
  ...linesOf(file, file.blocks[2]).map((node) => subjectOf({ file, node, block: file.blocks[2] }, false)),
]);

const SHARED_KEY = "keys: { bo@example.org: ssh-ed25519 AAAA bo, cy@other.example.org: ssh-ed25519 AAAA cy }\n";
const authorsOf = (path) => [path === "a.md" ? "bo@example.org" : "ana@example.org"];

const POLICIES = {
  "no rules": "",
  "rejection_blocks": "rejection_blocks: true",
  "two approvals from a domain": "rules: [{ approvals: 2, domain: example.org }]",
  "a signed rule for a path": 'rules: [{ path: "specs/**", signed: true }]',
  "everything at once": "rejection_blocks: true\nrules: [{ approvals: 2, signed: true, domain: example.org }]",
  "named reviewers": "rules: [{ reviewers: [Ana@example.org, cy@other.example.org] }]",
  "no self-approval": "rules: [{ self_approval: false }]",
  "a shared key": `${SHARED_KEY}rules: [{ approvals: 2 }]`,
  "all that says who approves": `${SHARED_KEY}rejection_blocks: true
rules: [{ self_approval: false, signed: true }, { path: specs/, reviewers: [ana@example.org, bo@example.org] }]`,
};

const timeAt = (day) => `2026-01-0${day}T00:00:00.000Z`;
const days = fc.integer({ min: 1, max: 6 });

/** Few subjects at a time, so that verdicts meet. */
const histories = fc.array(fc.constantFrom(...SUBJECTS), { minLength: 1, maxLength: 5 }).chain((subjects) =>
  fc.array(
    fc.tuple(
      days,
      fc.constantFrom("ana@example.org", "Ana@example.org", "bo@example.org", "cy@other.example.org"),
      fc.constantFrom("approved", ...VERDICTS),
      fc.constantFrom(...subjects),
      fc.constantFrom(undefined, "good 1", "good 2", "forged"),
    ),
    { maxLength: 24, size: "max" },
  )
).map((entries) =>
  entries.map(([day, reviewer, verdict, subject, value]) =>
    formatRecord({ time: timeAt(day), reviewer, verdict, ...subject, signature: value && { format: "ssh", value } })
  )
);

function open(texts, policy, verifies = true, authors = authorsOf) {
  const { lines, bad } = parseLedger(joinLedger(texts));
  deepEqual(bad, []);
  const records = lines.map(({ record }) => record);
  const trusted = new Set(records.filter(({ signature }) => verifies && signature?.value.startsWith("good")));
  return { lines, ledger: new Ledger(records, policy, trusted, authors) };
}

/** As the commands do, this leaves signatures unchecked unless the policy depends on them. */
function verdicts(texts, policy) {
  const { ledger } = open(texts, policy, policy.rejectionBlocks || policy.rules.some(({ signed }) => signed));
  return FILES.flatMap((file) =>
    file.blocks.map((block) => [
      ledger.judgeBlock(file, block),
      ...ledger.judgeLines(file, block).map(({ standing }) => standing),
    ])
  );
}

/** Compaction has no base, and so knows no author. */
function compacted(texts, policy, day) {
  const { lines, ledger } = open(texts, policy, true, () => []);
  return compactLedger(lines, ledger, timeAt(day));
}

for (const [name, text] of Object.entries(POLICIES)) {
  const policy = parsePolicy(`version: 1\n${text}\n`, "policy");

  fuzz(`the order and repeats of lines change no verdict: ${name}`, [
    histories.chain((texts) =>
      fc.tuple(fc.constant(texts), fc.shuffledSubarray(texts, { minLength: texts.length }), fc.subarray(texts))
    ),
  ], ([texts, shuffled, repeats]) => deepEqual(verdicts([...repeats, ...shuffled], policy), verdicts(texts, policy)));

  fuzz(`compacting loses no line and changes no verdict: ${name}`, [histories, days], (texts, day) => {
    const { current, archive } = compacted(texts, policy, day + 3);
    deepEqual([...current, ...archive].sort(), [...new Set(texts)].sort());
    deepEqual(verdicts(current, policy), verdicts(texts, policy));
  });

  fuzz(`two compacted sides merge to the verdicts of all their lines: ${name}`, [
    histories.chain((texts) => fc.tuple(fc.subarray(texts), fc.subarray(texts))),
  ], (sides) => {
    const [a, b] = sides.map((texts) => compacted(texts, policy, 9));
    deepEqual(mergeLedgers(a, b), mergeLedgers(b, a));
    deepEqual(verdicts(mergeLedgers(a, b).current, policy), verdicts(sides.flat(), policy));
  });
}

Deno.test("a line's rejection outlasts a rewrap, unless it was overruled", () => {
  const [file, , rewrapped] = FILES;
  const block = file.blocks[2];
  const line = subjectOf({ file, node: linesOf(file, block)[0], block }, false);
  const texts = [
    { reviewer: "ana@example.org", verdict: "approved", ...subjectOf({ file, node: block }, false) },
    { reviewer: "ana@example.org", verdict: "rejected", ...line },
    { reviewer: "bo@example.org", verdict: "approved", ...line },
  ].map((record, at) => formatRecord({ time: timeAt(at + 1), ...record }));
  const status = (texts, rules = "") =>
    open(texts, parsePolicy(`version: 1\n${rules}`, "policy")).ledger.judgeBlock(rewrapped, rewrapped.blocks[2]).status;
  equal(status(texts.slice(0, 2)), "rejected");
  equal(status(texts), "approved");
  equal(status(texts, POLICIES.rejection_blocks), "rejected");
});
