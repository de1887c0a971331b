// What the walk asks about: each open block, or with a base each open change.
import { groupBy } from "../../base/collections.ts";
import { RunError, UsageError } from "../../base/errors.ts";
import { changesSince } from "../../ledger/changed_files.ts";
import { ReviewFiles } from "../../ledger/files.ts";
import type { Reviews } from "../../ledger/reviews.ts";
import { Git } from "../../project/git.ts";
import type { Side } from "../../review/block_diff.ts";
import { compareFiles, hasNoText } from "../../review/delta.ts";
import { NO_POLICY } from "../../review/policy.ts";
import type { ReviewRecord } from "../../review/record.ts";
import { openBlockOf, type ReviewedBlock, reviewedBlock } from "../../review/reviewed_block.ts";
import { type PathOf, shownSide, type Sides } from "../../review/shown_change.ts";
import { commentsOn, type Target, targetOf, targetOfBlocks, targetOfChange } from "../../review/verdict.ts";
import { changesIn } from "./diff.ts";
import { type LookOptions, shownPath } from "./look.ts";

export interface Step extends Sides {
  /** How it stands now; undefined once it is approved. */
  look(): ReviewedBlock | undefined;
  /** Whether only what has changed in it needs reading. */
  isKnown: boolean;
  /** Whether its lines can be judged one by one. */
  hasLines: boolean;
  targetFor(verdict: ReviewRecord["verdict"]): Target;
}

export interface FileSteps {
  path: string;
  steps: Step[];
  /** One target for all the steps, if they are all of the file's blocks. */
  whole?: Target;
}

/** For each path from the root, what the block at each offset has replaced. */
type Predecessors = Map<string, Map<number, Side>>;

export function* stepsOfBlocks(reviews: Reviews, options: LookOptions, replaced: Predecessors): Generator<FileSteps> {
  const { files, ledger, place, policy } = reviews;
  const pathOf: PathOf = (file) => shownPath(reviews, options, file);
  const isApproved = ({ file, block }: Side): boolean => ledger.judgeBlock(file, block).status === "approved";
  for (const file of files.in(place)) {
    const path = pathOf(file);
    const steps = file.blocks.filter((block) => !isApproved({ file, block })).map((block): Step => {
      const [previous, after] = [replaced.get(file.path)?.get(block.start), shownSide({ file, block }, pathOf)];
      return {
        before: previous ? shownSide(previous, pathOf) : after,
        after,
        look: () =>
          isApproved(after)
            ? undefined
            : reviewedBlock(path, block, ledger.judgeBlock(file, block), commentsOn(file, block, ledger)),
        isKnown: previous !== undefined && isApproved(previous),
        hasLines: true,
        targetFor: () => targetOf({ file, node: block }, false, policy),
      };
    });
    if (steps.length === 0) continue;
    const isWhole = steps.length === file.blocks.length;
    yield { path, steps, whole: isWhole ? targetOfBlocks(file, policy) : undefined };
  }
}

export function stepsOfChanges(reviews: Reviews, options: LookOptions): FileSteps[] {
  const byPath = groupBy(changesIn(reviews, options).open, ({ block }) => block.path);
  return Array.from(byPath, ([path, open]) => ({
    path,
    steps: open.map(({ change, block: { from }, before, after }): Step => ({
      before,
      after,
      look(): ReviewedBlock | undefined {
        const block = openBlockOf(change, reviews.ledger, path);
        return block && { ...block, from };
      },
      isKnown: change.change === "changed",
      hasLines: !hasNoText(change) && change.change !== "moved",
      // To reject a move is not to reject the text, which may be moved back.
      targetFor: (verdict) =>
        hasNoText(change) || (change.change === "moved" && verdict === "rejected")
          ? targetOfChange(change)
          : targetOf({ file: change.file, node: change.block }, false, reviews.policy),
    })),
  }));
}

/** The walk needs no git, so it goes on without the comparison if git fails, and `warn` hears why. */
export async function replacedSinceHead(
  { files: { tree, root }, place }: Reviews,
  warn: (message: string) => void,
): Promise<Predecessors> {
  const replaced: Predecessors = new Map();
  if (tree.folders.at(root).gitTop === undefined) return replaced;
  try {
    const git = Git.at(root, "Showing what has changed");
    const head = git.findCommit("HEAD");
    const pairs = head === undefined ? [] : (await changesSince(new ReviewFiles(tree, root), git, head, place)).pairs;
    const edits = compareFiles(pairs, NO_POLICY).changes.filter((change) => change.previous && !hasNoText(change));
    for (const [path, own] of groupBy(edits, ({ file }) => file.path)) {
      replaced.set(path, new Map(own.map(({ block, previous }) => [block.start, previous!])));
    }
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof RunError)) throw error;
    warn(`Blocks are not compared with HEAD: ${error.message}`);
  }
  return replaced;
}
