import { count } from "../../base/words.ts";
import type { Topic, WalkOutcome } from "../../jobs/review/walk.ts";
import type { Step } from "../../jobs/review/walk_steps.ts";
import type { ReviewedBlock } from "../../review/reviewed_block.ts";
import { escapeControls, type Paint } from "../style.ts";
import { blockDiffLines, type DiffStyle, sectionLines } from "./block_diff.ts";
import { blockLines } from "./blocks.ts";

const margin: DiffStyle["margin"] = (sign, number) =>
  `${String(number ?? "").padStart(5)} ${sign === " " ? "|" : sign} `;

export function stepLines(block: ReviewedBlock, step: Step, paint: Paint): string[] {
  return [
    ...blockLines(block, paint),
    ...sectionLines((step.after ?? step.before)!.section, paint),
    ...blockDiffLines(step, { paint, margin, folds: step.isKnown }),
  ];
}

export function questionOn(topic: Topic, unit: "block" | "change"): string {
  if ("open" in topic) return `${escapeControls(topic.path)}, ${count(topic.open, `open ${unit}`)}?`;
  const { change, kind } = topic;
  return `This ${
    change === "removed" ? "removal" : change === "moved" ? "move" : kind === "empty" ? "empty file" : kind
  }?`;
}

export function walkLine({ recorded, hasQuit }: WalkOutcome): string {
  return `Recorded ${count(recorded, "verdict")}.${hasQuit ? "" : " There is nothing more to go through."}`;
}
