// The lines of a page that are not in a fence. Indentation makes no code in MDX, or among components.
import { KeptWith } from "../../base/kept_with.ts";
import type { Span } from "../../base/lines.ts";
import type { Document } from "../../document/document.ts";

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(`{3,}|~{3,})(.*)/gm;
const known = new KeptWith<Document, string>();

/** The text with its frontmatter and fenced code blanked out, so that offsets stay the same. */
export function proseOf(document: Document): string {
  if (known.has(document)) return known.get(document)!;
  const { text, bodyStart } = document;
  const blanks: Span[] = [{ start: 0, end: bodyStart }];
  let open: { marks: string; start: number } | undefined;
  for (const { 0: line, 1: marks, 2: info, index } of text.slice(bodyStart).matchAll(FENCE)) {
    const start = bodyStart + index;
    if (open === undefined) {
      // Docusaurus takes the fence of an `mdx-code-block` away.
      const isMdx = info!.startsWith("mdx-code-block");
      if (!info!.includes("`") || marks![0] === "~") open = { marks: marks!, start: isMdx ? -1 : start };
    } else if (marks!.startsWith(open.marks) && info!.trim() === "") {
      if (open.start >= 0) blanks.push({ start: open.start, end: start + line.length });
      open = undefined;
    }
  }
  if (open !== undefined && open.start >= 0) blanks.push({ start: open.start, end: text.length });
  const prose = blanks.map(({ start, end }, at) => blank(end - start) + text.slice(end, blanks[at + 1]?.start));
  known.set(document, prose.join(""));
  return known.get(document)!;
}

function blank(length: number): string {
  return length === 0 ? "" : `${"\0".repeat(length - 1)}\n`;
}

/** Whether an offset is in neither a fence nor a code span. */
export function isProseAt(document: Document, offset: number): boolean {
  const prose = proseOf(document);
  const near = prose.slice(Math.max(0, offset - 1024), offset);
  const marks = near.slice(near.lastIndexOf("\n") + 1).match(/`+/g) ?? [];
  return prose[offset] !== "\0" && marks.length % 2 === 0;
}

/** A heading's Markdown without its tags, whose attributes need not be HTML's. */
export function withoutTags(heading: string): string {
  return heading.replace(
    /(`+).+?\1|\\.|(<\/?[A-Za-z][\w.:-]*(?:\s(?:"[^"]*"|'[^']*'|\{[^{}]*\}|[^<>"'{])*)?\/?>)/g,
    (whole, _, tag) => tag ? "<i>" : whole,
  );
}

/** The template strings in the braces of MDX, which hold samples of code, and may run over blank lines. */
export function templateStringsOf(document: Document): Span[] {
  if (!/\{\s*`/.test(document.text)) return [];
  const strings = proseOf(document).matchAll(/\{\s*`(?:[^`\\]|\\[^])*`\s*\}/g);
  return Array.from(strings, ({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
}
