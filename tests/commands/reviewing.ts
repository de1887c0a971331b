import { equal } from "node:assert/strict";

export const LEDGER = ".darn/reviews.jsonl";
export const POLICY = ".darn/review-policy.yaml";

/** Runs `darn review`, which must succeed. */
export async function review(tree, args, options) {
  const result = await tree.darn(["review", ...args], options);
  equal(result.code, 0, result.stdout + result.stderr);
  return result;
}

/** What `check` finds open, as `path:line status: reason`. Its exit status must agree. */
export async function openBlocks(tree, args = [], options = {}) {
  const { code, json, stderr } = await tree.darn(["review", "check", "-o", "json", ...args], options);
  equal(code, json.blocks.length === 0 ? 0 : 1, stderr);
  return json.blocks.map(({ path, line, status, reason }) => `${path}:${line} ${status}${reason ? `: ${reason}` : ""}`);
}

export const recordsIn = (text) => text.split("\n").filter(Boolean).map((line) => JSON.parse(line));

export async function commitAll(tree, options) {
  await tree.git(["add", "-A"], options);
  await tree.git(["commit", "-qm", "Change"], options);
}
