import { lineStart } from "../base/lines.ts";

/** Splits off the blank lines above a text and the white space after it. The first line keeps its indentation. */
export function withoutOuterBlankLines(text: string): { above: string; content: string; below: string } {
  const first = text.search(/[^ \t\r\n]/);
  if (first < 0) {
    const lastLine = lineStart(text, text.length);
    return { above: text.slice(0, lastLine), content: "", below: text.slice(lastLine) };
  }
  const start = lineStart(text, first);
  let end = text.length;
  while (" \t\r\n".includes(text[end - 1]!)) end--;
  return { above: text.slice(0, start), content: text.slice(start, end), below: text.slice(end) };
}
