import { openReviews, type ReviewOptions } from "../../ledger/reviews.ts";
import type { Tree } from "../../project/tree.ts";
import { type BlockChange, compareFiles, type Move } from "../../review/delta.ts";
import { openBlockOf, type ReviewedBlock } from "../../review/reviewed_block.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath, type Summary } from "./look.ts";

/** With the paths as they are shown. */
export type ShownMove = Move & { fromPath: string; toPath: string };

export interface DiffOutcome extends Obstacles {
  base: string;
  open: { change: BlockChange; block: ReviewedBlock }[];
  /** Every move, whether or not it needs approval. */
  moves: ShownMove[];
  summary: Summary;
}

/** The changes since the merge base with `base` that are not approved. */
export async function diffBlocks(
  tree: Tree,
  options: LookOptions & ReviewOptions & { base: string },
): Promise<DiffOutcome> {
  const reviews = await openReviews(tree, options.place, options);
  const { changes, moves } = compareFiles(reviews.delta!.pairs, reviews.policy);
  const open = changes.flatMap((change) => {
    const block = openBlockOf(change, reviews.ledger, shownPath(reviews, options, change.file));
    return block === undefined ? [] : { change, block };
  });
  const pathOf = ({ file }: Move["to"]): string => shownPath(reviews, options, file);
  const shown = moves.map((move) => ({ ...move, fromPath: pathOf(move.from), toPath: pathOf(move.to) }));
  return {
    base: options.base,
    open,
    moves: shown,
    summary: { total: changes.length, open: open.length },
    ...obstaclesOf(reviews),
  };
}
