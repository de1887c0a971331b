import { count } from "../../base/words.ts";
import type { DiffOutcome } from "../../jobs/review/diff.ts";
import type { Paint } from "../style.ts";
import { blockDiffLines, type DiffStyle, sectionLines } from "./block_diff.ts";
import { blockLines, summaryLine } from "./blocks.ts";
import { moveLines } from "./moves.ts";

export function diffLines({ open, moves, summary }: DiffOutcome, paint: Paint): string[] {
  const style: DiffStyle = { paint, margin: (sign) => `  ${sign} `, folds: true };
  const withBlocks = new Set(open.map(({ move }) => move));
  return [
    ...open.flatMap((own) => [
      ...blockLines(own.block, paint),
      ...sectionLines((own.after ?? own.before)!.section, paint),
      ...blockDiffLines(own, style),
      "",
    ]),
    ...moveLines(moves.filter((move) => !withBlocks.has(move)), paint),
    summary.total > 0
      ? summaryLine(summary, "change")
      : moves.length > 0
      ? `${count(moves.length, "move")}, and nothing that needs approval.`
      : "No block has changed.",
  ];
}
