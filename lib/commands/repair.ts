import { remember } from "../base/collections.ts";
import { dirname, relative } from "../base/paths.ts";
import { ApplyOutcome } from "../output/apply_outcome.ts";
import { isEngineChosen } from "../propose/proposal.ts";
import { Composition, findFailures } from "../repair/compose.ts";
import { compileSchemas } from "../workspace/json_schemas.ts";
import type { Target, Tree } from "../workspace/tree.ts";
import { type CommandGroup, defineCommand, type Flags } from "./command.ts";
import { ALLOWANCE_FLAGS } from "./fix_options.ts";
import { SCHEMA, unlessPreview } from "./flags.ts";
import { type ContainedProposal, containProposals, rootFor } from "./repair_targets.ts";
import { finishApply, missingRoot, openReport, REPORT_FLAGS } from "./report_input.ts";
import { inSession, type Session } from "./session.ts";

const FLAGS = {
  ...REPORT_FLAGS,
  ...ALLOWANCE_FLAGS,
  allowRemainingErrors: { takes: "switch", brief: "Accept errors that were there before and are about something else" },
  schema: SCHEMA,
} as const;

const apply = defineCommand({
  brief: "Apply the proposals of a report, and account for each",
  description:
    "A file is written only if it is valid afterwards. Exits 1 if anything that was accepted could not be done.",
  examples: ["darn fix docs --dry-run -o json > proposals.json && darn repair apply --report proposals.json"],
  flags: FLAGS,
  writes: unlessPreview,

  run(context, flags): Promise<number> {
    const report = openReport(context, flags, ["rootline/proposals"]);
    const { root } = report;
    const inputs = report.list("proposals");
    const accept = (tree: Tree, outcome: ApplyOutcome): ContainedProposal[] => {
      if (tree.source.kindOf(root) === "folder") return containProposals(tree, inputs, outcome);
      outcome.errors.push(missingRoot(root));
      return [];
    };
    // The first look only finds the roots to lock.
    const first = context.openTree();
    const roots = new Set(
      accept(first, new ApplyOutcome(root, true)).flatMap(({ files }) =>
        files.map((file) => rootFor(first, file, root))
      ),
    );
    return inSession(context, roots, flags, async (session) => {
      const outcome = new ApplyOutcome(root, !unlessPreview(flags));
      const wanted = accept(session.tree, outcome).filter((proposal) => {
        const reason = whyWithheld(proposal, flags);
        if (reason !== undefined) {
          outcome.skipped.push(...proposal.paths.map((path) => `${nameOf(proposal, path)}: ${reason}`));
        }
        return reason === undefined;
      });
      const isUsable = await carryOut(session, wanted, outcome, flags.allowRemainingErrors);
      const { rolledBack, isDryRun } = outcome;
      const json = {
        version: 1,
        kind: "rootline/repair",
        changed: outcome.done,
        ...outcome.toJson(true),
        rolled_back: isDryRun ? [] : rolledBack,
        would_roll_back: isDryRun ? rolledBack : undefined,
      };
      const status = finishApply(context, flags, outcome, {
        json,
        lines: outcome.toLines(context.paint, "No repairs applied"),
        diffs: session.diffs,
      });
      return isUsable ? status : 2;
    });
  },
});

function nameOf({ change: { type, field, heading } }: ContainedProposal, path: string): string {
  return `${[type, field || heading].filter(Boolean).join(" ")} in ${path}`;
}

function whyWithheld({ change, isUnsafe }: ContainedProposal, flags: Flags<typeof FLAGS>): string | undefined {
  if (isEngineChosen(change)) {
    return flags.fillMissing
      ? undefined
      : `its value is engine-chosen (${change.value_source}); --fill-missing applies it`;
  }
  return isUnsafe && !flags.unsafeFixes ? "it is unsafe; --unsafe-fixes applies it" : undefined;
}

/** Composes, validates and only then writes, so no invalid document is ever on the disk. False if a schema is unusable. */
async function carryOut(
  session: Session,
  proposals: ContainedProposal[],
  outcome: ApplyOutcome,
  allowsRemaining: boolean,
): Promise<boolean> {
  const { tree } = session;
  const files = new Map<string, { target: Target; composition: Composition }>();
  const folders = new Set(proposals.flatMap((proposal) => proposal.files.map(dirname)));
  await compileSchemas(new Set([...folders].flatMap((folder) => tree.folders.at(folder).schema?.stems ?? [])));
  let isUsable = true;
  for (const proposal of proposals) {
    proposal.files.forEach((file, index) => {
      const written = proposal.paths[index]!;
      const { composition } = remember(files, file, () => {
        const target = tree.named(file, rootFor(tree, file, outcome.root));
        const record = tree.read(target);
        return {
          target,
          composition: new Composition(target.exclusion === undefined ? record : { ...record, schema: undefined }),
        };
      });
      const isBlocked = composition.original.schema?.usable === false;
      isUsable &&= !isBlocked;
      const result = isBlocked
        ? { list: "errors", reason: "its schema cannot be used; see darn validate" } as const
        : composition.add(proposal.change, written);
      if (result !== undefined) outcome[result.list].push(`${nameOf(proposal, written)}: ${result.reason}`);
    });
  }
  const changed = [...files.values()].filter(({ composition }) => composition.isChanged);
  for (const { composition } of files.values()) {
    if (!composition.isChanged) {
      outcome.skipped.push(...composition.labels.map((label) => `${label}: a later proposal undoes it`));
    }
  }
  const invalid = findFailures(changed.map(({ composition }) => composition), tree.corpus, allowsRemaining);
  for (const { target: { path, realPath, root }, composition } of changed) {
    const errors = invalid.get(composition);
    if (errors !== undefined) outcome.rolledBack.push({ path: relative(outcome.root, path), errors });
    else {await session.write({
        path: realPath,
        root,
        before: composition.original.document.text,
        after: composition.record.document.text,
      });}
  }
  const failures = await session.finish();
  for (
    const { target: { path, realPath }, composition } of changed.filter(({ composition }) => !invalid.has(composition))
  ) {
    if (failures.has(realPath)) {
      outcome.errors.push(`${relative(outcome.root, path)}: not written: ${failures.get(realPath)}`);
    } else outcome.done.push(...composition.labels);
  }
  return isUsable;
}

export const repair: CommandGroup = { brief: "Apply a report of proposals", commands: { apply } };
