import type { DiffOutcome } from "../../jobs/review/diff.ts";
import type { ContentFile, ContentNode } from "../../review/content_tree.ts";
import type { BlockChange } from "../../review/delta.ts";
import type { Paint } from "../style.ts";
import { blockLines, sourceLines, summaryLine } from "./blocks.ts";

export function diffLines({ open, summary }: DiffOutcome, paint: Paint): string[] {
  return [
    ...open.flatMap(({ change, block }) => [...blockLines(block, paint), ...changeLines(change, paint)]),
    summary.total === 0 ? "No block has changed." : summaryLine(summary, "change"),
  ];
}

function changeLines({ change, file, block, previous }: BlockChange, paint: Paint): string[] {
  const side = (file: ContentFile, node: ContentNode, isOld: boolean): string[] =>
    sourceLines(file, node, () => isOld ? "  - " : "  + ").map(isOld ? paint.red : paint.green);
  return [
    ...previous === undefined ? [] : side(previous.file, previous.block, true),
    ...side(file, block, change === "removed"),
    "",
  ];
}
