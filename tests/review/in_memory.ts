// A change under review, without files or git.
import { prepareGrammars } from "../../lib/ledger/grammars.ts";
import { buildContentTree, cutLike } from "../../lib/review/build_tree.ts";
import { compareFiles } from "../../lib/review/delta.ts";
import { judgeChange } from "../../lib/review/judge_change.ts";
import { Ledger } from "../../lib/review/ledger.ts";
import { parsePolicy } from "../../lib/review/policy.ts";
import { subjectOf, targetOfChange } from "../../lib/review/verdict.ts";

await prepareGrammars();

export const policyOf = (text = "") => parsePolicy(`version: 1\n${text}\n`, "policy");

/** A ledger, with ways to give verdicts as today's darn does and as hash version 1 did. */
export function reviewing(policyText) {
  const policy = policyOf(policyText);
  const ledger = new Ledger([], policy);
  let clock = Date.UTC(2026, 0);
  const add = (subject, verdict) =>
    ledger.add({ time: new Date(clock++).toISOString(), reviewer: "ana@example.org", verdict, ...subject });
  const nodeAt = (file, line) => line ? file.blocks.find((block) => block.line === line) : file.root;
  const compare = (before, after) => {
    const treeIn = (files, path) => path in files ? buildContentTree(path, files[path]) : undefined;
    const paths = [...new Set([before, after].flatMap(Object.keys))].filter((path) => before[path] !== after[path]);
    const pairs = paths.map((path) => [treeIn(before, path), treeIn(after, path)]);
    return compareFiles(pairs.map(([before, after]) => ({ before: before && cutLike(before, after), after })), policy);
  };
  return {
    ledger,
    compare,
    /** On the whole file, or on the block that starts at `line`. */
    judge(path, text, line, verdict = "approved") {
      const file = buildContentTree(path, text);
      add(subjectOf({ file, node: nodeAt(file, line) }, false, policy), verdict);
    },
    judgeInFirstVersion(path, text, line, verdict = "approved") {
      const file = buildContentTree(path, text, 1);
      add({ ...subjectOf({ file, node: nodeAt(file, line) }, false), hash_version: undefined }, verdict);
    },
    judgeChanges(before, after) {
      for (const change of compare(before, after).changes) add(targetOfChange(change).subject, "approved");
    },
    statuses(path, text) {
      const file = buildContentTree(path, text);
      return file.blocks.map((block) => ledger.judgeBlock(file, block).status);
    },
    open: (before, after) =>
      compare(before, after).changes.filter((change) => judgeChange(change, ledger).status !== "approved")
        .map(({ change, block }) => `${change} ${block.label}`),
  };
}
