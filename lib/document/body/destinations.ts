// The parts of a link that follow its text. Each reader takes a leaf's source, which has no blank line.
import type { Span } from "../../base/lines.ts";

export interface Definition {
  label: string;
  destination: Span;
  end: number;
}

const BLANKS = /[ \t\r\n]*/y;
const BRACKETED = /<(?:[^<>\r\n\\]|\\.){0,9999}>/y;
const TITLE = /"(?:[^"\\]|\\[^]){0,9999}"|'(?:[^'\\]|\\[^]){0,9999}'|\((?:[^()\\]|\\[^]){0,9999}\)/y;
const LABEL = /\[(?:[^[\]\\]|\\[^]){0,999}\]/y;
const LINE_END = /[ \t]*(?:[\r\n]+|$)/y;
const PLAIN_RUN = /[^\0- ()\\\x7f]*/y;
const PUNCTUATION = /[!-/:-@[-`{-~]/;
/** As in the reference parser, which keeps the time linear. */
const MAX_PARENTHESES = 32;

/** Where a sticky pattern ends if it matches at `at`. */
export function endOf(pattern: RegExp, source: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

function destinationEnd(source: string, start: number): number | undefined {
  if (source[start] === "<") return endOf(BRACKETED, source, start);
  for (let at = start, depth = 0; depth <= MAX_PARENTHESES; at++) {
    at = endOf(PLAIN_RUN, source, at)!;
    if (source[at] === "\\") at += PUNCTUATION.test(source[at + 1] ?? "") ? 1 : 0;
    else if (source[at] === "(") depth++;
    else if (source[at] === ")" && depth > 0) depth--;
    else return depth === 0 ? at : undefined;
  }
  return undefined;
}

function titleEnd(source: string, afterDestination: number): number | undefined {
  const start = endOf(BLANKS, source, afterDestination)!;
  return start > afterDestination ? endOf(TITLE, source, start) : undefined;
}

/** Reads `(destination "title")`. */
export function readInlineTail(source: string, open: number): Omit<Definition, "label"> | undefined {
  const start = endOf(BLANKS, source, open + 1)!;
  const end = destinationEnd(source, start);
  if (end === undefined) return undefined;
  const close = source[end] === ")" ? end : endOf(BLANKS, source, titleEnd(source, end) ?? end)!;
  return source[close] === ")" ? { destination: { start, end }, end: close + 1 } : undefined;
}

/** A destination neither starts nor ends with a blank, or a run of blanks could be shared out in countless ways. */
const SPACED = /\([ \t]*(?!\s)((?:[^()\n\\]|\\.|\([^()\n]{0,256}\)){1,2048})(?<!\s)\s*\)/dy;
const LAST_TITLE = /[ \t](?:"[^"]*"|'[^']*'|\([^()]*\))$/;

/** Reads `(two words.md)`. That is no link, and only a file's name shows that one was meant: not `a[i](x + y)`. */
export function readSpacedDestination(source: string, open: number): Span | undefined {
  SPACED.lastIndex = open;
  const match = SPACED.exec(source);
  const written = match?.[1]?.replace(LAST_TITLE, "").trimEnd() ?? "";
  if (!/[ \t]/.test(written) || !/^[^?#<][^?#]*\.[a-z]\w{1,7}(?:[?#]|$)/i.test(written)) return undefined;
  const [start] = match!.indices![1]!;
  return { start, end: start + written.length };
}

export function labelEnd(source: string, start: number): number | undefined {
  return endOf(LABEL, source, start);
}

/** Equal for two labels that match. Through both cases, `ẞ` comes to `SS`. */
export function labelKey(label: string): string {
  // Nearly every label is ASCII words with single spaces, which needs only the last step.
  if (/^[!-~]+(?: [!-~]+)*$/.test(label)) return label.toUpperCase();
  return label.trim().replace(/[ \t\r\n]+/g, " ").toLowerCase().toUpperCase();
}

/** Reads `[label]: destination "title"`, and the blanks up to the next line's text. */
export function readDefinition(source: string, at: number): Definition | undefined {
  const colon = labelEnd(source, at);
  if (colon === undefined || source[colon] !== ":") return undefined;
  const label = labelKey(source.slice(at + 1, colon - 1));
  const start = endOf(BLANKS, source, colon + 1)!;
  const end = destinationEnd(source, start);
  if (label === "" || end === undefined || end === start) return undefined;
  const next = endOf(LINE_END, source, titleEnd(source, end) ?? end) ?? endOf(LINE_END, source, end);
  return next === undefined ? undefined : { label, destination: { start, end }, end: endOf(BLANKS, source, next)! };
}
