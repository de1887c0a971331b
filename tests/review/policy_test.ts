import { deepEqual, equal, throws } from "node:assert/strict";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { linesOf } from "../../lib/review/content_tree.ts";
import { Ledger } from "../../lib/review/ledger.ts";
import { parsePolicy } from "../../lib/review/policy.ts";
import { impossibleRules, uncheckedWithoutBase } from "../../lib/review/policy_slips.ts";
import { subjectOf } from "../../lib/review/verdict.ts";

const TEXT = "---\ndraft: false\n---\none\ntwo\n";
const FILE = buildContentTree("a.md", TEXT);
const [KEY, PROSE] = FILE.blocks;
const on = (node, block) => subjectOf({ file: FILE, node, block }, false);
const policyOf = (text) => parsePolicy(`version: 1\n${text}\n`, "policy");

/** Each verdict is a name, with a `-` before it for a rejection, or such a name and a subject. Ana is the author. */
function standing(policy, verdicts, file = FILE, block = PROSE) {
  const records = verdicts.map((verdict) => [verdict].flat()).map(([name, subject = on(PROSE)], at) => ({
    time: `2026-01-0${at + 1}T00:00:00.000Z`,
    reviewer: `${name.replace("-", "")}@x.org`,
    verdict: name.startsWith("-") ? "rejected" : "approved",
    ...subject,
  }));
  const { status, reason } = new Ledger(records, policyOf(policy), new Set(), () => ["ana@x.org"])
    .judgeBlock(file, block);
  return reason ?? status;
}

const NO_SELF = "rules: [{ self_approval: false }]";
const OWN = "it needs 1 approval, and has 0; an author's approval does not count (ana@x.org)";
const SHARED = "keys: { ana@x.org: ssh-ed25519 AAAA home, Al@x.org: ssh-ed25519 AAAA work }\n";

Deno.test("only a rule's reviewers count for it, in any case", () => {
  const rules = "rules: [{ reviewers: [Bo@X.org, cy@x.org], approvals: 2 }]";
  equal(standing(rules, ["ana", "bo", "BO"]), "it needs 2 approvals from bo@x.org or cy@x.org, and has 1");
  equal(standing(rules, ["bo", "Cy"]), "approved");
  equal(standing("rules: [{ reviewers: bo@x.org }]", ["bo"]), "approved");
  equal(standing("rules: [{ reviewers: [bo@x.org, cy@x.org] }]", ["bo", "-cy", "ana"]), "by cy@x.org");
});

Deno.test("an author's approval neither counts nor lifts another's rejection, but her rejection counts", () => {
  equal(standing(NO_SELF, ["ANA"]), OWN);
  equal(standing(NO_SELF, ["bo", "ana"]), "approved");
  equal(standing(NO_SELF, ["bo", "-cy", "ana"]), "by cy@x.org");
  equal(standing(NO_SELF, ["bo", "-ana"]), "by ana@x.org");
  equal(standing(NO_SELF, ["bo", "-ana", ["ana", on(FILE.root)]]), "approved");
  equal(standing("rules: [{ self_approval: true }, { path: b.md, self_approval: false }]", ["ana"]), "approved");
});

Deno.test("an author cannot approve line by line", () => {
  const [one, two] = linesOf(FILE, PROSE).map((line) => on(line, PROSE));
  equal(standing(NO_SELF, [["bo", one], ["ana", two]]), OWN);
  equal(standing(NO_SELF, [["bo", one], ["cy", two]]), "approved");
});

Deno.test("a key's approval follows a rename only on the word of someone who may approve", () => {
  const renamed = buildContentTree("b.md", TEXT);
  const whole = { ...on(PROSE), file: FILE.root.hash };
  for (const rules of [NO_SELF, "rules: [{ reviewers: bo@x.org }]"]) {
    const after = (...names) =>
      standing(rules, [["bo", on(KEY)], ...names.map((name) => [name, whole])], renamed, renamed.blocks[0]);
    deepEqual([after("ana"), after("bo"), after("bo", "ana")], ["unreviewed", "approved", "approved"]);
  }
});

Deno.test("addresses that share a key are one person", () => {
  const two = `${SHARED}rules: [{ approvals: 2 }]`;
  equal(
    standing(two, ["ana", "al"]),
    "it needs 2 approvals, and has 1; al@x.org and ana@x.org share a key, and count once",
  );
  equal(standing(two, ["al", "bo"]), "approved");
  equal(standing(two, ["ana", "-al", "bo"]), "it needs 2 approvals, and has 1");
  equal(standing(SHARED + NO_SELF, ["al"]), OWN.replace("ana@", "al@"));
  const [upper, lower] = ["AB".repeat(20), "ab".repeat(20)];
  const { people } = policyOf(`keys: { a: ${upper}, b: ssh-rsa A, c: [${lower}, ssh-rsa A], d: ssh-rsa B }`);
  deepEqual([..."bcd"].map((name) => people.leaderOf(name) === people.leaderOf("a")), [true, true, false]);
});

Deno.test("reviewers must be addresses, and at least one", () => {
  for (const value of ["[]", "null"]) {
    throws(() => policyOf(`rules:\n  - reviewers: ${value}`), /policy:3: reviewers names nobody/);
  }
  for (const value of ["ana", "a@x.org, b@x.org", "'*@x.org'", "<a@x.org>"]) {
    throws(() => policyOf(`rules:\n  - reviewers: ${value}`), /policy:3: A reviewer is one email address/);
  }
  throws(() => policyOf("rules: [{ self_approval: never }]"), /true or false/);
});

Deno.test("a rule that can never be met loads, and is warned of", () => {
  const why = (rule) => impossibleRules(policyOf(`${SHARED}rules: [{ ${rule} }]`))[0]?.message.split(", and ")[1];
  equal(why("approvals: 2, reviewers: [bo@x.org, BO@x.org]"), "only 1 reviewer may approve");
  equal(why("reviewers: bo@x.org, domain: y.org"), "nobody may approve");
  equal(why("reviewers: bo@x.org, signed: true"), "nobody with a key in the policy may approve");
  equal(
    why("approvals: 2, signed: true"),
    "only 1 reviewer with a key in the policy may approve. Addresses that share a key count once",
  );
  for (const rule of ["approvals: 9", "signed: true", "approvals: 2, reviewers: [al@x.org, bo@x.org]"]) {
    equal(why(rule), undefined);
  }
});

Deno.test("each setting that needs a base is named once", () => {
  const lines = (text) => uncheckedWithoutBase(policyOf(text)).map(({ line }) => line);
  deepEqual(lines("moves: review\nrules:\n  - moves: review\n    self_approval: false"), [2, 5]);
  deepEqual(lines("moves: allow\nrules: [{ self_approval: true }]"), []);
});
