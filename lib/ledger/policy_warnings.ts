import { RunError, UsageError } from "../base/errors.ts";
import { relative } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import { Git } from "../project/git.ts";
import type { Fault } from "../review/fault.ts";
import { type AuthorsOf, Judge } from "../review/judge.ts";
import { admits, describeRule, type Policy, rulesFor } from "../review/policy.ts";
import { idlePaths, impossibleRules, type Slip } from "../review/policy_slips.ts";
import { ReviewFiles } from "./files.ts";
import type { Reviews } from "./reviews.ts";
import { isLedgerFile, ownFile, POLICY_NAME } from "./store.ts";

export function inPolicy(root: string, slips: readonly Slip[]): Fault[] {
  return slips.map((slip) => ({ path: ownFile(root, POLICY_NAME), ...slip }));
}

/** What the policy asks for in vain, in the whole review root. */
export function policyWarnings(reviews: Reviews): Fault[] {
  return inPolicy(reviews.files.root, [...idlePathsIn(reviews), ...impossibleRules(reviews.policy), ...reviews.slips]);
}

/** A warning for each rule that an approval of `paths` by `reviewer` does nothing for. */
export function uncountedApprovals(
  policy: Policy,
  reviewer: string,
  paths: readonly string[],
  authorsOf: AuthorsOf,
): Slip[] {
  const [judge, address] = [new Judge(policy, new Set(), authorsOf), reviewer.toLowerCase()];
  return policy.rules.flatMap((rule) => {
    const isAdmitted = admits(rule, address);
    const refused = [...new Set(paths)].filter((path) =>
      (!isAdmitted || judge.isBarred(address, rule, path)) && rulesFor(policy, path).includes(rule)
    );
    if (refused.length === 0) return [];
    const why = isAdmitted ? `${reviewer} is an author of the change` : `it needs ${describeRule(rule)}`;
    const message = `The approval of ${listed(refused, "and", 3)} does not count for this rule: ${why}`;
    return [{ line: rule.line, message }];
  });
}

function idlePathsIn({ policy, place, files: { tree, root }, delta }: Reviews): Slip[] {
  if (policy.rules.every(({ paths }) => paths === undefined)) return [];
  // A listing of its own, because an unreadable folder outside the place that was asked about must fail no check.
  const listing = new ReviewFiles(tree, root);
  // A dot-folder is under review when it is named.
  const places = /(?:^|\/)\./.test(relative(root, place)) ? [root, place] : [root];
  const present = places.flatMap((folder) => listing.pathsIn(folder)).map((path) => relative(root, path));
  // A rule is at work on a changed file that a walk passes over, and on the change that deletes its last file.
  const files = [...present, ...delta?.pairs.map(({ before, after }) => (after ?? before)!.path) ?? []];
  const idle = idlePaths(policy, files);
  if (idle.length === 0 || tree.folders.at(root).gitTop === undefined) return idle;
  return idlePaths(policy, [...files, ...trackedIn(root)]);
}

/** `--base` covers each of them as soon as it changes. There are none where git does not work, as `--base` does not. */
function trackedIn(root: string): string[] {
  try {
    const git = Git.at(root, "The policy");
    return git.indexEntries().flatMap(({ path }) => isLedgerFile(git.top, path) ? [] : relative(git.top, path));
  } catch (error) {
    if (error instanceof RunError || error instanceof UsageError) return [];
    throw error;
  }
}
