import { groupBy } from "../../base/collections.ts";
import { compareText } from "../../base/words.ts";
import { openReviews } from "../../ledger/reviews.ts";
import type { Tree } from "../../project/tree.ts";
import { blocksOf } from "../../review/content_tree.ts";
import { compareFiles } from "../../review/delta.ts";
import { feedbackIn, feedbackOnChange, type Remark } from "../../review/feedback.ts";
import { InForce } from "../../review/in_force.ts";
import { compareRecords } from "../../review/record.ts";
import { type PathOf, type ShownSide, shownSide } from "../../review/shown_change.ts";
import { judgedFiles } from "./judged_files.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath } from "./look.ts";

export interface Feedback extends Pick<Remark, "record" | "change" | "remaining"> {
  side: ShownSide;
  /** Where the same text stands besides. */
  others: ShownSide[];
}

export interface FeedbackOutcome extends Obstacles {
  /** One for each record, in the order of the files and their lines. */
  feedback: Feedback[];
}

/** The open rejections and comments; with a base, also those on changes that have no text. */
export async function gatherFeedback(
  tree: Tree,
  options: LookOptions & { base: string | undefined },
): Promise<FeedbackOutcome> {
  const reviews = await openReviews(tree, options.place, { base: options.base });
  const { ledger, delta, policy } = reviews;
  const records = reviews.lines.map(({ record }) => record);
  const inForce = new InForce(records, ledger, reviews.trusted);
  const onTexts: Remark[][] = [];
  if (records.some(({ verdict }) => verdict !== "approved")) {
    for (const file of judgedFiles(reviews)) onTexts.push(feedbackIn(file, ledger, inForce));
  }
  const known = new Set(onTexts.flat().map(({ record }) => record));
  const onFiles = new Set(onTexts.flat().filter(({ node }) => node.kind === "file").map(sayingOf));
  // Naming a file with a base makes a record for each of its changes too. Only a rejected one says more than the file's.
  const repeatsFile = (remark: Remark): boolean =>
    (remark.record.verdict === "comment" || remark.node.kind === "empty") && onFiles.has(sayingOf(remark));
  const onChanges = compareFiles(delta?.pairs ?? [], policy).changes
    .flatMap((change) => feedbackOnChange(change, ledger, inForce))
    .filter((remark) => !known.has(remark.record) && !repeatsFile(remark));
  const pathOf: PathOf = (file) => shownPath(reviews, options, file);
  const feedback = Array.from(
    groupBy([...onTexts.flat(), ...onChanges], ({ record }) => record),
    ([record, remarks]) => {
      const main = remarks.find(({ file }) => file.path === record.path) ?? remarks[0]!;
      const others = remarks.filter((remark) => remark !== main).map((remark) => sideOf(remark, pathOf));
      return { record, change: main.change, remaining: main.remaining, side: sideOf(main, pathOf), others };
    },
  ).sort((a, b) =>
    compareText(a.side.path, b.side.path) || a.side.block.line - b.side.block.line || compareRecords(a.record, b.record)
  );
  return { feedback, ...obstaclesOf(reviews) };
}

/** The same for all that one command has recorded about one file. */
function sayingOf({ record: { path, reviewer, time, verdict, note } }: Remark): string {
  return JSON.stringify([path, reviewer, time, verdict, note]);
}

function sideOf({ file, node, block }: Remark, pathOf: PathOf): ShownSide {
  if (node.kind !== "file") return { ...shownSide({ file, block: block ?? blocksOf(node)[0]! }, pathOf), block: node };
  // The root of a tree spans only the blocks, and so lacks the line that opens the frontmatter.
  const text = file.text.trimEnd();
  return shownSide(
    {
      file,
      block: {
        ...node,
        fingerprint: node.fingerprint,
        start: 0,
        end: text.length,
        line: 1,
        endLine: text.split("\n").length,
      },
    },
    pathOf,
  );
}
