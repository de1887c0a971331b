import { inPolicy } from "../../ledger/policy_warnings.ts";
import { openReviews, type ReviewOptions } from "../../ledger/reviews.ts";
import type { Tree } from "../../project/tree.ts";
import { uncheckedWithoutBase } from "../../review/policy_slips.ts";
import { openBlocksIn, type ReviewedBlock } from "../../review/reviewed_block.ts";
import { diffBlocks } from "./diff.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath, type Summary } from "./look.ts";

export interface CheckOutcome extends Obstacles {
  passed: boolean;
  /** Those that are not approved. */
  blocks: ReviewedBlock[];
  summary: Summary;
  /** What the summary counts. */
  unit: "block" | "change";
}

type Options = LookOptions & ReviewOptions;
type Found = Omit<CheckOutcome, "passed">;

/** Checks every block, or with a base only the changes. */
export async function checkBlocks(tree: Tree, options: Options): Promise<CheckOutcome> {
  const found = options.base === undefined
    ? await inFiles(tree, options)
    : await inChanges(tree, options, options.base);
  return { ...found, passed: found.blocks.length + found.faults.length === 0 };
}

async function inFiles(tree: Tree, options: Options): Promise<Found> {
  const reviews = await openReviews(tree, options.place, options);
  const blocks: ReviewedBlock[] = [];
  let total = 0;
  for (const file of reviews.files.in(reviews.place)) {
    total += file.blocks.length;
    for (const block of openBlocksIn(file, reviews.ledger, shownPath(reviews, options, file))) blocks.push(block);
  }
  const { faults, warnings } = obstaclesOf(reviews);
  warnings.push(...inPolicy(reviews.files.root, uncheckedWithoutBase(reviews.policy)));
  return { blocks, summary: { total, open: blocks.length }, unit: "block", faults, warnings };
}

async function inChanges(tree: Tree, options: Options, base: string): Promise<Found> {
  const { open, summary, faults, warnings } = await diffBlocks(tree, { ...options, base });
  return { blocks: open.map(({ block }) => block), summary, unit: "change", faults, warnings };
}
