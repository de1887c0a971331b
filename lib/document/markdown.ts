import { lineEnd, type Span } from "../base/lines.ts";
import { markdownIt } from "../deps/markdown.ts";

/** A heading at the top level of the body. Its span covers its lines, with the last line break. */
export interface Heading extends Span {
  level: number;
  text: string;
}

/** The block structure of a body, by CommonMark. */
export interface Outline {
  headings: Heading[];
}

const parser = markdownIt("commonmark");
parser.core.ruler.enableOnly(["normalize", "block"]);

export function readOutline(text: string, bodyStart: number): Outline {
  const body = text.slice(bodyStart);
  const starts = [bodyStart];
  for (const lineBreak of body.matchAll(/\r\n?|\n/g)) starts.push(bodyStart + lineBreak.index + lineBreak[0].length);
  const tokens = parser.parse(body, {});
  const headings: Heading[] = [];
  tokens.forEach((token, index) => {
    if (token.type !== "heading_open" || token.level > 0 || token.map === null) return;
    const [first, last] = token.map;
    headings.push({
      level: Number(token.tag.slice(1)),
      text: tokens[index + 1]!.content.replace(/\s*\n\s*/g, " "),
      start: starts[first]!,
      end: starts[last] ?? text.length,
    });
  });
  return { headings };
}

/** Reads `## Title`; undefined if the text is not one ATX heading. */
export function parseHeading(line: string): Pick<Heading, "level" | "text"> | undefined {
  return line.startsWith("#") && lineEnd(line, 0) === line.length ? readOutline(line, 0).headings[0] : undefined;
}

/** What lies under a heading, up to the next one of the same or a higher rank. */
export function sectionSpan(text: string, headings: readonly Heading[], heading: Heading): Span {
  const next = headings.find((other) => other.start > heading.start && other.level <= heading.level);
  return { start: heading.end, end: next?.start ?? text.length };
}
