import type { Host } from "../../apply/transact.ts";
import { UsageError } from "../../base/errors.ts";
import { ancestry, isWithin } from "../../base/paths.ts";
import type { Report } from "../../change/report.ts";
import { authorshipOf, NO_AUTHORSHIP } from "../../ledger/authors.ts";
import { changesSince, type Delta } from "../../ledger/changed_files.ts";
import type { ReviewFiles } from "../../ledger/files.ts";
import { transactOnLedger } from "../../ledger/locked_ledger.ts";
import { prepareGrammars } from "../../ledger/grammars.ts";
import { loadNativeHashes } from "../../ledger/native_hashes.ts";
import { inPolicy, uncountedApprovals } from "../../ledger/policy_warnings.ts";
import { Recorder, type ReviewerOptions } from "../../ledger/recorder.ts";
import { locate, policyAt } from "../../ledger/reviews.ts";
import { LEDGER_NAMES, ownFile, readPolicy } from "../../ledger/store.ts";
import { Git } from "../../project/git.ts";
import { compareFiles } from "../../review/delta.ts";
import { ledgerFaults } from "../../review/fault.ts";
import { NO_POLICY } from "../../review/policy.ts";
import { parseLedger, type ReviewRecord } from "../../review/record.ts";
import type { Obstacles } from "./look.ts";
import { resolveProposals } from "./proposal_targets.ts";
import { placeOf, resolveTargets } from "./targets.ts";

export interface JudgeOptions extends ReviewerOptions {
  verdict: ReviewRecord["verdict"];
  note: string | undefined;
  pin: boolean;
  base: string | undefined;
  /** The file or folder that fingerprints are looked for in; the default is the whole root. */
  in: string | undefined;
  /** With one, the targets are fingerprints of its proposals. */
  report: Report | undefined;
  dryRun: boolean;
}

export interface JudgeOutcome extends Obstacles {
  reviewer: string;
  records: ReviewRecord[];
  /** How many targets had this reviewer's approval already. */
  repeats: number;
  /** False if a file could not be read, and so has no verdict. */
  isComplete: boolean;
}

/** Records one verdict on each of the targets that the user typed. */
export async function judge(host: Host, typed: readonly string[], options: JudgeOptions): Promise<JudgeOutcome> {
  const { tree } = host.openProject();
  const proposals = options.report && resolveProposals(tree, options.report, typed);
  const places = proposals ? [proposals.root] : typed.flatMap((text) => placeOf(tree, text)?.typed ?? []);
  // A removal may be in a file that is gone.
  const scope = options.in === undefined ? undefined : tree.resolve(options.in);
  const nearest = scope && [...ancestry(scope)].find((path) => tree.source.kindOf(path) !== undefined);
  const [{ files } = locate(tree, nearest ?? ".", options.base !== undefined)] = places.map((place) =>
    locate(tree, place, options.base !== undefined)
  );
  const { root } = files;
  if (scope !== undefined && !isWithin(root, scope)) {
    throw new UsageError(`${options.in} is outside the review root ${root}`, "Give it in a run of its own");
  }
  const searched = [...places, ...places.length < typed.length ? [scope ?? root] : []];
  if (searched.some((place) => tree.source.kindOf(tree.resolve(place)) === "folder")) await loadNativeHashes();
  if (proposals === undefined) await prepareGrammars();
  const recorder = new Recorder(root, options);
  // `review diff` shows removals against HEAD, so their fingerprints are known without --base too.
  const wantsHead = proposals === undefined && places.length < typed.length &&
    tree.folders.at(root).gitTop !== undefined;
  const delta = options.base !== undefined || wantsHead ? await deltaSince(files, options.base) : undefined;
  const policy = proposals
    ? NO_POLICY
    : options.base === undefined
    ? readPolicy(tree.source, root)
    : policyAt(Git.at(root, "--base"), options.base);
  const changes = delta === undefined ? [] : compareFiles(delta.pairs, policy).changes;
  const isNamed = (path: string): boolean => places.some((place) => isWithin(tree.resolve(place), path));
  const warnings = options.base === undefined || proposals ? [] : delta!.warnings.filter(({ path }) => isNamed(path));
  const targets = proposals?.targets ??
    resolveTargets(files, typed, {
      changes,
      policy,
      pins: options.pin,
      isRejection: options.verdict === "rejected",
      scope: scope ?? root,
    });
  if (options.verdict === "approved") {
    const { authorsOf } = options.base === undefined
      ? NO_AUTHORSHIP
      : authorshipOf(Git.at(root, "--base"), options.base, delta!.pairs, policy);
    const paths = targets.map(({ subject }) => subject.path).filter((path) => path !== "");
    warnings.push(...inPolicy(root, uncountedApprovals(policy, recorder.reviewer, paths, authorsOf)));
  }
  return await transactOnLedger(host, root, options.dryRun, async (locked) => {
    const records = await recorder.record(locked, targets, options.verdict, options.note);
    const unread = Array.from(
      files.failures,
      ([path, cause]) => ({ path, line: 1, message: `Cannot read it, so it has no verdict: ${cause}` }),
    );
    const bad = ledgerFaults(ownFile(root, LEDGER_NAMES.current), parseLedger(locked.read("current") ?? "").bad);
    return {
      reviewer: recorder.reviewer,
      records,
      repeats: targets.length - records.length,
      faults: [...bad, ...unread],
      warnings,
      isComplete: unread.length === 0,
    };
  });
}

/** Without a ref it is since HEAD, if there is a commit yet. */
async function deltaSince(files: ReviewFiles, ref: string | undefined): Promise<Delta | undefined> {
  const git = Git.at(files.root, "--base");
  const base = ref === undefined ? git.findCommit("HEAD") : git.mergeBase(ref);
  return base === undefined ? undefined : await changesSince(files, git, base, files.root);
}
