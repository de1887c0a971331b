import { firstIndex } from "./search.ts";

export const BOM = "\uFEFF";

/** A range of UTF-16 offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** The span that holds `offset`, among spans that are in order and do not overlap. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const span = spans[firstIndex(spans.length, (index) => spans[index]!.end > offset)];
  return span !== undefined && span.start <= offset ? span : undefined;
}

export function lineStart(text: string, offset: number): number {
  return offset <= 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** Where the line holding `offset` ends, before its line break. */
export function lineEnd(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  if (newline < 0) return text.length;
  return newline > offset && text[newline - 1] === "\r" ? newline - 1 : newline;
}

/** Where the line after the one holding `offset` starts. */
export function nextLine(text: string, offset: number): number {
  const newline = text.indexOf("\n", offset);
  return newline < 0 ? text.length : newline + 1;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

/** The line break that ends the first line; LF if there is none. */
export function firstLineBreak(text: string): string {
  return text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function withLineBreaks(text: string, lineBreak: string): string {
  return text.replace(/\r?\n/g, lineBreak);
}

/** A place as people count it: from 1, and in characters. */
export interface Position {
  line: number;
  column: number;
}

/** Turns offsets into positions, reading no further into the text than it is asked about. */
export class LineIndex {
  readonly #text: string;
  readonly #starts: number[];
  #complete = false;
  /** The last answer, so that many places on one long line cost one pass over it. */
  #last = { offset: 0, line: 0, column: 1 };

  constructor(text: string) {
    this.#text = text;
    this.#starts = [text.startsWith(BOM) ? 1 : 0];
  }

  positionOf(offset: number): Position {
    const line = this.lineOf(offset);
    const resumes = this.#last.line === line && this.#last.offset <= offset;
    let column = resumes ? this.#last.column : 1;
    for (let at = resumes ? this.#last.offset : this.startOf(line); at < offset; at++) {
      const isLowSurrogate = (this.#text.charCodeAt(at) & 0xfc00) === 0xdc00;
      if (!isLowSurrogate) column++;
    }
    this.#last = { offset: Math.max(offset, this.startOf(line)), line, column };
    return { line, column };
  }

  lineOf(offset: number): number {
    const starts = this.#starts;
    while (!this.#complete && starts[starts.length - 1]! <= offset) this.#extend();
    // Most callers go through a text in order.
    const last = starts.length - 1;
    if (last > 0 && starts[last - 1]! <= offset && offset < starts[last]!) return last;
    // A BOM stands before the start of the first line.
    return Math.max(1, firstIndex(starts.length, (index) => starts[index]! > offset));
  }

  /** The offset at which `line` starts; the text's length past the last line. */
  startOf(line: number): number {
    while (!this.#complete && this.#starts.length < line) this.#extend();
    return this.#starts[line - 1] ?? this.#text.length;
  }

  #extend(): void {
    const newline = this.#text.indexOf("\n", this.#starts[this.#starts.length - 1]!);
    if (newline < 0) this.#complete = true;
    else this.#starts.push(newline + 1);
  }
}
