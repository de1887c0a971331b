import { verifySignatures } from "../apply/verify_signatures.ts";
import { giveUpWriting } from "../apply/wall.ts";
import { UsageError } from "../base/errors.ts";
import { dirname, isMarkdownName, isWithin } from "../base/paths.ts";
import { Git } from "../project/git.ts";
import { GitSource } from "../project/git_source.ts";
import type { Tree } from "../project/tree.ts";
import { type Fault, ledgerFaults } from "../review/fault.ts";
import type { AuthorsOf } from "../review/judge.ts";
import { Ledger } from "../review/ledger.ts";
import type { Policy } from "../review/policy.ts";
import type { Slip } from "../review/policy_slips.ts";
import { type LedgerLine, parseLedger, type ReviewRecord } from "../review/record.ts";
import { authorshipOf, NO_AUTHORSHIP } from "./authors.ts";
import { changesSince, type Delta } from "./changed_files.ts";
import { kindAt, ReviewFiles } from "./files.ts";
import { prepareGrammars } from "./grammars.ts";
import { loadNativeHashes } from "./native_hashes.ts";
import { withSharedKeys } from "./shared_keys.ts";
import { StorageBranch } from "./storage_branch.ts";
import { isLedgerFile, LEDGER_NAMES, ownFile, readOwnFile, readPolicy, reviewRootOf } from "./store.ts";

/** A review root, read. */
export interface Reviews {
  /** The folder or file that was asked about. */
  place: string;
  files: ReviewFiles;
  policy: Policy;
  /** What of the policy could not be checked in full. */
  slips: Slip[];
  authorsOf: AuthorsOf;
  lines: LedgerLine[];
  trusted: Set<ReviewRecord>;
  ledger: Ledger;
  /** With a base, what differs from it. */
  delta: Delta | undefined;
  faults(): Fault[];
}

export interface ReviewOptions {
  base?: string;
  /** A storage branch whose records count too. */
  branch?: string;
  remote?: string;
  /** Signatures are otherwise checked only if the policy depends on them. */
  verifiesAll?: boolean;
  /** The caller goes on to open a transaction, which gives up the write permission itself. */
  keepsWriting?: boolean;
  /** The caller wants only the ledger. */
  readsNoFiles?: boolean;
}

/** With a base, a submodule's own folder stands for its commit, which is the outer repository's to review. */
export function locate(tree: Tree, typed: string, hasBase = false): { place: string; files: ReviewFiles } {
  const place = tree.resolve(typed);
  const kind = kindAt(tree.source, place);
  if (kind === undefined) throw new UsageError(`No such file or folder: ${typed}`);
  const isOuters = hasBase && !isWithin(place, tree.cwd) && tree.folders.at(dirname(place)).gitTop !== undefined;
  const root = reviewRootOf(tree, kind === "folder" && !isOuters ? place : dirname(place));
  if (/\/\.(?:darn\/state|git)(?:\/|$)|\/\.darn$/i.test(place) || isLedgerFile(root, place)) {
    throw new UsageError(`${typed} is not reviewed: it is part of the ledger, or of the state of darn or git`);
  }
  return { place, files: new ReviewFiles(tree, root) };
}

/** A change must not be judged by a policy that it brings along, nor by an old one that it branched from. */
export function policyAt(git: Git, base: string): Policy {
  return readPolicy(new GitSource(git, git.entriesAt(git.commitOf(base))), git.top);
}

export async function openReviews(tree: Tree, typed = ".", options: ReviewOptions = {}): Promise<Reviews> {
  const { place, files } = locate(tree, typed, options.base !== undefined);
  const { root, tree: { source } } = files;
  if (source.kindOf(place) === "folder") await loadNativeHashes();
  const isOnePage = isMarkdownName(place) && source.kindOf(place) === "file";
  if (!options.readsNoFiles && !isOnePage) await prepareGrammars();
  const git = (purpose: string): Git => Git.at(root, purpose);
  const repository = options.base === undefined ? undefined : git("A comparison with a base");
  const delta = repository && await changesSince(files, repository, repository.mergeBase(options.base!), place);
  const written = repository === undefined ? readPolicy(source, root) : policyAt(repository, options.base!);
  const { policy, slips } = await withSharedKeys(written);
  const authorship = repository ? authorshipOf(repository, options.base!, delta!.pairs, policy) : NO_AUTHORSHIP;
  const path = ownFile(root, LEDGER_NAMES.current);
  const ledgers = [{ path, ...parseLedger(readOwnFile(source, path) ?? "") }];
  if (options.branch !== undefined) {
    const branch = new StorageBranch(git("--branch"), options.branch, options.remote);
    const { commit, current } = branch.fetch();
    if (commit === undefined) {
      throw new UsageError(`There is no storage branch ${branch.name}`, "darn review sync makes it");
    }
    ledgers.push({ path: `${branch.name}:${LEDGER_NAMES.current}`, ...parseLedger(current) });
  }
  // A change must not get rid of a rejection by deleting its line.
  const present = new Set(ledgers[0]!.lines.map(({ text }) => text));
  const inBase = parseLedger(delta?.ledger.split(/\r?\n/).filter((text) => !present.has(text)).join("\n") ?? "").lines;
  const lines = [
    ...new Map([...inBase, ...ledgers.flatMap(({ lines }) => lines)].map((line) => [line.text, line])).values(),
  ];
  const records = lines.map(({ record }) => record);
  const needsSignatures = options.verifiesAll || policy.rejectionBlocks || policy.rules.some(({ signed }) => signed);
  const trusted = needsSignatures ? await verifySignatures(records, policy) : new Set<ReviewRecord>();
  if (!options.keepsWriting) giveUpWriting();
  const faults = (): Fault[] => [
    ...ledgers.flatMap(({ path, bad }) => ledgerFaults(path, bad)),
    ...Array.from(files.failures, ([path, cause]) => ({ path, line: 1, message: `Cannot read it: ${cause}` })),
  ];
  const { authorsOf } = authorship;
  const ledger = new Ledger(records, policy, trusted, authorsOf);
  return {
    place,
    files,
    policy,
    slips: [...slips, ...authorship.slips],
    authorsOf,
    lines,
    trusted,
    ledger,
    delta,
    faults,
  };
}
