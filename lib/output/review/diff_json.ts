import type { DiffOutcome, OpenBlock } from "../../jobs/review/diff.ts";
import { diffBlock, type Piece, piecesOf, type Run } from "../../review/block_diff.ts";
import { textOf } from "../../review/content_tree.ts";
import { type ShownMove, shownPlace, type ShownSide } from "../../review/shown_change.ts";
import { described, remarksOnSameText } from "./block_diff.ts";
import { excerptsOf, isHardToSee } from "./changed_words.ts";

export function diffJson({ base, open, moves, summary, faults, warnings }: DiffOutcome): object {
  return {
    version: 1,
    kind: "darn/review-diff",
    base,
    blocks: open.map(blockJson),
    moves: moves.map(moveJson),
    summary,
    errors: faults,
    warnings,
  };
}

function blockJson({ block, before, after }: OpenBlock): object {
  const own = (after ?? before)!;
  // A file that was only renamed may be large, and has no line to read.
  const isFile = block.kind === "file";
  const textAt = (side: ShownSide): string => isFile ? "" : textOf(side.file, side.block).replaceAll("\r\n", "\n");
  const runs = isFile ? [] : diffBlock(before && described(before), after && described(after));
  const excerpts = runs.flatMap(({ words }) => words && isHardToSee(words) ? excerptsOf(words) : []);
  const remarks = isFile ? [] : [...excerpts, ...remarksOnSameText({ before, after }, runs)];
  return {
    ...block,
    section: own.section,
    text: textAt(own),
    previous: before && after ? { ...shownPlace(before), text: textAt(before) } : null,
    diff: runs.flatMap(runJson),
    remarks: remarks.length === 0 ? undefined : remarks,
  };
}

function moveJson({ how, before, after, needsApproval, isOpen }: ShownMove): object {
  const { kind, label } = after.block;
  return {
    how,
    kind,
    label,
    from: shownPlace(before),
    to: shownPlace(after),
    needs_approval: needsApproval,
    open: isOpen,
  };
}

function runJson(run: Run): object[] {
  if (!run.isChanged) {
    return run.after.map(({ number, text }, at) => (
      { sign: " ", old_line: run.before[at]!.number, new_line: number, text, changed: [] }
    ));
  }
  const [old, now] = [piecesOf(run, "before").map(rangesOf), piecesOf(run, "after").map(rangesOf)];
  return [
    ...run.before.map(({ number, text }, at) => ({
      sign: "-",
      old_line: number,
      new_line: null,
      text,
      changed: old[at],
    })),
    ...run.after.map(({ number, text }, at) => ({
      sign: "+",
      old_line: null,
      new_line: number,
      text,
      changed: now[at],
    })),
  ];
}

/** Counted in characters, as editors and most languages count, and not in UTF-16 units. */
function rangesOf(pieces: readonly Piece[]): [number, number][] {
  let end = 0;
  return pieces.flatMap(({ isChanged, text }): [number, number][] => {
    const start = end;
    end += text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length;
    return isChanged ? [[start, end]] : [];
  });
}
