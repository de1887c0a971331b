import { relative } from "../base/paths.ts";
import type { Fault } from "../review/fault.ts";
import { idlePaths } from "../review/policy.ts";
import { ReviewFiles } from "./files.ts";
import type { Reviews } from "./reviews.ts";
import { ownFile, POLICY_NAME } from "./store.ts";

/** A warning for each path in the policy that matches no file in the whole review root. */
export function policyWarnings({ policy, place, files: { tree, root }, delta }: Reviews): Fault[] {
  if (policy.rules.every(({ paths }) => paths === undefined)) return [];
  // A listing of its own, because an unreadable folder outside the place that was asked about must fail no check.
  const listing = new ReviewFiles(tree, root);
  // A dot-folder is under review when it is named.
  const places = /(?:^|\/)\./.test(relative(root, place)) ? [root, place] : [root];
  const present = places.flatMap((folder) => listing.pathsIn(folder)).map((path) => relative(root, path));
  // A rule is at work on a changed file that a walk passes over, and on the change that deletes its last file.
  const former = delta?.pairs.map(({ before, after }) => (after ?? before)!.path) ?? [];
  const path = ownFile(root, POLICY_NAME);
  return idlePaths(policy, [...present, ...former]).map((warning) => ({ path, ...warning }));
}
