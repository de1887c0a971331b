// A block against what it replaced, line by line and then word by word.
import { diffArrays } from "../deps/diff.ts";
import { isOpaque } from "./build_tree.ts";
import { type ContentFile, type ContentNode, textOf } from "./content_tree.ts";
import { diffWords, editLimitFor, type Stretch } from "./word_diff.ts";

export interface Side {
  file: ContentFile;
  block: ContentNode;
}

export interface NumberedLine {
  number: number;
  text: string;
}

/** Lines that both sides have, or that were replaced. */
export interface Run {
  isChanged: boolean;
  before: NumberedLine[];
  after: NumberedLine[];
  /** Of the lines joined, if they were replaced by others that have words in common with them. */
  words?: Stretch[];
}

export function numberedLinesOf({ file, block }: Side): NumberedLine[] {
  const { line, endLine, tail } = block;
  return textOf(file, block).replace(/\r?\n$/, "").split(/\r?\n/).map((text, index) => (
    {
      number: tail !== undefined && line + index > endLine ? tail.line + line + index - endLine - 1 : line + index,
      text,
    }
  ));
}

export function diffBlock(before: Side | undefined, after: Side | undefined): Run[] {
  const [old, now] = [before, after].map((side) => side ? numberedLinesOf(side) : []) as [
    NumberedLine[],
    NumberedLine[],
  ];
  // The text of such a block only describes it, and two different images may have one description.
  const isDescribed = before && after && before.block.hash !== after.block.hash &&
    (isOpaque(before.block) || isOpaque(after.block));
  if (!before || !after || isDescribed) return [{ isChanged: true, before: old, after: now }];
  return alignLines(old, now).map((run) =>
    run.isChanged ? { ...run, words: wordsOf(run, after.block.kind === "quote") } : run
  );
}

function textsOf(lines: readonly NumberedLine[]): string[] {
  return lines.map(({ text }) => text);
}

function alignLines(old: NumberedLine[], now: NumberedLine[]): Run[] {
  const parts = diffArrays(textsOf(old), textsOf(now), { maxEditLength: editLimitFor(old.length + now.length) });
  if (parts === undefined) return [{ isChanged: true, before: old, after: now }];
  const runs: Run[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts) {
    const before = added ? [] : old.slice(from, from += count);
    const after = removed ? [] : now.slice(to, to += count);
    const isChanged = added || removed;
    const last = isChanged && runs.at(-1)?.isChanged ? runs.pop()! : { before: [], after: [] };
    runs.push({ isChanged, before: [...last.before, ...before], after: [...last.after, ...after] });
  }
  return runs;
}

function wordsOf({ before, after }: Run, isQuote: boolean): Stretch[] | undefined {
  if (before.length === 0 || after.length === 0) return undefined;
  const words = diffWords(textsOf(before).join("\n"), textsOf(after).join("\n"), isQuote);
  const isRewritten = words?.every((stretch) => stretch.isChanged || stretch.after.trim() === "") &&
    (after.length > 1 || /\S\s+\S/.test(after[0]!.text));
  return isRewritten ? undefined : words;
}

export interface Piece {
  isChanged: boolean;
  text: string;
}

/** Each line of one side of a run, cut where its changed words start and end. */
export function piecesOf(run: Run, side: "before" | "after"): Piece[][] {
  if (run.words === undefined) return run[side].map(({ text }) => [{ isChanged: false, text }]);
  const lines: Piece[][] = [[]];
  for (const stretch of run.words) {
    for (const [index, text] of stretch[side].split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text !== "") lines.at(-1)!.push({ isChanged: stretch.isChanged, text });
    }
  }
  return lines;
}
