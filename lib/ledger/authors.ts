// Who made the change to each file, for `self_approval: false`.
import { groupBy, remember } from "../base/collections.ts";
import { Groups } from "../base/groups.ts";
import { relative } from "../base/paths.ts";
import { listed } from "../base/words.ts";
import type { Git } from "../project/git.ts";
import { type Commit, commitsSince, mergedRenames, type Touch, touchesSince } from "../project/git_history.ts";
import { type AuthorsOf, NO_AUTHORS } from "../review/judge.ts";
import type { FilePair } from "../review/matching.ts";
import { type Policy, type PolicyRule, rulesFor } from "../review/policy.ts";
import type { Slip } from "../review/policy_slips.ts";
import { gitSetting } from "./signing.ts";

export interface Authorship {
  authorsOf: AuthorsOf;
  slips: Slip[];
}

export const NO_AUTHORSHIP: Authorship = { authorsOf: NO_AUTHORS, slips: [] };

/** The authors of `pairs`, which differ from the merge base with `ref`. git is asked only if the policy has a use for them. */
export function authorshipOf(git: Git, ref: string, pairs: readonly FilePair[], policy: Policy): Authorship {
  const ruleFor = (path: string): PolicyRule | undefined =>
    rulesFor(policy, path).find(({ allowsSelfApproval }) => !allowsSelfApproval);
  const guarded = pairs.map(({ before, after }) => (after ?? before)!.path).filter(ruleFor);
  if (guarded.length === 0) return NO_AUTHORSHIP;
  const base = git.mergeBase(ref);
  const commits = commitsSince(git, base);
  const edits = touchesSince(git, "HEAD");
  const untracked = new Set(git.untrackedPaths().map((path) => relative(git.top, path)));
  const files = namesOfOneFile([
    ...commits.flatMap(({ touches }) => touches),
    ...edits,
    ...mergedRenames(git, base),
    ...touchesSince(git, base),
  ]);
  // git sees no rename to a file that it does not track, so any of those may be any file that is missing.
  const missing = edits.flatMap(({ status, paths }) => status === "D" ? paths : []);
  const arrived = guarded.filter((path) => untracked.has(path));
  if (missing.length > 0 && arrived.length > 0) {
    for (const path of [...missing, ...arrived]) files.join(path, missing[0]!);
  }

  const aliases = aliasesIn(git.tryRun("cat-file", "blob", `${git.commitOf(ref)}:.mailmap`).text);
  const authors = new Map<string, Set<string>>();
  const credit = (paths: readonly string[], addresses: readonly string[]): void => {
    const all = addresses.map((address) => address.toLowerCase()).flatMap((address) => [address, ...aliases(address)]);
    for (const path of paths) {
      for (const address of all) remember(authors, files.leaderOf(path), () => new Set()).add(address);
    }
  };
  for (const commit of commits) credit(commit.touches.flatMap(({ paths }) => paths), authorsOfCommit(commit));
  const uncommitted = new Set([...edits.flatMap(({ paths }) => paths), ...untracked]);
  const user = gitSetting(git.top, "user.email");
  if (user !== undefined) credit([...uncommitted], [user]);
  const unknown = user === undefined ? guarded.filter((path) => uncommitted.has(path)) : [];
  return {
    authorsOf: (path) => [...authors.get(files.leaderOf(path)) ?? []],
    slips: unknown.slice(0, 1).map((path) => ({
      line: ruleFor(path)!.line,
      message: `git has no user.email, so the author of the uncommitted edits to ${
        listed(unknown, "and", 3)
      } is not known`,
    })),
  };
}

/** Both names have the same authors, since what is taken out under the new name is a removal under the old one. */
function namesOfOneFile(touches: readonly Touch[]): Groups {
  const files = new Groups();
  const deleted = new Set(touches.flatMap(({ status, paths }) => status === "D" ? paths : []));
  const formerHomes = new Map(
    touches.flatMap(({ paths: [path], blobs }) => deleted.has(path!) ? blobs.map((id) => [id, path!] as const) : []),
  );
  for (const { status, paths, blobs } of touches) {
    // A rename may also be a copy in one commit, and a deletion in another.
    const former = status === "A" ? formerHomes.get(blobs[0] ?? "") : paths[1];
    if (former !== undefined) files.join(paths[0]!, former);
  }
  return files;
}

/** A squashed message has trailers in its middle too. */
function authorsOfCommit({ author, message }: Commit): string[] {
  const trailers = message.match(/^[ \t]*co-authored-by[ \t]*:.*(?:\r?\n[ \t]+\S.*)*/gim) ?? [];
  return [author, ...trailers.join(" ").split(/[\s<>,:]+/).filter((word) => word.includes("@"))];
}

/** The other addresses that a `.mailmap` gives one. git would also read that of the work tree, which the change may bring. */
function aliasesIn(mailmap: string): (address: string) => string[] {
  const entries = mailmap.toLowerCase().split("\n").flatMap((line) => {
    const [, proper, other] = /^[^#<]*<([^>]+)>[^#<]*<([^>]+)>/.exec(line) ?? [];
    return proper === undefined ? [] : [{ proper, other: other! }];
  });
  const [byProper, byOther] = [groupBy(entries, ({ proper }) => proper), groupBy(entries, ({ other }) => other)];
  return (address) =>
    [address, ...byOther.get(address)?.map(({ proper }) => proper) ?? []]
      .flatMap((proper) => [proper, ...byProper.get(proper)?.map(({ other }) => other) ?? []]);
}
