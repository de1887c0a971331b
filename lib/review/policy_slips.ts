// What a sound policy asks for in vain.
import { count, quoted } from "../base/words.ts";
import { matchesAnyComponent } from "../schema/glob.ts";
import type { Fault } from "./fault.ts";
import { admits, describeRule, type Policy } from "./policy.ts";

export type Slip = Omit<Fault, "path">;

const DOT_FOLDERS = "A dot-folder is reviewed when git tracks its files, when it is named, or when it holds a .stem";

/** The rules' paths that match none of `files`. Most are slips, which leave unguarded what they were to guard. */
export function idlePaths({ rules }: Policy, files: readonly string[]): Slip[] {
  return rules.flatMap((rule) => {
    const { paths, line } = rule;
    if (paths?.length === 0) return [{ line, message: "This rule's list of paths is empty, so it matches no file" }];
    return (paths ?? []).filter((glob) => !files.some((file) => matchesAnyComponent([glob], file))).map((glob) => ({
      line,
      message: `The path ${quoted(glob.pattern)} matches no file under review, so it never asks for ${
        describeRule(rule)
      }${/(?:^|\/)\.\w[^/]*\//.test(glob.pattern) ? `. ${DOT_FOLDERS}` : ""}`,
    }));
  });
}

/** The rules that ask for more approvals than there are people who may give them. */
export function impossibleRules({ rules, keys, people }: Policy): Slip[] {
  return rules.flatMap((rule) => {
    const addresses = (rule.reviewers ?? (rule.signed ? [...keys.keys()] : undefined))
      ?.filter((address) => admits(rule, address) && (!rule.signed || keys.get(address)?.length));
    const { size } = new Set(addresses?.map((address) => people.leaderOf(address)));
    if (addresses === undefined || size >= rule.approvals) return [];
    const who = size === 0 ? "nobody" : `only ${count(size, "reviewer")}`;
    const message = `This rule can never be met: it needs ${describeRule(rule)}, and ${who}${
      rule.signed ? " with a key in the policy" : ""
    } may approve${size < addresses.length ? ". Addresses that share a key count once" : ""}`;
    return [{ line: rule.line, message }];
  });
}

const WITHOUT_BASE = {
  self_approval: "self_approval: false is not checked without --base, since there is no change and so no author",
  moves: "moves: review is not checked without --base, since there is nothing to compare with",
} as const;

/** Each setting is named once, at its first line. */
export function uncheckedWithoutBase({ needingBase }: Policy): Slip[] {
  return needingBase.toSorted((a, b) => a.line - b.line)
    .filter(({ setting }, at, all) => all.findIndex((other) => other.setting === setting) === at)
    .map(({ setting, line }) => ({ line, message: WITHOUT_BASE[setting] }));
}
