import { equal } from "node:assert/strict";
import { withTree } from "../cli.ts";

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

export const RULES = "# Do\n\nTest it.\n\nBe kind.\n\n# Never\n\nShout.\n\nGuess.\n";
export const SWAPPED = "# Do\n\nTest it.\n\nShout.\n\n# Never\n\nBe kind.\n\nGuess.\n";
export const STRICT = { [POLICY]: "version: 1\nmoves: review\n" };

/** Runs `work` on a repository that has `before` committed and `after` written over it. */
export const withChange = (before, after, work) =>
  withTree(before, async (tree) => {
    await tree.git(["init"]);
    await commitAll(tree);
    tree.write(after);
    await work(tree);
  });

/** How many changes `withEveryChange` makes. */
export const EVERY_CHANGE = 11;

/** A change of each kind, under a policy that reviews moves. */
export const withEveryChange = (work) =>
  withChange({
    ...STRICT,
    ".github/ci.yml": "on: push\n",
    "a.md": RULES,
    "cut.md": "Kept.\n\nCut.\n",
    "gone.md": "Gone.\n",
    "logo.png": new Uint8Array([0, 1]),
    "old.md": "Renamed.\n",
    "order.md": "One.\n\nTwo.\n",
    "run.sh": "true\n",
  }, {
    ".github/ci.yml": "on: pull_request\n",
    ".nojekyll": "",
    "a.md": SWAPPED,
    "cut.md": "Kept.\n",
    "logo.png": new Uint8Array([0, 2]),
    "order.md": "Two.\n\nOne.\n\nOne.\n",
  }, async (tree) => {
    Deno.removeSync(tree.path("gone.md"));
    Deno.renameSync(tree.path("old.md"), tree.path("renamed.md"));
    Deno.chmodSync(tree.path("run.sh"), 0o755);
    await work(tree);
  });
