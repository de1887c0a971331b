import { count } from "../../base/words.ts";
import { diffBlock, type NumberedLine, piecesOf, type Run } from "../../review/block_diff.ts";
import type { ShownSide, Sides } from "../../review/shown_change.ts";
import { escapeControls, type Paint } from "../style.ts";
import { excerptsOf, isHardToSee } from "./changed_words.ts";

const CONTEXT_LINES = 3;

export interface DiffStyle {
  paint: Paint;
  /** What stands before a line. A remark has no number. */
  margin(sign: " " | "-" | "+" | "~", number?: number): string;
  /** Whether long runs of unchanged lines are left out. */
  folds: boolean;
}

export function sectionLines(section: readonly string[], paint: Paint): string[] {
  return section.length === 0 ? [] : [paint.cyan(escapeControls(`  in ${section.join(" > ")}`))];
}

/** A block against what it replaced. */
export function blockDiffLines({ before, after }: Sides, style: DiffStyle): string[] {
  if ((after ?? before)!.block.kind === "file") return [];
  const runs = diffBlock(before && described(before), after && described(after));
  const tailLine = (after ?? before)!.block.tail?.line;
  // The members of a class, which are blocks of their own, stand between its head and the lines that close it.
  const margin: DiffStyle["margin"] = (sign, number) => {
    const opensTail = number !== undefined && number === tailLine && (sign !== "-" || after === undefined);
    return (opensTail ? `${style.margin(" ")}... its members\n` : "") + style.margin(sign, number);
  };
  const lines = runs.flatMap((run, index) =>
    run.isChanged
      ? changedLines(run, { ...style, margin })
      : contextLines(run.after, index > 0, index < runs.length - 1, { ...style, margin })
  );
  return [...lines, ...remarksOnSameText({ before, after }, runs).map((text) => remark(text, style))];
}

export function remarksOnSameText({ before, after }: Sides, runs: readonly Run[]): string[] {
  const isHidden = before?.block.hash !== after?.block.hash && !runs.some(({ isChanged }) => isChanged);
  return isHidden ? ["the text is the same, but what is around it gives it another meaning"] : [];
}

/** Two versions of an image may have one size. */
export function described(side: ShownSide): ShownSide {
  const { file, block } = side;
  if (block.kind !== "binary" && block.kind !== "bytes") return side;
  const text = `${block.kind === "binary" ? "binary file of " : ""}${block.label}, fingerprint ${
    block.hash.slice(0, 12)
  }`;
  return { ...side, file: { ...file, text }, block: { ...block, start: 0, end: text.length } };
}

function remark(text: string, { paint, margin }: DiffStyle): string {
  return paint.cyan(margin("~") + text);
}

function contextLines(
  lines: NumberedLine[],
  followsChange: boolean,
  leadsToChange: boolean,
  style: DiffStyle,
): string[] {
  const shown = (part: NumberedLine[]): string[] =>
    part.map(({ number, text }) => style.paint.dim(style.margin(" ", number)) + escapeControls(text));
  const head = followsChange || !leadsToChange ? CONTEXT_LINES : 0;
  const tail = leadsToChange ? CONTEXT_LINES : 0;
  const hidden = lines.length - head - tail;
  if (!style.folds || hidden < 2) return shown(lines);
  const fold = style.paint.dim(`${style.margin(" ")}... ${count(hidden, "unchanged line")}`);
  return [...shown(lines.slice(0, head)), fold, ...shown(lines.slice(head + hidden))];
}

function changedLines(run: Run, style: DiffStyle): string[] {
  const { paint, margin } = style;
  const sideLines = (side: "before" | "after", sign: "-" | "+"): string[] =>
    piecesOf(run, side).map((pieces, at) => {
      const { number, text: whole } = run[side][at]!;
      const text = paint.hasColour
        ? pieces.map(({ isChanged, text }) => (isChanged ? paint.inverse : String)(escapeControls(text))).join("")
        : escapeControls(whole);
      return (sign === "-" ? paint.red : paint.green)(margin(sign, number) + text);
    });
  const excerpts = run.words && (!paint.hasColour || isHardToSee(run.words)) ? excerptsOf(run.words) : [];
  return [...sideLines("before", "-"), ...sideLines("after", "+"), ...excerpts.map((text) => remark(text, style))];
}
