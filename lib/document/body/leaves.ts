// CommonMark's reading of blocks. markdown-it is several times slower, and tells lines where links need offsets.
import { lineStart, type Span } from "../../base/lines.ts";
import type { Document } from "../document.ts";
import { endOf, readDefinition } from "./destinations.ts";
import type { Flavour } from "./flavour.ts";
import { htmlBlockCloser } from "./html.ts";
import { type Leaf, maskTemplates, sourceOf } from "./leaf.ts";
import { Shortcuts } from "./shortcuts.ts";

export interface Blocks {
  /** In order. */
  leaves: Leaf[];
  /** In order, also those whose label was taken. */
  definitions: { label: string; destination: Span }[];
}

/** A quote, or else a list item or a footnote whose lines are indented by so much. */
type Container = "quote" | { indent: number; isEmpty: boolean };

const CODE_INDENT = 4;
/** Deeper marks are read as text, which keeps the time linear. */
const MAX_NESTING = 100;
const BLOCK_STARTS = new Set("-#`~*+_=<>0123456789[|:${");
const ATX = /#{1,6}(?:[ \t]+|(?![^\r\n]))/y;
const FENCE = /`{3,}(?=[^`\r\n]*(?![^\r\n]))|~{3,}/y;
const UNDERLINE = /(?:=+|-+)[ \t]*(?![^\r\n])/y;
const RULE = /([-*_])[ \t]*\1[ \t]*\1/y;
const ITEM = /(?:[-+*]|\d{1,9}[.)])(?![^ \t\r\n])/y;
const ITEM_AFTER_TEXT = /(?:[-+*]|0{0,8}1[.)])[ \t]+[^ \t\r\n]/y;
const FOOTNOTE = /\[\^[^\s[\]]+\]:/y;
const DELIMITER_ROW = /^(?=.*\|)(?=.*-)(?!-[ \t])[-|: \t]+$/;
const MDX_MODULE = /(?:import|export)[ {]/y;

/** With `wanted`, which are offsets in order, a block that holds none of them may be left out. */
export function readBlocks(document: Document, flavour: Flavour, wanted?: readonly number[]): Blocks {
  return new BlockReader(document, flavour).read(wanted);
}

class BlockReader {
  readonly #blocks: Blocks = { leaves: [], definitions: [] };
  readonly #text: string;
  readonly #containers: Container[] = [];
  #open: Leaf | undefined;
  /** What ends an open leaf that is no prose: a fence, a pattern in its last line, or a blank line. */
  #closer: { fence: string } | RegExp | "blank" | undefined;

  #lineStart = 0;
  #lineEnd = 0;
  /** How many of the containers the line is in. */
  #depth = 0;
  #isQuoted = false;
  /** The line's next character that is no blank, its column, and the column up to which marks have been read. */
  #at = 0;
  #column = 0;
  #margin = 0;

  constructor(private readonly document: Document, private readonly flavour: Flavour) {
    const { text } = document;
    this.#text = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  }

  read(wanted: readonly number[] | undefined): Blocks {
    const text = this.#text;
    const shortcuts = wanted && new Shortcuts(text, wanted, this.flavour);
    let start = this.document.bodyStart;
    if (start === 0 && text[0] === "\uFEFF") start++;
    while (start < text.length) {
      const next = shortcuts !== undefined && this.#open === undefined ? shortcuts.from(start) : start;
      if (next === text.length) break;
      if (next > start) this.#containers.length = 0;
      start = next;
      const newline = text.indexOf("\n", start);
      const end = newline < 0 ? text.length : newline;
      this.#readLine(start, end > start && text[end - 1] === "\r" ? end - 1 : end);
      start = this.#passFencedCode(end + 1);
    }
    this.#closeLeaf();
    return this.#blocks;
  }

  /** Outside lists and quotes, only a line with the fence can end the code. Returns the next line that has to be read. */
  #passFencedCode(start: number): number {
    const closer = this.#closer;
    if (typeof closer !== "object" || !("fence" in closer) || this.#containers.length > 0) return start;
    const fence = this.#text.indexOf(closer.fence, start);
    return Math.max(start, lineStart(this.#text, fence < 0 ? this.#text.length - 1 : fence));
  }

  #readLine(start: number, end: number): void {
    this.#lineStart = this.#at = start;
    this.#lineEnd = end;
    this.#column = this.#depth = 0;
    this.#isQuoted = false;
    this.#pass(0);
    const containers = this.#containers;
    while (this.#depth < containers.length && this.#continues(containers[this.#depth]!)) this.#depth++;
    if (this.#closer !== undefined) {
      const endsHtml = this.flavour.fenceEndsHtml && this.#closer === "blank" && this.#match(FENCE) !== undefined;
      if (this.#depth === containers.length && !endsHtml) return this.#readRawLine(this.#closer);
      this.#closeLeaf();
    }
    while (this.#at < end) {
      const started = this.#startBlock();
      if (started === "leaf") return;
      if (started === undefined) return this.#readText();
    }
    this.#closeBlocks();
  }

  /** Reads a mark of that length, and the blanks after it. */
  #pass(length: number): void {
    let at = this.#at + length;
    let column = this.#margin = this.#column + length;
    for (; at < this.#lineEnd; at++) {
      const code = this.#text.charCodeAt(at);
      if (code === 32) column++;
      else if (code === 9) column += 4 - column % 4;
      else break;
    }
    this.#at = at;
    this.#column = column;
  }

  #isIndented(): boolean {
    return this.#column - this.#margin >= CODE_INDENT && !this.flavour.isMdx;
  }

  #match(pattern: RegExp): number | undefined {
    return endOf(pattern, this.#text, this.#at);
  }

  #rest(): string {
    return this.#text.slice(this.#at, this.#lineEnd);
  }

  #continues(container: Container): boolean {
    if (container === "quote") return !this.#isIndented() && this.#passQuoteMark();
    if (this.#at === this.#lineEnd) return !container.isEmpty;
    if (this.#column - this.#margin < container.indent) return false;
    this.#margin += container.indent;
    container.isEmpty = false;
    return true;
  }

  #passQuoteMark(): boolean {
    if (this.#text[this.#at] !== ">") return false;
    this.#pass(1);
    if (this.#column > this.#margin) this.#margin++;
    return this.#isQuoted = true;
  }

  #readRawLine(closer: { fence: string } | RegExp | "blank"): void {
    if (closer === "blank" && this.#at === this.#lineEnd) return this.#closeLeaf();
    this.#extendLeaf();
    if (closer === "blank") return;
    const isLast = closer instanceof RegExp ? closer.test(this.#rest()) : !this.#isIndented() &&
      this.#text.startsWith(closer.fence, this.#at) && /^(?:`+|~+)[ \t]*$/.test(this.#rest());
    if (isLast) this.#closeLeaf();
  }

  #readText(): void {
    const kind = this.#open?.kind;
    if (kind === "paragraph") return this.#extendLeaf();
    const isRow = kind === "row" && this.#depth === this.#containers.length;
    const isModule = this.flavour.isMdx && this.#column === 0 && this.#match(MDX_MODULE) !== undefined;
    this.#openLeaf(isModule ? "code" : isRow ? "row" : "paragraph", isModule ? "blank" : undefined);
  }

  #startBlock(): "leaf" | "container" | undefined {
    const isInParagraph = this.#open?.kind === "paragraph";
    const mayStart = BLOCK_STARTS.has(this.#text[this.#at]!);
    const mayNest = this.#depth < MAX_NESTING;
    if (this.#isIndented()) {
      if (mayNest && (mayStart || !isInParagraph) && this.flavour.isIndentedProse?.(this.document, this.#at)) {
        this.#margin += CODE_INDENT;
        return this.#openContainer({ indent: CODE_INDENT, isEmpty: false });
      }
      if (isInParagraph) return undefined;
      this.#openLeaf("code");
      return "leaf";
    }
    if (!mayStart) return undefined;
    const followsText = isInParagraph && this.#depth === this.#containers.length;
    if ((followsText && this.#endParagraph()) || this.#startLeaf(isInParagraph)) return "leaf";
    return mayNest ? this.#startContainer(followsText) : undefined;
  }

  /** Reads a line that makes the one above it a heading, or the head of a table. */
  #endParagraph(): boolean {
    const paragraph = this.#open!;
    if (this.#match(UNDERLINE) !== undefined) {
      this.#takeDefinitions(paragraph);
      if (paragraph.start === paragraph.end) return false;
      paragraph.kind = "heading";
      this.#closeLeaf();
      return true;
    }
    if (!"-|:".includes(this.#text[this.#at]!) || !DELIMITER_ROW.test(this.#rest())) return false;
    this.#openLeaf("row");
    return true;
  }

  #startLeaf(isInParagraph: boolean): boolean {
    const mark = this.#text[this.#at]!;
    if (mark === "#") return this.#startHeading();
    if (mark === "`" || mark === "~") {
      const end = this.#match(FENCE);
      if (end !== undefined) this.#openLeaf("code", { fence: this.#text.slice(this.#at, end) });
      return end !== undefined;
    }
    if (mark === "<") return this.#startHtml(isInParagraph);
    if (mark === "$") return this.flavour.hasMath === true && this.#startEnclosed("$$", "$$", /\$\$/);
    if (mark === "{") return this.flavour.isMdx === true && this.#startEnclosed("{/*", "*/", /\*\//);
    if (this.#match(RULE) === undefined || !/^(?:[- \t]+|[* \t]+|[_ \t]+)$/.test(this.#rest())) return false;
    this.#closeBlocks();
    return true;
  }

  #startHeading(): boolean {
    const start = this.#match(ATX);
    if (start === undefined) return false;
    const title = this.#text.slice(start, this.#lineEnd).trimEnd();
    const end = start + (title.endsWith("#") ? title.replace(/(?:^|[ \t])#+$/, "") : title).length;
    this.#closeBlocks();
    this.#blocks.leaves.push({ kind: "heading", start, end, margins: undefined });
    return true;
  }

  #startHtml(isInParagraph: boolean): boolean {
    const line = this.#rest();
    const closer = htmlBlockCloser(line, isInParagraph);
    if (closer === undefined || (closer === "blank" && this.flavour.isMdx)) {
      // A tag on a line of its own is no part of a heading or a definition below it.
      const isAlone = (this.flavour.isMdx || line.includes(" markdown")) && /^<[^`<]*>[ \t]*$/.test(line);
      if (!isAlone) return false;
      this.#openLeaf("paragraph");
      this.#closeLeaf();
      return true;
    }
    this.#openLeaf("html", closer);
    if (closer !== "blank" && closer.test(line)) this.#closeLeaf();
    return true;
  }

  /** Math and MDX's comments may hold blank lines. One that ends on its first line is part of a paragraph. */
  #startEnclosed(opener: string, closer: string, closingLine: RegExp): boolean {
    if (!this.#text.startsWith(opener, this.#at) || this.#neverClosed.has(closer)) return false;
    const end = this.#text.indexOf(closer, this.#at + opener.length);
    if (end < 0) this.#neverClosed.add(closer);
    if (end < this.#lineEnd || this.#closesInlineMath(opener)) return false;
    this.#openLeaf("code", closingLine);
    return true;
  }

  readonly #neverClosed = new Set<string>();

  /** In `where $$`, `x`, `$$` on three lines, the last opens nothing. */
  #closesInlineMath(opener: string): boolean {
    if (opener !== "$$" || this.#open?.kind !== "paragraph") return false;
    const above = this.#text.slice(Math.max(this.#open.start, this.#open.end - 2048), this.#open.end);
    return above.split("$$").length % 2 === 0;
  }

  #startContainer(followsText: boolean): "container" | undefined {
    if (this.#passQuoteMark()) return this.#openContainer("quote");
    const footnoteEnd = this.#text[this.#at] === "[" ? this.#match(FOOTNOTE) : undefined;
    if (footnoteEnd !== undefined) {
      this.#pass(footnoteEnd - this.#at);
      this.#margin = this.#column;
      return this.#openContainer({ indent: CODE_INDENT, isEmpty: false });
    }
    const end = this.#match(ITEM);
    if (end === undefined || (followsText && this.#match(ITEM_AFTER_TEXT) === undefined)) return undefined;
    const outerMargin = this.#margin;
    this.#pass(end - this.#at);
    const isEmpty = this.#at === this.#lineEnd;
    this.#margin = isEmpty || this.#column - this.#margin > CODE_INDENT ? this.#margin + 1 : this.#column;
    return this.#openContainer({ indent: this.#margin - outerMargin, isEmpty });
  }

  #openContainer(container: Container): "container" {
    this.#closeBlocks();
    this.#depth = this.#containers.push(container);
    return "container";
  }

  #openLeaf(kind: Leaf["kind"], closer?: { fence: string } | RegExp | "blank"): void {
    this.#closeBlocks();
    this.#open = { kind, start: this.#at, end: this.#lineEnd, margins: undefined };
    this.#closer = closer;
  }

  #extendLeaf(): void {
    const leaf = this.#open!;
    leaf.end = this.#lineEnd;
    if (this.#isQuoted) (leaf.margins ??= []).push({ start: this.#lineStart, end: this.#at });
  }

  /** Closes the open leaf, and the containers that the line is not in. */
  #closeBlocks(): void {
    this.#closeLeaf();
    while (this.#containers.length > this.#depth) this.#containers.pop();
  }

  #closeLeaf(): void {
    const leaf = this.#open;
    if (leaf === undefined) return;
    if (leaf.kind === "paragraph") this.#takeDefinitions(leaf);
    if (leaf.start < leaf.end) this.#blocks.leaves.push(leaf);
    this.#open = this.#closer = undefined;
  }

  #takeDefinitions(paragraph: Leaf): void {
    const { start: offset } = paragraph;
    if (this.#text[offset] !== "[") return;
    const written = sourceOf(this.#text, paragraph);
    if (!written.includes("]:")) return;
    const source = maskTemplates(written);
    for (let found; (found = readDefinition(source, paragraph.start - offset)) !== undefined;) {
      const { label, destination: { start, end } } = found;
      this.#blocks.definitions.push({ label, destination: { start: offset + start, end: offset + end } });
      paragraph.start = offset + found.end;
    }
  }
}
