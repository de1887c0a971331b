import { groupBy, remember } from "../../base/collections.ts";
import { UsageError } from "../../base/errors.ts";
import { ancestry, isWithin, join, relative } from "../../base/paths.ts";
import { listed, quoted } from "../../base/words.ts";
import { kindAt, type ReviewFiles } from "../../ledger/files.ts";
import type { Tree } from "../../project/tree.ts";
import { type ContentFile, HASH_VERSION, isChangeName } from "../../review/content_tree.ts";
import { type BlockChange, hasNoText } from "../../review/delta.ts";
import { type Policy, reviewsMoves } from "../../review/policy.ts";
import { checkUnique, prefixIndex } from "../../review/prefix_index.ts";
import { type Chosen, type Target, targetOf, targetOfChange } from "../../review/verdict.ts";
import { findByPrefix, type Named } from "./find_by_prefix.ts";

export const FINGERPRINT = /^[0-9a-f]{4,64}$/i;

export interface TargetOptions {
  /** Since the base, if there is one. */
  changes: readonly BlockChange[];
  policy: Policy;
  pins: boolean;
  isRejection: boolean;
  /** The file or folder that fingerprints are looked for in. */
  scope: string;
}

/** The path in a target, if it is one: `file`, `folder` or `file:line`. A file of that very name wins. */
export function placeOf(tree: Tree, typed: string): { typed: string; line?: number } | undefined {
  const exists = (path: string): boolean => kindAt(tree.source, tree.resolve(path)) !== undefined;
  const [, path, line] = /^(.+):(\d+)$/s.exec(typed) ?? [];
  return exists(typed)
    ? { typed }
    : path !== undefined && exists(path)
    ? { typed: path, line: Number(line) }
    : undefined;
}

/** Resolves all the targets or none, so that a typo records nothing. */
export function resolveTargets(files: ReviewFiles, typed: readonly string[], options: TargetOptions): Target[] {
  const { tree, root } = files;
  const { changes, policy, pins, scope } = options;
  const inScope = changes.filter(({ file }) => isWithin(scope, join(root, file.path)));
  const prefixes = typed.filter((text) => placeOf(tree, text) === undefined && FINGERPRINT.test(text));
  const changesAt = prefixIndex(inScope.filter(hasNoText), ({ fingerprint }) => fingerprint);
  const movesAt = prefixIndex(inScope.filter(({ change }) => change === "moved"), ({ fingerprint }) => fingerprint);
  const wanted = prefixes.map((text) => text.toLowerCase()).filter((prefix) => !isChangeName(prefix));
  const nodesAt = prefixIndex(findByPrefix(files, scope, wanted, inScope), ({ name }) => name);
  const changesIn = groupBy(
    changes.flatMap((change) => Array.from(ancestry(join(root, change.file.path)), (path) => ({ path, change }))),
    ({ path }) => path,
  );
  const read = new Map<string, ContentFile | undefined>();
  return typed.flatMap((text): Target[] => {
    const place = placeOf(tree, text);
    const path = tree.resolve(place?.typed ?? text);
    if (place !== undefined && !isWithin(root, path)) {
      throw new UsageError(`${text} is outside the review root ${root}`, "Give it in a run of its own");
    }
    if (place?.line !== undefined) {
      const chosen = blocksAt(remember(read, path, () => files.read(path)), place.line, place.typed);
      return chosen.map((block) => targetOf(block, pins, policy));
    }
    const changed = changesIn.get(path)?.map(({ change }) => change) ?? [];
    if (place !== undefined || changed.length > 0) {
      const targets = [...wholeFiles(files, path, changed, options), ...changed.filter(hasNoText).map(targetOfChange)];
      if (targets.length === 0) throw new UsageError(`There is no text to review in ${text}`);
      return targets;
    }
    if (!FINGERPRINT.test(text)) throw new UsageError(`${quoted(text)} is no file, folder, file:line or fingerprint`);
    const name = text.toLowerCase();
    if (isChangeName(name) && changesAt(name).length === 0) {
      const known = changes.find(({ fingerprint }) => fingerprint === name);
      return [known ? targetOfChange(known) : unseenChange(files, name, scope)];
    }
    const targets = fingerprintTargets(text, nodesAt(name), changesAt(name), options);
    // The text stays approved, so that the author can move it back.
    const [move] = options.isRejection ? movesAt(name) : [];
    return move === undefined ? targets : [targetOfChange(move)];
  });
}

/** A change that no comparison at hand shows. Its name tells nothing of it, so only `--in FILE` can say where it is. */
function unseenChange({ tree, root }: ReviewFiles, target: string, scope: string): Target {
  const path = kindAt(tree.source, scope) === "folder" ? "" : relative(root, scope);
  return { subject: { target, target_kind: "removal", path, label: "", hash_version: HASH_VERSION } };
}

/** The files that a walk finds, and the changed ones that it passes over. A submodule's files are not this ledger's. */
function wholeFiles(
  files: ReviewFiles,
  path: string,
  changed: readonly BlockChange[],
  options: TargetOptions,
): Target[] {
  const targets = new Map<string, Target>();
  const isSubmodule = changed.some(({ block, file }) =>
    block.kind === "submodule" && join(files.root, file.path) === path
  );
  const edited = changed.filter((change) => !hasNoText(change)).map(({ file }) => file);
  for (const found of isSubmodule ? [] : [files.in(path), edited]) {
    for (const file of found) {
      remember(targets, file.path, () => targetOf({ file, node: file.root }, options.pins, options.policy));
    }
  }
  return [...targets.values()];
}

export function blocksAt(file: ContentFile | undefined, number: number, typed: string): Chosen[] {
  const holding =
    file?.blocks.filter(({ line, endLine, tail }) =>
      (line <= number && number <= endLine) || (tail !== undefined && tail.line <= number && number <= tail.endLine)
    ) ?? [];
  if (holding.length === 0) {
    throw new UsageError(`Line ${number} of ${typed} is in no block`, "darn review scan lists the blocks");
  }
  // Several keys may share a line, and one whose place is not known spans all the frontmatter.
  const least = holding.reduce((least, { line, endLine }) => Math.min(least, endLine - line), Infinity);
  return holding.filter(({ line, endLine }) => endLine - line === least).map((node) => ({ file: file!, node }));
}

/** `found` and `changes` are all that `text` is the start of. */
function fingerprintTargets(
  text: string,
  found: Named[],
  changes: BlockChange[],
  { pins, policy }: TargetOptions,
): Target[] {
  checkUnique(
    text,
    [...found.map(({ name }) => name), ...changes.map(({ fingerprint }) => fingerprint)],
    "For a removal, a mode or a submodule, give the --base that showed it",
  );
  if (pins && found[0]?.node.kind === "line") {
    throw new UsageError(`${text} is a line, and --pin binds whole blocks`, "Give the block as file:line");
  }
  const paths = [...new Set(found.map(({ file }) => file.path))];
  if (pins && paths.length > 1) {
    throw new UsageError(`${text} is in ${listed(paths, "and", 3)}, so --pin needs a file:line`);
  }
  // Files that are alike still each have frontmatter, and a path, of their own, and blocks that are alike a place.
  const chosen = found.filter(({ file, node }, at) =>
    at === 0 || node.kind === "file" || reviewsMoves(policy, file.path)
  );
  return [
    ...chosen.map((named) => {
      const target = targetOf(named, pins || named.isPinned === true, policy);
      // The policy of the base may ask for the place where the one at hand does not.
      if (named.isPlace) target.subject.places ??= [named.name];
      return target;
    }),
    ...changes.slice(0, 1).map(targetOfChange),
  ];
}
