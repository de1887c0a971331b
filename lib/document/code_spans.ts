import { groupBy } from "../base/collections.ts";
import type { Span } from "../base/lines.ts";
import type { Document } from "./document.ts";
import { outlineOf } from "./markdown.ts";

/** The span that holds `offset`, among spans that are in order and do not overlap. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >> 1;
    if (spans[middle]!.end <= offset) low = middle + 1;
    else high = middle;
  }
  return (spans[low]?.start ?? Infinity) <= offset ? spans[low] : undefined;
}

const inlineSpans = new WeakMap<Span, Span[]>();

/** Whether the body at `offset` is code or an HTML comment, where nothing is a link or a field. */
export function isVerbatim(document: Document, offset: number): boolean {
  if (offset < document.bodyStart) return false;
  const { verbatim, prose } = outlineOf(document);
  if (spanAt(verbatim, offset) !== undefined) return true;
  const paragraph = spanAt(prose, offset);
  if (paragraph === undefined) return false;
  if (!inlineSpans.has(paragraph)) {
    inlineSpans.set(paragraph, findInline(document.text.slice(paragraph.start, paragraph.end)));
  }
  return spanAt(inlineSpans.get(paragraph)!, offset - paragraph.start) !== undefined;
}

/** A code span ends at the next run of exactly as many backticks; a run without one is ordinary text. */
function findInline(paragraph: string): Span[] {
  const marks = [...paragraph.matchAll(/`+|<!--|-->/g)];
  const waiting = groupBy(marks.toReversed(), (mark) => mark[0]);
  const spans: Span[] = [];
  for (const { 0: mark, index } of marks) {
    if (index < (spans.at(-1)?.end ?? 0) || mark === "-->" || paragraph[index - 1] === "\\") continue;
    const closers = waiting.get(mark === "<!--" ? "-->" : mark) ?? [];
    while (closers.length > 0 && closers.at(-1)!.index <= index) closers.pop();
    const closer = closers.at(-1);
    if (closer !== undefined) spans.push({ start: index, end: closer.index + closer[0].length });
  }
  return spans;
}
