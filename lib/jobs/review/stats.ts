import { remember } from "../../base/collections.ts";
import { compareText } from "../../base/words.ts";
import { openReviews } from "../../ledger/reviews.ts";
import type { Tree } from "../../project/tree.ts";
import { type Counts, type Coverage, coverageOf, noCounts } from "../../review/coverage.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath } from "./look.ts";

export interface StatsOutcome extends Obstacles {
  all: Coverage;
  folders: (Coverage & { path: string })[];
  /** Only if they were asked for. The fingerprint lets a verdict fall on the file as it was counted. */
  files: (Coverage & { path: string; fingerprint: string })[] | undefined;
}

export async function countBlocks(tree: Tree, options: LookOptions & { withFiles: boolean }): Promise<StatsOutcome> {
  const reviews = await openReviews(tree, options.place);
  const [all, byFolder] = [noCounts(), new Map<string, Counts>()];
  const files: StatsOutcome["files"] = options.withFiles ? [] : undefined;
  for (const file of reviews.files.in(reviews.place)) {
    const [path, own] = [shownPath(reviews, options, file), noCounts()];
    const folder = remember(byFolder, path.replace(/\/?[^/]*$/, "") || ".", noCounts);
    for (const block of file.blocks) {
      const { status } = reviews.ledger.judgeBlock(file, block);
      for (const counts of [all, folder, own]) for (const key of [status, "total"] as const) counts[key]++;
    }
    files?.push({ path, fingerprint: file.root.fingerprint, ...coverageOf(own) });
  }
  const folders = [...byFolder].sort(([a], [b]) => compareText(a, b))
    .map(([path, counts]) => ({ path, ...coverageOf(counts) }));
  return { all: coverageOf(all), folders, files, ...obstaclesOf(reviews) };
}
