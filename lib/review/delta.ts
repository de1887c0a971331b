import { groupBy, tally } from "../base/collections.ts";
import { compareText } from "../base/words.ts";
import { buildFactTree, isFact } from "./build_tree.ts";
import { changeName, type ContentFile, type ContentNode } from "./content_tree.ts";
import { firstBlocksOf, newInFirstVersion } from "./first_version.ts";
import { type FilePair, matchBlocks, type Matching, type Shift } from "./matching.ts";
import { isMovable, nameInOrder, nameInSection, type Place, placesIn } from "./places.ts";
import { type Policy, reviewsMoves, rulesFor } from "./policy.ts";
import { replacements } from "./replacements.ts";

export interface BlockChange {
  change: "added" | "changed" | "removed" | "moved";
  /** For a removal, the file as it was. */
  file: ContentFile;
  /** For a file that has moved as a whole, its root. */
  block: ContentNode;
  /** What a verdict on the change names. A removal has a name of its own: approving a text is not approving its loss. */
  fingerprint: string;
  /** What a changed block was. */
  previous?: { file: ContentFile; block: ContentNode };
  /** The whole file, as it was and as it is. */
  pair: FilePair;
  /** Whether the block needs a verdict in this very place, which `fingerprint` then names. */
  isPlaced?: boolean;
  /** How hash version 1 sees this change: whether it has any new block, and which blocks it has lost. */
  inFirstVersion?(): { isNew: boolean; removals: BlockChange[] };
}

/** A block or file that is the same as in the base, in another place. A `copy` is also still where it was. */
export interface Move {
  how: Shift["how"] | "copy" | "file";
  from: Place;
  to: Place;
  /** The change that stands for it, if it needs approval. */
  change?: BlockChange;
}

export interface Comparison {
  /** What needs approval. */
  changes: BlockChange[];
  moves: Move[];
}

/**
 * Compares files with the base. A block that only moved, even to another file, needs no approval, unless the policy
 * reviews moves, or other rules of it govern the block there.
 */
export function compareFiles(pairs: readonly FilePair[], policy: Policy): Comparison {
  const pathOf = ({ before, after }: FilePair): string => (after ?? before)!.path;
  const zones = groupBy(
    pairs,
    (pair) => rulesFor(policy, pathOf(pair)).map((rule) => policy.rules.indexOf(rule)).join(),
  );
  const parts = Array.from(zones.values(), (own) => compareAmong(own, reviewsMoves(policy, pathOf(own[0]!))));
  return {
    changes: parts.flatMap(({ changes }) => changes).sort((a, b) => compareText(a.file.path, b.file.path)),
    moves: parts.flatMap(({ moves }) => moves).sort((a, b) => compareText(a.to.file.path, b.to.file.path)),
  };
}

function compareAmong(pairs: readonly FilePair[], isStrict: boolean): Comparison {
  const { renames, others } = withoutRenames(pairs);
  const matching = matchBlocks(others);
  const inBase = new Map(
    others.flatMap(({ before }) => before === undefined ? [] : [...placesIn(before).values()])
      .reverse().map((place) => [place.block.fingerprint, place]),
  );
  // A file that was renamed and edited has lost none of the keys that turn up in a new file.
  const carried = new Set(
    others.flatMap(({ before, after }) => before === undefined ? after!.blocks.map(({ hash }) => hash) : []),
  );
  const parts = [
    ...renames.map((pair) => compareRenamed(pair, isStrict)),
    ...others.map((pair) => comparePair(pair, { matching, inBase, carried, isStrict })),
  ];
  return {
    changes: [...parts.flatMap(({ changes }) => changes), ...[...renames, ...others].flatMap(modeChange)],
    moves: parts.flatMap(({ moves }) => moves),
  };
}

/** Joins each new file with a deleted one that is just like it. */
function withoutRenames(pairs: readonly FilePair[]): Record<"renames" | "others", FilePair[]> {
  const deleted = groupBy(pairs.filter(({ after }) => after === undefined), ({ before }) => before?.root.hash);
  const joined = new Set<FilePair>();
  const renames = pairs.flatMap((pair) => {
    // All empty files are alike, and each is there for its name.
    const mayBeOne = pair.before === undefined && pair.after!.blocks[0]?.kind !== "empty";
    const origin = mayBeOne ? deleted.get(pair.after!.root.hash)?.pop() : undefined;
    if (origin === undefined) return [];
    joined.add(pair).add(origin);
    return [{ before: origin.before, after: pair.after }];
  });
  return { renames, others: pairs.filter((pair) => !joined.has(pair)) };
}

function compareRenamed(pair: FilePair, isStrict: boolean): Comparison {
  const placeOf = (file: ContentFile): Place => ({
    file,
    block: file.root,
    heads: [],
    previous: undefined,
    repeat: 0,
    copies: () => 1,
  });
  const [from, to] = [placeOf(pair.before!), placeOf(pair.after!)];
  const change: BlockChange | undefined = isStrict
    ? {
      change: "moved",
      file: to.file,
      block: to.block,
      fingerprint: changeName("move", to.file.path, to.block.hash),
      pair,
    }
    : undefined;
  return { changes: change ? [change] : [], moves: [{ how: "file", from, to, change }] };
}

/** What the files of one comparison share. */
interface Surroundings {
  matching: Matching;
  /** The first place that each block had in the files that changed. */
  inBase: ReadonlyMap<string, Place>;
  /** The hashes of the blocks in new files. */
  carried: ReadonlySet<string>;
  isStrict: boolean;
}

function comparePair(pair: FilePair, { matching, inBase, carried, isStrict }: Surroundings): Comparison {
  const { before, after } = pair;
  const replaced = before && after ? replacements(before, after, matching) : new Map<ContentNode, ContentNode>();
  // A copy has the approvals of its twin, and nobody who gave those has seen what it replaces.
  for (const block of replaced.keys()) if (inBase.has(block.fingerprint)) replaced.delete(block);
  const found: Comparison = { changes: [], moves: [] };
  const isNew = after && newInFirstVersion(before, after);
  const removalsOf = firstVersionRemovals(pair);
  for (const to of after === undefined ? [] : placesIn(after).values()) {
    const { file, block } = to;
    const shift = matching.shifts.get(block);
    if (matching.come.has(block)) {
      const old = replaced.get(block);
      const isPlaced = isStrict && isMovable(block);
      const change: BlockChange = {
        change: old ? "changed" : "added",
        file,
        block,
        fingerprint: isPlaced ? nameInSection(to) : block.fingerprint,
        previous: old && { file: before!, block: old },
        pair,
        isPlaced,
        inFirstVersion: () => ({ isNew: isNew!(block), removals: old ? removalsOf(old) : [] }),
      };
      found.changes.push(change);
      const from = inBase.get(block.fingerprint);
      if (from !== undefined) found.moves.push({ how: "copy", from, to, change: isPlaced ? change : undefined });
    } else if (shift !== undefined) {
      const fingerprint = shift.how === "order" ? nameInOrder(to) : nameInSection(to);
      const change: BlockChange | undefined = isStrict && shift.how !== "whole section"
        ? { change: "moved", file, block, fingerprint, pair, isPlaced: true }
        : undefined;
      if (change !== undefined) found.changes.push(change);
      found.moves.push({ ...shift, to, change });
    }
  }
  const superseded = new Set(replaced.values());
  const left = new Map(tally(after?.blocks.map(({ hash }) => hash) ?? []));
  for (const block of before?.blocks ?? []) {
    const isCarried = after === undefined && !isMovable(block) && !isFact(block) && carried.has(block.hash);
    if (!matching.gone.has(block) || superseded.has(block) || isCarried) continue;
    // The loss of one copy is not that of another, nor that of the last.
    const twins = left.get(block.hash);
    const fingerprint = twins === undefined
      ? nameOfLoss(before!, block)
      : changeName("removal", before!.path, `${nameInSection(placesIn(before!).get(block)!)} ${twins}`);
    found.changes.push({ change: "removed", file: before!, block, fingerprint, pair });
  }
  return found;
}

/** The name of the removal of a text from a file that is left without it. Hash version 1 has it for any removal. */
export function nameOfLoss({ path }: ContentFile, { hash }: ContentNode): string {
  return changeName("removal", path, hash);
}

/** Gives the removals that hash version 1 sees inside a block of the base, such as that of a paragraph of a function. */
function firstVersionRemovals({ before, after }: FilePair): (block: ContentNode) => BlockChange[] {
  let removals: Map<ContentNode, BlockChange> | undefined;
  return (block) => {
    if (before!.grammar === undefined) return [];
    removals ??= new Map(
      compareAmong([{ before: before!.inFirstVersion(), after: after!.inFirstVersion() }], false).changes
        .filter(({ change }) => change === "removed").map((removal) => [removal.block, removal]),
    );
    return firstBlocksOf(before!, block).flatMap((old) => removals!.get(old) ?? []);
  };
}

/** A new file that is a program counts as one that became so. */
function modeChange(pair: FilePair): BlockChange[] {
  const { before, after } = pair;
  const [was, is] = [before?.isExecutable?.() ?? false, after?.isExecutable?.() ?? false];
  if (after === undefined || was === is) return [];
  const [old, file] = [was, is].map((runs) =>
    buildFactTree(after.path, "mode", runs ? "executable" : "not executable")
  );
  const [block] = file!.blocks as [ContentNode];
  const previous = before && { file: old!, block: old!.blocks[0]! };
  return [{ change: before ? "changed" : "added", file: file!, block, fingerprint: block.fingerprint, previous, pair }];
}

/** Whether no text of today stands for the change, so that a verdict has to name the change itself. */
export function hasNoText({ change, block }: BlockChange): boolean {
  return change === "removed" || isFact(block) || block.kind === "file";
}
