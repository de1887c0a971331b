import { remember } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { LineIndex } from "../base/lines.ts";
import { count, quoted } from "../base/words.ts";
import { emptyMapping } from "../document/node.ts";
import { readYaml } from "../document/yaml/reader.ts";
import { Declarations } from "../schema/declarations.ts";
import { type Glob, matchesAnyComponent } from "../schema/glob.ts";
import type { StemFinding } from "../schema/health.ts";

export interface PolicyRule {
  /** Undefined means every file. */
  paths: Glob[] | undefined;
  /** Where the policy file has it. */
  line: number;
  approvals: number;
  signed: boolean;
  domain: string | undefined;
  /** Undefined leaves it to the top of the policy. */
  reviewsMoves: boolean | undefined;
}

export interface Policy {
  rejectionBlocks: boolean;
  reviewsMoves: boolean;
  /** The public keys of each reviewer, by lower-case address. No other key is trusted. */
  keys: Map<string, string[]>;
  rules: PolicyRule[];
}

export const NO_POLICY: Policy = { rejectionBlocks: false, reviewsMoves: false, keys: new Map(), rules: [] };

export const KEY_FORMS = {
  ssh: /^(?:ssh-|ecdsa-|sk-)[\w@.-]+ [A-Za-z0-9+/=]+(?: [^\n]*)?$/,
  armoured: /^-----BEGIN PGP PUBLIC KEY BLOCK-----/,
  fingerprint: /^(?:[0-9A-F]{40}|[0-9A-F]{64})$/i,
} as const;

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
  const rules = declared.children("rules").map((rule): PolicyRule => {
    rule.reportUnknownKeys(["path", "approvals", "signed", "domain", "moves"]);
    const domain = rule.text("domain")?.toLowerCase().replace(/^@/, "");
    const approvals = rule.count("approvals") ?? 1;
    if (approvals === 0) rule.report("approvals", "approvals must be at least 1: a rule cannot exempt a file");
    return {
      paths: rule.globs("path"),
      line: lines.lineOf(rule.originOf("path").start),
      approvals,
      signed: rule.boolean("signed") ?? false,
      domain,
      reviewsMoves: readMoves(rule),
    };
  });
  const rejectionBlocks = declared.boolean("rejection_blocks") ?? false;
  const policy = { rejectionBlocks, reviewsMoves: readMoves(declared) ?? false, keys, rules };
  const fault = problem ?? findings[0];
  if (fault === undefined) return policy;
  throw new UsageError(
    `${path}:${lines.lineOf(fault.start)}: ${fault.message.replace(", and is ignored", "")}`,
    fault.help,
  );
}

function readMoves(declared: Declarations): boolean | undefined {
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

const DOT_FOLDERS = "A dot-folder is reviewed only when it is named or holds a .stem";

/** The rules' paths that match none of `files`. Most are slips, which leave unguarded what they were to guard. */
export function idlePaths({ rules }: Policy, files: readonly string[]): { line: number; message: string }[] {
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

export function describeRule({ approvals, signed, domain }: PolicyRule): string {
  return count(approvals, signed ? "signed approval" : "approval") + (domain === undefined ? "" : ` from ${domain}`);
}
