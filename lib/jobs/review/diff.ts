import { openReviews, type ReviewOptions, type Reviews } from "../../ledger/reviews.ts";
import type { Tree } from "../../project/tree.ts";
import { type BlockChange, compareFiles } from "../../review/delta.ts";
import { openBlockOf, type ReviewedBlock } from "../../review/reviewed_block.ts";
import { type PathOf, type ShownMove, shownMove, shownPlace, type Sides, sidesOf } from "../../review/shown_change.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath, type Summary } from "./look.ts";

/** A block that is not approved, with what it was. */
export interface OpenBlock extends Sides {
  block: ReviewedBlock;
  /** Set if it was moved or copied here. */
  move?: ShownMove;
}

export interface Changes {
  open: (OpenBlock & { change: BlockChange })[];
  /** Every move, whether or not it needs approval. */
  moves: ShownMove[];
  summary: Summary;
}

export interface DiffOutcome extends Changes, Obstacles {
  base: string;
}

/** The changes since the merge base with `base` that are not approved. */
export async function diffBlocks(
  tree: Tree,
  options: LookOptions & ReviewOptions & { base: string },
): Promise<DiffOutcome> {
  const reviews = await openReviews(tree, options.place, options);
  return { base: options.base, ...changesIn(reviews, options), ...obstaclesOf(reviews) };
}

/** `reviews` must have been opened with a base. */
export function changesIn(reviews: Reviews, options: LookOptions): Changes {
  const { changes, moves } = compareFiles(reviews.delta!.pairs, reviews.policy);
  const pathOf: PathOf = (file) => shownPath(reviews, options, file);
  const standings = new Map(
    changes.map((change) => [change, openBlockOf(change, reviews.ledger, pathOf(change.file))]),
  );
  const shown = moves.map((move) => shownMove(move, move.change !== undefined && !!standings.get(move.change), pathOf));
  const moveTo = new Map(shown.map((move) => [move.after.block, move]));
  const open = [...standings].flatMap(([change, block]) => {
    if (block === undefined) return [];
    const move = moveTo.get(change.block);
    const { before, after } = move && change.change === "moved" ? move : sidesOf(change, pathOf);
    return { change, block: { ...block, from: move && shownPlace(move.before) }, before, after, move };
  });
  return { open, moves: shown, summary: { total: changes.length, open: open.length } };
}
