import { withLineBreaks } from "../base/lines.ts";
import { quoted } from "../base/words.ts";
import { type Heading, parseHeading, readOutline, sectionSpan } from "../document/markdown.ts";
import { withoutOuterBlankLines } from "./blank_lines.ts";
import type { TextOperation } from "./operation.ts";
import { refuse } from "./refusal.ts";

type SetSection = Extract<TextOperation, { op: "set_section" }>;

/** Changes what lies under one heading of a body. The heading and the blank lines round the content stay. */
export function setSection(body: string, operation: SetSection, lineBreak: string): string {
  const wanted = parseHeading(operation.heading) ??
    refuse("invalid_operation", `${quoted(operation.heading)} is not a heading; write it as "## Title"`);
  const { headings } = readOutline(body, 0);
  const isWanted = (heading: Heading): boolean => heading.level === wanted.level && heading.text === wanted.text;
  const [heading, second] = headings.filter(isWanted);
  if (second !== undefined) refuse("ambiguous_section", `The heading ${quoted(operation.heading)} appears twice`);
  if (heading === undefined && operation.mode !== "create") {
    refuse("section_not_found", `There is no heading ${quoted(operation.heading)}; mode "create" adds it`);
  }
  const content = withLineBreaks(withoutOuterBlankLines(operation.content).content, lineBreak);
  const span = heading === undefined ? { start: body.length, end: body.length } : sectionSpan(body, headings, heading);
  const [before, old, after] = [body.slice(0, span.start), body.slice(span.start, span.end), body.slice(span.end)];
  const section = heading === undefined
    ? newSection(body, operation.heading.trim(), content, lineBreak)
    : rewrite(old, content, operation.mode === "replace", { before, after, lineBreak });
  if (section === old) return body;

  // An open code fence would swallow the headings below, and a higher heading would end the section early.
  const result = before + section + after;
  const written = readOutline(result, 0).headings;
  const own = written.filter(isWanted);
  const end = before.length + section.length;
  if (
    own.length !== 1 || sectionSpan(result, written, own[0]!).end !== end
  ) {
    refuse(
      "post_check_failed",
      "The content would change the sections round it: look for an open fence or a higher heading",
    );
  }
  return result;
}

function newSection(body: string, heading: string, content: string, lineBreak: string): string {
  const gap = /^\s*$|\n[ \t]*\r?\n$/.test(body) ? "" : body.endsWith("\n") ? lineBreak : lineBreak + lineBreak;
  return gap + heading + lineBreak + (content === "" ? "" : lineBreak + content + lineBreak);
}

function rewrite(
  old: string,
  content: string,
  replaces: boolean,
  { before, after, lineBreak }: { before: string; after: string; lineBreak: string },
): string {
  const { above, content: held, below } = withoutOuterBlankLines(old);
  if (replaces ? withLineBreaks(held, lineBreak) === content : content === "") return old;
  if (held === "") {
    const top = (before.endsWith("\n") ? "" : lineBreak) + (above || lineBreak);
    return top + content + lineBreak + (after === "" ? "" : lineBreak);
  }
  if (content === "") return after === "" ? "" : above;
  if (replaces) return above + content + below;
  const trailingSpaces = /^[ \t]*/.exec(below)![0];
  return above + held + trailingSpaces + lineBreak + lineBreak + content + below.slice(trailingSpaces.length);
}
