import { remember } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { ancestry, dirname, join, relative } from "../base/paths.ts";
import { type Decoded } from "../document/decode.ts";
import { decodeAnyUnicode } from "../document/decode_input.ts";
import { fingerprintOf } from "../change/proposals/proposal.ts";
import type { FixSummary } from "../lint/fix.ts";
import { Ledger } from "../review/ledger.ts";
import { NO_POLICY, parsePolicy, type Policy } from "../review/policy.ts";
import { parseLedger } from "../review/record.ts";
import { readOptionalText } from "../project/read_text.ts";
import type { Source } from "../project/source.ts";
import type { Tree } from "../project/tree.ts";

export const LEDGER_NAMES = { current: "reviews.jsonl", archive: "reviews.archive.jsonl" } as const;
export const POLICY_NAME = "review-policy.yaml";
/** What darn writes in `.darn/.gitattributes`. */
export const UNION_MERGE = `${LEDGER_NAMES.current} merge=union\n${LEDGER_NAMES.archive} merge=union\n`;

export function ownFile(root: string, name: string): string {
  return join(root, `.darn/${name}`);
}

export function isLedgerFile(root: string, path: string): boolean {
  return Object.values(LEDGER_NAMES).some((name) => path === ownFile(root, name));
}

/**
 * The folder whose `.darn/` holds the ledger and the policy. In a repository it is always the top, so that a change
 * cannot escape the policy by bringing a ledger or a root of its own.
 */
export function reviewRootOf(tree: Tree, folder: string, lookedAt = new Map<string, boolean>()): string {
  const { gitTop, markedRoot } = tree.folders.at(folder);
  const hasLedger = (root: string): boolean =>
    remember(lookedAt, root, () => tree.source.kindOf(ownFile(root, LEDGER_NAMES.current)) !== undefined);
  return gitTop ?? [...ancestry(folder)].find(hasLedger) ?? markedRoot ?? tree.folders.rootOf(folder, folder);
}

/** Null if there is no such file. */
export function readOwnFile(source: Source, path: string): string | null {
  const read = readOptionalText(source, path, undefined, LIMITS.reportBytes);
  return read === undefined ? null : textOf(read, path);
}

function textOf({ text, problem }: Decoded, path: string): string {
  if (problem === undefined) return text;
  throw new UsageError(`${path}: ${problem.message}`, problem.help);
}

export function readPolicy(source: Source, root: string): Policy {
  const path = ownFile(root, POLICY_NAME);
  const read = readOptionalText(source, path, decodeAnyUnicode);
  return read === undefined ? NO_POLICY : parsePolicy(textOf(read, path), path);
}

/** Proposals as the ledger knows them: by a fingerprint of their content, with paths from the review root. */
export class ProposalNames {
  /** The lines of a ledger that could not be read. Any of them may be a rejection. */
  readonly warnings: string[] = [];
  readonly #tree: Tree;
  readonly #roots = new Map<string, string>();
  readonly #hasLedger = new Map<string, boolean>();
  readonly #ledgers = new Map<string, Ledger>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  rootOf(path: string): string {
    return remember(this.#roots, dirname(path), () => reviewRootOf(this.#tree, dirname(path), this.#hasLedger));
  }

  fingerprintOf(change: FixSummary, paths: readonly string[]): string {
    return fingerprintOf(change, paths.map((path) => relative(this.rootOf(path), path)));
  }

  /** Why a proposal must not be made: someone rejected it for one of its files. That needs no signature. */
  rejectionOf(change: FixSummary, paths: readonly string[]): string | undefined {
    for (const path of paths) {
      const ledger = this.#ledgerOf(this.rootOf(path));
      if (ledger.latestTime === "") continue;
      const { status, reason } = ledger.judgeNamed([this.fingerprintOf(change, [path])], "");
      if (status === "rejected") return `the proposal was rejected ${reason}`;
    }
    return undefined;
  }

  #ledgerOf(root: string): Ledger {
    const { source } = this.#tree;
    return remember(this.#ledgers, root, () => {
      const path = ownFile(root, LEDGER_NAMES.current);
      const { lines, bad } = parseLedger(readOwnFile(source, path) ?? "");
      for (const { number, reason } of bad) {
        this.warnings.push(`${path}:${number}: Cannot read this line, which may reject a proposal: ${reason}`);
      }
      const records = lines.map(({ record }) => record).filter(({ target_kind }) => target_kind === "proposal");
      return new Ledger(records, records.length === 0 ? NO_POLICY : { ...readPolicy(source, root), rules: [] });
    });
  }
}
