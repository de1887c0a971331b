import { KeptWith } from "../base/kept_with.ts";
import { lineEnd, type Span } from "../base/lines.ts";
import { loadMarkdownIt } from "../deps/on_demand.ts";
import type { Document } from "./document.ts";

/** A heading's span covers its lines, with the last line break. */
export interface Heading extends Span {
  level: number;
  text: string;
}

/** The block structure of a body, by CommonMark. */
export interface Outline {
  /** The headings at the top level, which make sections. */
  headings: Heading[];
}

let parser: ReturnType<ReturnType<typeof loadMarkdownIt>> | undefined;

export function readOutline(text: string, bodyStart: number): Outline {
  if (parser === undefined) (parser = loadMarkdownIt()("commonmark")).core.ruler.enableOnly(["normalize", "block"]);
  const starts = lineStartsOf(text, bodyStart);
  const tokens = parser.parse(text.slice(bodyStart), {});
  const headings = tokens.flatMap(({ type, map, level, tag }, index) => {
    if (type !== "heading_open" || level !== 0) return [];
    const title = tokens[index + 1]!.content.split("\n").map((line) => line.trim()).join(" ");
    return { start: starts[map![0]]!, end: starts[map![1]] ?? text.length, level: Number(tag.slice(1)), text: title };
  });
  return { headings };
}

/** Where each line starts, by CommonMark's line ends. */
export function lineStartsOf(text: string, from: number): number[] {
  const starts = [from];
  const withLineFeeds = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  for (let at = from; (at = withLineFeeds.indexOf("\n", at) + 1) > 0;) starts.push(at);
  return starts;
}

const outlines = new KeptWith<Document, Outline>();

/** A document's outline, parsed when it is first asked for. */
export function outlineOf(document: Document): Outline {
  if (!outlines.has(document)) outlines.set(document, readOutline(document.text, document.bodyStart));
  return outlines.get(document)!;
}

/** Reads `## Title`; undefined if the text is not one ATX heading. */
export function parseHeading(line: string): Pick<Heading, "level" | "text"> | undefined {
  return line.startsWith("#") && lineEnd(line, 0) === line.length ? readOutline(line, 0).headings[0] : undefined;
}

export function formatHeading({ level, text }: Pick<Heading, "level" | "text">): string {
  return `${"#".repeat(level)} ${text}`;
}

/** What lies under a heading, up to the next one of the same or a higher rank. */
export function sectionSpan(text: string, headings: readonly Heading[], heading: Heading): Span {
  const next = headings.find((other) => other.start > heading.start && other.level <= heading.level);
  return { start: heading.end, end: next?.start ?? text.length };
}
