import { remember } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { Groups } from "../base/groups.ts";
import { LineIndex } from "../base/lines.ts";
import { count, listed, quoted } from "../base/words.ts";
import { emptyMapping } from "../document/node.ts";
import { readYaml } from "../document/yaml/reader.ts";
import { Declarations } from "../schema/declarations.ts";
import { type Glob, matchesAnyComponent } from "../schema/glob.ts";
import type { StemFinding } from "../schema/health.ts";
import { ADDRESS, KEY_FORMS, peopleOf } from "./people.ts";

export interface PolicyRule {
  /** Undefined means every file. */
  paths: Glob[] | undefined;
  /** Where the policy file has it. */
  line: number;
  approvals: number;
  signed: boolean;
  domain: string | undefined;
  /** In lower case. Undefined means anyone. */
  reviewers: string[] | undefined;
  allowsSelfApproval: boolean;
  /** Undefined leaves it to the top of the policy. */
  reviewsMoves: boolean | undefined;
}

export interface Policy {
  rejectionBlocks: boolean;
  reviewsMoves: boolean;
  /** The public keys of each reviewer, by lower-case address. No other key is trusted. */
  keys: Map<string, string[]>;
  /** The addresses that share a key. */
  people: Groups;
  rules: PolicyRule[];
  /** The settings that do nothing without a base. */
  needingBase: { setting: "self_approval" | "moves"; line: number }[];
}

export const NO_POLICY: Policy = {
  rejectionBlocks: false,
  reviewsMoves: false,
  keys: new Map(),
  people: new Groups(),
  rules: [],
  needingBase: [],
};

/** Any fault is fatal, even an unknown key: a policy that is half read would let through what it means to stop. */
export function parsePolicy(text: string, path: string): Policy {
  const findings: StemFinding[] = [];
  const { root, problem } = readYaml(text);
  const declared = new Declarations(root ?? emptyMapping(), { path, start: 0, end: 0 }, findings, "schema-valid");
  if (declared.text("version") !== "1") declared.report("version", "The policy must have version: 1");
  declared.reportUnknownKeys(["version", "rejection_blocks", "moves", "keys", "rules"]);
  const lines = new LineIndex(text);
  const identities = declared.child("keys");
  const keys = new Map<string, string[]>();
  for (const identity of identities?.pairs.keys() ?? []) {
    const own = (identities!.texts(identity) ?? []).map((key) => key.trim());
    if (!own.every((key) => Object.values(KEY_FORMS).some((form) => form.test(key)))) {
      identities!.report(
        identity,
        "A key is an SSH public key, an armoured OpenPGP public key, or a full OpenPGP fingerprint",
      );
    }
    remember(keys, identity.toLowerCase(), () => []).push(...own);
  }
  const needingBase: Policy["needingBase"] = [];
  const readMoves = (from: Declarations): boolean | undefined => {
    const reviews = movesIn(from);
    if (reviews) needingBase.push({ setting: "moves", line: lines.lineOf(from.originOf("moves").start) });
    return reviews;
  };
  const rules = declared.children("rules").map((rule): PolicyRule => {
    rule.reportUnknownKeys(["path", "approvals", "signed", "domain", "reviewers", "self_approval", "moves"]);
    const domain = rule.text("domain")?.toLowerCase().replace(/^@/, "");
    const written = rule.node("approvals");
    const exempts = written?.type === "integer" && Number(written.value) === 0;
    if (exempts) rule.report("approvals", "approvals must be at least 1: a rule cannot exempt a file");
    const approvals = exempts ? 1 : rule.count("approvals", 1) ?? 1;
    const allowsSelfApproval = rule.boolean("self_approval") ?? true;
    if (!allowsSelfApproval) {
      needingBase.push({ setting: "self_approval", line: lines.lineOf(rule.originOf("self_approval").start) });
    }
    return {
      paths: rule.globs("path"),
      line: lines.lineOf(rule.originOf("path").start),
      approvals,
      signed: rule.boolean("signed") ?? false,
      domain,
      reviewers: reviewersIn(rule),
      allowsSelfApproval,
      reviewsMoves: readMoves(rule),
    };
  });
  const rejectionBlocks = declared.boolean("rejection_blocks") ?? false;
  const reviewsMoves = readMoves(declared) ?? false;
  const policy = { rejectionBlocks, reviewsMoves, keys, people: peopleOf(keys), rules, needingBase };
  const fault = problem ?? findings[0];
  if (fault === undefined) return policy;
  throw new UsageError(
    `${path}:${lines.lineOf(fault.start)}: ${fault.message.replace(", and is ignored", "")}`,
    fault.help,
  );
}

function reviewersIn(rule: Declarations): string[] | undefined {
  if (!rule.pairs.has("reviewers")) return undefined;
  const reviewers = rule.texts("reviewers") ?? [];
  const wrong = reviewers.find((address) => !ADDRESS.test(address) || /[<>,;*]/.test(address));
  if (wrong !== undefined) {
    rule.report("reviewers", `A reviewer is one email address, not ${quoted(wrong)}`, "Write several as a list");
  } else if (reviewers.length === 0) {
    rule.report(
      "reviewers",
      "reviewers names nobody, so the rule can never be met",
      "Leave it out to let anyone approve",
    );
  }
  return [...new Set(reviewers.map((address) => address.toLowerCase()))];
}

function movesIn(declared: Declarations): boolean | undefined {
  const moves = declared.text("moves");
  if (moves === undefined) return undefined;
  if (moves !== "review" && moves !== "allow") {
    declared.report("moves", `moves is review or allow, not ${quoted(moves)}`);
  }
  return moves === "review";
}

/** A rule goes before the top of the policy, and of two rules the stricter counts. */
export function reviewsMoves(policy: Policy, path: string): boolean {
  const settings = rulesFor(policy, path).flatMap((rule) => rule.reviewsMoves ?? []);
  return settings.length === 0 ? policy.reviewsMoves : settings.includes(true);
}

export function rulesFor({ rules }: Policy, path: string): PolicyRule[] {
  return rules.filter(({ paths }) => paths === undefined || matchesAnyComponent(paths, path));
}

/** Whether the rule's `reviewers` and `domain` let this lower-case address count. */
export function admits({ reviewers, domain }: PolicyRule, address: string): boolean {
  return (reviewers?.includes(address) ?? true) && (domain === undefined || address.endsWith(`@${domain}`));
}

/** Whether a verdict can depend on two addresses being one person. */
export function countsPeople({ rules }: Policy): boolean {
  return rules.some(({ approvals, allowsSelfApproval }) => approvals > 1 || !allowsSelfApproval);
}

export function describeRule({ approvals, signed, reviewers, domain }: PolicyRule): string {
  const from = [reviewers && listed(reviewers, "or"), domain].filter((part) => part !== undefined).join(", if at ");
  return count(approvals, signed ? "signed approval" : "approval") + (from === "" ? "" : ` from ${from}`);
}
