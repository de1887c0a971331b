import { groupBy } from "../../base/collections.ts";
import type { ShownMove, ShownSide } from "../../review/shown_change.ts";
import { escapeControls, type Paint } from "../style.ts";

const where = ({ path, section }: ShownSide): string => [path, ...section].join(" > ");

function titleOf({ how, before, after }: ShownMove): string {
  return {
    file: `Renamed ${before.path} to ${after.path}`,
    section: `Moved from ${where(before)} to ${where(after)}:`,
    copy: `Copied from ${where(before)} to ${where(after)}:`,
    order: `Reordered in ${where(after)}:`,
    "whole section": `Reordered whole sections in ${where(after)}:`,
  }[how];
}

function moveLine({ before, after: { block }, needsApproval }: ShownMove): string {
  return `  line ${before.block.line} to ${block.line}, ${block.kind}: ${block.label}${
    needsApproval ? " (approved)" : ""
  }`;
}

/** Moves that are not open. Those between the same two sections stand under one title. */
export function moveLines(moves: readonly ShownMove[], paint: Paint): string[] {
  const lines = [...groupBy(moves, titleOf)].flatMap(([title, own]) => [
    paint.bold(escapeControls(title)),
    ...own.filter(({ how }) => how !== "file").map((move) => escapeControls(moveLine(move))),
  ]);
  return lines.length === 0 ? [] : [...lines, ""];
}
