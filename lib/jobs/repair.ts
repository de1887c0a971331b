import { type Host, transact, type Transaction, type TransactionOptions } from "../apply/transact.ts";
import { remember } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import { dirname, relative } from "../base/paths.ts";
import { ApplyOutcome } from "../change/apply_outcome.ts";
import { CHAIN_TOO_LONG, ChangeSet } from "../change/change_set.ts";
import { addProposal, errorsAfterProposals } from "../change/proposals/compose.ts";
import { isPlaceholder, isSyntaxRepair } from "../change/proposals/proposal.ts";
import { missingRoot, type Report } from "../change/report.ts";
import { ProposalNames, reviewRootOf } from "../ledger/store.ts";
import { isFoundAsRecord } from "../project/dot_folders.ts";
import { compileSchemas } from "../project/json_schemas.ts";
import type { Project } from "../project/project.ts";
import type { Target } from "../project/selection.ts";
import type { Tree } from "../project/tree.ts";
import type { Ledger } from "../review/ledger.ts";
import { worstOf } from "../review/standing.ts";
import type { Listener } from "./obstacles.ts";
import { type ContainedProposal, containProposals, rootFor } from "./repair_targets.ts";

export interface RepairOptions extends TransactionOptions {
  unsafeFixes: boolean;
  fillMissing: boolean;
  allowRemainingErrors: boolean;
  /** Just the proposals that the ledger of their review root approves are applied, unsafe ones included. */
  approvedOnly: boolean;
}

export interface RepairResult {
  outcome: ApplyOutcome;
  /** A proposal was for a file whose schema cannot be used. */
  isUnusable: boolean;
}

/** Applies the proposals of a report, and accounts for each. */
export async function applyProposals(
  host: Host,
  listener: Listener,
  report: Report,
  options: RepairOptions,
): Promise<RepairResult> {
  const { root } = report;
  const inputs = report.list("proposals");
  const accept = (tree: Tree, outcome: ApplyOutcome): ContainedProposal[] => {
    if (tree.source.kindOf(root) === "folder") return containProposals(tree, inputs, outcome);
    outcome.errors.push(missingRoot(root));
    return [];
  };
  const approvals = new Map<string, Ledger>();
  if (options.approvedOnly) {
    const { tree } = host.openProject();
    for (const path of accept(tree, new ApplyOutcome(root, true)).flatMap(({ files }) => files)) {
      const reviewRoot = reviewRootOf(tree, dirname(path));
      if (!approvals.has(reviewRoot)) approvals.set(reviewRoot, await readApprovals(tree, reviewRoot, listener));
    }
  }
  return await transact(host, options, ({ tree }) => {
    const outcome = new ApplyOutcome(root, Boolean(options.dryRun || options.diff));
    const accepted = accept(tree, outcome);
    return {
      outcome,
      accepted,
      roots: accepted.flatMap(({ files }) => files.map((path) => rootFor(tree, path, root))),
    };
  }, async (transaction, { outcome, accepted }) => {
    const names = new ProposalNames(transaction.project.tree);
    const wanted = accepted.filter((proposal) => {
      const reason = names.rejectionOf(proposal.summary, proposal.files) ??
        (options.approvedOnly ? whyNotApproved(proposal, names, approvals) : whyWithheld(proposal, options));
      if (reason !== undefined) {
        for (const path of proposal.paths) outcome.skipped.push(`${nameOf(proposal, path)}: ${reason}`);
      }
      return reason === undefined;
    });
    listener.remarks("warning", names.warnings);
    const changes = new ChangeSet(transaction.project);
    const files = await compose(transaction.project, changes, wanted, outcome);
    const isUnusable = [...files.keys()].some((path) => changes.get(path)!.original!.schema?.usable === false);
    await writeValid(transaction, changes, files, outcome, options.allowRemainingErrors);
    return { outcome, isUnusable };
  });
}

/** A line that cannot be read may be a rejection, so then no approval is relied on. */
async function readApprovals(tree: Tree, root: string, listener: Listener): Promise<Ledger> {
  const { openReviews } = await import("../ledger/reviews.ts");
  const { ledger, faults } = await openReviews(tree, root, { keepsWriting: true, readsNoFiles: true });
  listener.faults(faults());
  if (faults().length > 0) throw new UsageError("--approved-only needs a ledger that can be read");
  return ledger;
}

function nameOf({ summary: { type, field, heading } }: ContainedProposal, path: string): string {
  return `${[type, field || heading].filter(Boolean).join(" ")} in ${path}`;
}

function whyWithheld({ summary, isUnsafe }: ContainedProposal, options: RepairOptions): string | undefined {
  if (isPlaceholder(summary)) {
    return options.fillMissing
      ? undefined
      : `its value is engine-chosen (${summary.value_source}); --fill-missing applies it`;
  }
  return isUnsafe && !options.unsafeFixes ? "it is unsafe; --unsafe-fixes applies it" : undefined;
}

function whyNotApproved(
  { summary, files }: ContainedProposal,
  names: ProposalNames,
  ledgers: ReadonlyMap<string, Ledger>,
): string | undefined {
  const standings = files.map((file) => {
    const root = names.rootOf(file);
    return ledgers.get(root)?.judgeNamed([names.fingerprintOf(summary, [file])], relative(root, file)) ??
      { status: "unreviewed" as const };
  });
  const { status, reason } = worstOf(standings);
  return status === "approved" ? undefined : `it is not approved${reason === undefined ? "" : `: ${reason}`}`;
}

interface RepairedFile {
  target: Target;
  /** What each proposal that was made to it did. */
  labels: string[];
}

/** Makes every edit in memory. */
async function compose(
  project: Project,
  changes: ChangeSet,
  proposals: ContainedProposal[],
  outcome: ApplyOutcome,
): Promise<Map<string, RepairedFile>> {
  const { tree } = project;
  const folders = new Set(proposals.flatMap((proposal) => proposal.files.map(dirname)));
  await compileSchemas(new Set([...folders].flatMap((folder) => tree.folders.at(folder).schema?.stems ?? [])));
  const files = new Map<string, RepairedFile>();
  const beyondSyntax = new Set(proposals.flatMap(({ summary, files }) => isSyntaxRepair(summary) ? [] : files));
  const open = (file: string): RepairedFile => {
    const target = tree.named(file, rootFor(tree, file, outcome.root));
    // What `fix` proposed for a dot-folder's syntax is not held to a schema that `fix` did not hold it to.
    target.isSyntaxOnly = !beyondSyntax.has(file) && !isFoundAsRecord(tree, outcome.root, file);
    changes.include(project.read(target));
    return { target, labels: [] };
  };
  for (const proposal of proposals) {
    proposal.files.forEach((file, index) => {
      const written = proposal.paths[index]!;
      const { labels } = remember(files, file, () => open(file));
      const result = addProposal(project, changes, file, proposal.summary);
      if ("label" in result) labels.push(`${result.label} in ${written}`);
      else outcome[result.list].push(`${nameOf(proposal, written)}: ${result.reason}`);
    });
  }
  return files;
}

/** Validates and only then writes, so no invalid document is ever on the disk. */
async function writeValid(
  transaction: Transaction,
  changes: ChangeSet,
  files: ReadonlyMap<string, RepairedFile>,
  outcome: ApplyOutcome,
  allowsRemaining: boolean,
): Promise<void> {
  const invalid = changes.dropFailing((effect) => errorsAfterProposals(effect, allowsRemaining));
  const written = new Set(changes.changed.map(({ path }) => path));
  await transaction.commit(changes, (path) => files.get(path)!.target);
  const failures = await transaction.finish();
  for (const [path, { labels }] of files) {
    const local = relative(outcome.root, path);
    const errors = invalid.get(path);
    if (errors) outcome.rolledBack.push({ path: local, errors: errors.length > 0 ? errors : [CHAIN_TOO_LONG] });
    else if (failures.has(path)) outcome.errors.push(`${local}: not written: ${failures.get(path)}`);
    else if (written.has(path)) outcome.done.push(...labels);
    else outcome.skipped.push(...labels.map((label) => `${label}: the file's proposals together change nothing`));
  }
}
