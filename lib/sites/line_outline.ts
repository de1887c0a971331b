// kramdown and Python-Markdown are not CommonMark: a heading or a fence may stand in an admonition, a definition or an
// HTML block, which CommonMark takes for code or raw HTML. So their bodies are read a line at a time.
import { remember } from "../base/collections.ts";
import { KeptWith } from "../base/kept_with.ts";
import { type Span, spanAt } from "../base/lines.ts";
import type { Flavour } from "../document/body/flavour.ts";
import type { Document } from "../document/document.ts";

export interface LineHeading extends Span {
  /** Its Markdown, without the marks before it. */
  text: string;
  level: number;
  /** Whether a blank follows the `#`, or it is underlined. */
  isSpaced: boolean;
}

export interface LineOutline {
  headings: LineHeading[];
  /** Fenced and indented code, and HTML comments that start a line. In order. */
  verbatim: Span[];
}

/** What indented lines can belong to: an item, a definition, a footnote, an admonition or a tab. */
const CONTAINER = /^(?:[*+-][ \t]|\d+[.)][ \t]|:[ \t]|\[\^[^\]]+\]:|!!!|\?\?\?|===[+!]* +["'])/;
const MARKERS = /^(?:> ?|(?:[*+-]|\d+[.)])[ \t]+)*/;

const widthOf = (blanks: string): number =>
  blanks.includes("\t") ? blanks.replaceAll("\t", "    ").length : blanks.length;

export function outlineByLines(text: string, bodyStart: number): LineOutline {
  const outline: LineOutline = { headings: [], verbatim: [] };
  /** The indentation of each container that is open. */
  const open: number[] = [];
  let previous: (Span & { text: string; isFirst: boolean }) | undefined;
  let isInHtml = false;
  for (let start = bodyStart, end; start < text.length; start = end) {
    end = text.indexOf("\n", start) + 1 || text.length;
    const line = text.slice(start, end).trimEnd();
    const content = line.trimStart();
    const above = previous;
    previous = undefined;
    if (content === "") continue;
    const indent = widthOf(line.slice(0, line.length - content.length));
    while (open.length > 0 && open.at(-1)! >= indent) open.pop();
    if (indent === 0) isInHtml = /^<\w/.test(content) && !content.includes("</");
    if (above === undefined && !isInHtml && indent >= (open.at(-1) ?? -4) + 8) {
      outline.verbatim.push({ start, end });
      continue;
    }
    if (CONTAINER.test(content)) open.push(indent);
    const inner = content.replace(MARKERS, "");
    const closed = endOfVerbatim(inner, text, start, end);
    const marks = inner.startsWith("#") ? /^#{1,6}([ \t]*)/.exec(inner) : null;
    if (closed !== undefined) outline.verbatim.push({ start, end: end = closed });
    else if (marks !== null) {
      const title = inner.slice(marks[0].length).replace(
        /(?<![\\#])#+$/,
        (run, at, all) => all[at - 1] === " " ? "" : run,
      );
      const level = marks[0].length - marks[1]!.length;
      outline.headings.push({ start, end, text: title.trimEnd(), level, isSpaced: marks[1] !== "" });
    } else if (above?.isFirst && /^(?:=+|-+)$/.test(content)) {
      outline.headings.push({ ...above, end, level: content[0] === "=" ? 1 : 2, isSpaced: true });
    } else {
      const isFirst = above === undefined || /^(?:\{[:%]|<|\/\/\/)/.test(above.text);
      previous = { start, end, text: inner, isFirst };
    }
  }
  return outline;
}

const outlines = new KeptWith<Document, LineOutline>();

/** What the finder of links needs to know of these two. */
export const LINE_FLAVOUR: Flavour = {
  fenceEndsHtml: true,
  isIndentedProse(document, offset) {
    const { text, bodyStart } = document;
    const { verbatim } = remember(outlines, document, () => outlineByLines(text, bodyStart));
    // A fence or a comment hides its own lines.
    return spanAt(verbatim, offset) === undefined || /^(?:```|~~~|<!--)/.test(text.slice(offset, offset + 4));
  },
};

/** Where the fence or comment that a line opens ends. One that is never closed is text. */
function endOfVerbatim(inner: string, text: string, start: number, end: number): number | undefined {
  if (inner.startsWith("<!--") && !inner.includes("-->")) return text.indexOf("-->", start) + 1 || undefined;
  const fence = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(inner)?.[0];
  if (fence === undefined) return undefined;
  for (let at = text.indexOf(fence, end); at >= 0;) {
    const next = text.indexOf("\n", at) + 1 || text.length;
    if (/^[ \t>]*(?:`+|~+)\s*$/.test(text.slice(text.lastIndexOf("\n", at) + 1, next))) return next;
    at = text.indexOf(fence, next);
  }
  return undefined;
}

/** The text from `from` on, with blanks in place of the spans, which are in order. Offsets and lines stay as they are. */
export function blankOut(text: string, spans: readonly Span[], from = 0): string {
  let result = " ".repeat(from);
  for (const { start, end } of spans) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  }
  return result + text.slice(result.length);
}

/** Code spans that are within one line. */
export const CODE_SPAN = /(?<![`\\])(`+)(?!`)[^\n]{1,2000}?(?<!`)\1(?!`)/g;

/** The ids in attribute lists, such as `{: #id .wide}` and `{ id="a" }`. */
export function listedIdsIn(text: string, lists: RegExp): string[] {
  return Array.from(text.matchAll(lists), ([, list]) => {
    const ids = [
      ...list!.matchAll(/(?:^|\s|(?<=^:|\.[\w-]{1,80}))#([^\s}]+)|\bid=(?:"([^"]*)"|'([^']*)'|([^\s}]+))|"[^"]*"/g),
    ];
    return ids.map((id) => id.slice(1).join("")).findLast((id) => id !== "") ?? [];
  }).flat();
}

const TAG = /<[a-z][^<>]{0,2000}>/gi;

/** The ids and names of the HTML elements in a text. */
export function elementIdsIn(text: string): string[] {
  return (text.match(TAG) ?? []).flatMap((tag) => {
    const pattern = /^<a\s/i.test(tag)
      ? /\s(?:id|name)\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/gi
      : /\sid\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))/gi;
    return Array.from(tag.matchAll(pattern), (id) => id.slice(1).join(""));
  });
}
