// The two migrations that write: renaming a key, and adding missing sections.
import { whyForbidden } from "../apply/policy.ts";
import { transact, type Transaction, type TransactionOptions } from "../apply/transact.ts";
import { isWithin } from "../base/paths.ts";
import { compareText, quoted } from "../base/words.ts";
import { ChangeSet, type PlacedFinding, type Refusal } from "../change/change_set.ts";
import { addedErrors, type EditResult } from "../change/edit_result.ts";
import { type Leftover, renameInRecord, renameInStem, type Renaming } from "../change/rename_key.ts";
import { scaffoldRecord } from "../change/scaffold.ts";
import type { Project } from "../project/project.ts";
import { withoutSecondNames } from "../project/second_names.ts";
import { selectPaths } from "../project/select.ts";
import type { Selection, Target } from "../project/selection.ts";
import type { Tree } from "../project/tree.ts";
import { isSkipped } from "../project/validate.ts";
import type { Stem } from "../schema/stem.ts";
import { NEEDS_SCHEMA } from "./migrate_diff.ts";
import { type Listener, reportUnlisted, requireUsableSchema } from "./obstacles.ts";
import { type JobHost, transactOn } from "./selected_files.ts";

export interface RenameResult {
  renaming: Renaming;
  /** Every record that was looked at. */
  records: ReadonlySet<string>;
  /** Records, and then `.stem` files. */
  written: EditResult[];
  /** The files that were refused, and those whose write failed. */
  unwritten: EditResult[];
  leftovers: Leftover[];
  /** Nothing was written, because not everything could be. */
  isBlocked: boolean;
  isComplete: boolean;
}

export interface ScaffoldResult {
  /** The files that were written, with the headings that each was given. */
  written: { path: string; headings: string[] }[];
  unwritten: EditResult[];
  /** The errors that the new sections bring, to their own files or to others. */
  errors: PlacedFinding[];
  tree: Tree;
  selection: Selection;
}

/** Renames a top-level key in the records and `.stem` files under a path: everywhere, or nowhere. */
export function renameEverywhere(
  host: JobHost,
  listener: Listener,
  path: string,
  renaming: Renaming,
  options: TransactionOptions,
): Promise<RenameResult> {
  return transact(host, options, (project) => {
    const found = selectPaths(project, [path]);
    const selection = { ...found, targets: withoutSecondNames(found.targets.filter((target) => !isSkipped(target))) };
    return { selection, roots: rootsOf(project.tree, selection) };
  }, async (transaction, { selection }) => {
    const { project } = transaction;
    requireUsableSchema(listener, selection, NEEDS_SCHEMA);
    const { changes, targets, refused, leftovers } = renameInMemory(host, project, selection, renaming);
    const isBlocked = reportUnlisted(listener, project.tree, selection).length > 0 || refused.length > 0;
    const { written, failed } = isBlocked ? { written: [], failed: [] } : await commit(transaction, changes, targets);
    return {
      renaming,
      records: new Set(selection.targets.map((target) => target.path)),
      written,
      unwritten: [...refused, ...failed],
      leftovers,
      isBlocked,
      isComplete: !isBlocked && failed.length === 0,
    };
  });
}

/** Adds the required sections that the records under a path lack. */
export function scaffoldSections(
  host: JobHost,
  listener: Listener,
  path: string,
  options: TransactionOptions,
): Promise<ScaffoldResult> {
  return transactOn(host, [path], options, async (transaction, selection) => {
    const { project } = transaction;
    requireUsableSchema(listener, selection, NEEDS_SCHEMA);
    const targets = new Map(selection.targets.filter((one) => !isSkipped(one)).map((one) => [one.path, one]));
    const changes = new ChangeSet(project);
    const refused: EditResult[] = [];
    const headings = new Map<string, string[]>();
    for (const [path, target] of targets) {
      const scaffolded = scaffoldRecord(project, project.read(target));
      if ("code" in scaffolded) refused.push({ path, status: "refused", ...scaffolded });
      else {
        changes.merge(scaffolded.changes);
        headings.set(path, scaffolded.added);
      }
    }
    // A placeholder is there to be filled in, so an error that it brings is reported, and refuses nothing.
    const effects = changes.verify();
    const { written, failed } = await commit(transaction, changes, targets);
    const isWritten = new Set(written.map(({ path }) => path));
    const errors = effects.filter(({ file }) => isWritten.has(file.path)).flatMap(addedErrors);
    return {
      written: written.map(({ path }) => ({ path, headings: headings.get(path)! })),
      unwritten: [...refused, ...failed],
      // Several new sections may lead to one error in another file.
      errors: [...new Map(errors.map((error) => [error.finding, error])).values()]
        .sort((a, b) => compareText(a.path, b.path)),
      tree: project.tree,
      selection,
    };
  });
}

function renameInMemory(
  host: JobHost,
  project: Project,
  selection: Selection,
  renaming: Renaming,
): { changes: ChangeSet; targets: Map<string, Target>; refused: EditResult[]; leftovers: Leftover[] } {
  const { tree } = project;
  const changes = new ChangeSet(project);
  const targets = new Map<string, Target>();
  const refused: EditResult[] = [];
  const leftovers: Leftover[] = [];
  const refuse = (path: string, refusal: Partial<Refusal>): number =>
    refused.push({ path, status: "refused", ...refusal });
  for (const [index, target] of selection.targets.entries()) {
    host.progress(index, selection.targets.length);
    targets.set(target.path, target);
    const refusal = renameInRecord(changes, project.read(target), renaming);
    if (refusal !== undefined) refuse(target.path, refusal);
  }
  for (const stem of selection.stems) {
    const refusal = renameInStem(changes, stem, tree.folders.at(stem.folder).schema!, renaming, leftovers);
    if (refusal === undefined && (changes.get(stem.path)?.after ?? stem.text) === stem.text) continue;
    const target = stemTarget(tree, selection, stem);
    if (target === undefined || target.obstacle !== undefined) {
      refuse(stem.path, {
        reason: target?.obstacle ?? `It uses ${quoted(renaming.from)}, and governs more than the path given`,
        help: target ? undefined : `Give the path ${host.shortPath(stem.folder)}`,
      });
    } else if (refusal !== undefined) refuse(stem.path, refusal);
    else targets.set(stem.path, target);
  }
  for (const { path } of changes.changed) {
    const target = targets.get(path);
    const reason = target && whyForbidden(target.root, target.realPath);
    if (reason !== undefined) refuse(path, { reason });
  }
  return { changes, targets, refused, leftovers };
}

/** A `.stem` above the path also governs files that the run does not see, so it is not the run's to edit. */
function stemTarget(tree: Tree, { folders: [start] }: Selection, { path, folder }: Stem): Target | undefined {
  if (start === undefined || !isWithin(start, folder)) return undefined;
  return tree.named(path, tree.source.realPath(tree.folders.rootOf(folder, start)));
}

function rootsOf(tree: Tree, selection: Selection): Set<string> {
  const stems = [...selection.stems].flatMap((stem) => stemTarget(tree, selection, stem) ?? []);
  return new Set([...selection.targets, ...stems].filter(({ obstacle }) => !obstacle).map(({ root }) => root));
}

/** Writes the changes, and returns what became of each. */
async function commit(
  transaction: Transaction,
  changes: ChangeSet,
  targets: ReadonlyMap<string, Target>,
): Promise<{ written: EditResult[]; failed: EditResult[] }> {
  await transaction.commit(changes, (path) => targets.get(path)!);
  const failures = await transaction.finish();
  return {
    written: changes.changed.filter(({ path }) => !failures.has(path))
      .map(({ path, isWidened }) => ({ path, status: "changed", widened: isWidened })),
    failed: Array.from(failures, ([path, reason]) => ({ path, status: "failed", reason })),
  };
}
