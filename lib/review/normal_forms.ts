import { compareText } from "../base/words.ts";
import type { BodyBlock } from "../document/blocks.ts";
import type { Node } from "../document/node.ts";
import { scalarIdentity } from "../document/scalars.ts";

// What is hashed for each kind of content. Two contents share a verdict exactly when they have the same form here, and
// stored ledgers depend on it: any change needs a new hash version.

const TAB_WIDTH = 8;
/** In a table, or a run of link definitions, a line break means something. */
const LINE_BOUND = /^[ \t]*(?:\||\[[^\]\n]+\]:|:?-+:?[ \t]*\|)/m;

function collapse(text: string): string {
  return text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");
}

/** Spacing and wrapping do not count. */
export function proseForm(text: string): string {
  return LINE_BOUND.test(text) ? text.split("\n").map(collapse).filter(Boolean).join("\n") : collapse(text);
}

/** Each line with its depth of nesting in place of its indentation. All else counts, but for the line end. */
export function codeForms(lines: readonly string[], startsFlush: boolean): string[] {
  const indents = lines.map((line) => /^[ \t]*/.exec(line)![0]);
  const widths = indents.map((indent) =>
    [...indent].reduce((width, blank) => blank === " " ? width + 1 : width + TAB_WIDTH - width % TAB_WIDTH, 0)
  );
  const contents = lines.map((line, index) => line.slice(indents[index]!.length).replace(/\r$/, ""));
  const levels = [
    startsFlush
      ? 0
      : widths.reduce((least, width, index) => contents[index] === "" ? least : Math.min(least, width), Infinity),
  ];
  return contents.map((content, index) => {
    if (content === "") return "";
    const [width, depth] = [widths[index]!, levels.length];
    while (levels.at(-1)! > width) levels.pop();
    // Coming out to a level that was never opened is not the same as staying in.
    const isBetween = levels.length < depth && levels.at(-1)! < width;
    if (levels.at(-1)! < width) levels.push(width);
    return `${levels.length}${isBetween ? "<" : ":"}${content}`;
  });
}

export function codeForm(text: string): string {
  return codeForms(text.replace(/\r?\n$/, "").split("\n"), false).join("\n");
}

/** A list or quote keeps its structure, and the code inside it stays code. */
export function bodyBlockForm({ type, parts }: BodyBlock, source: string): string {
  const forms = parts.map(({ type, tag, info, content }) => {
    const isCode = type === "fence" || type === "code_block" ||
      (type === "html_block" && /^\s*<(?:pre|script|style|textarea)/i.test(content));
    return [type === "inline" ? "" : tag, info.trim(), isCode ? codeForm(content) : proseForm(content)];
  });
  // The parser passes over what is nested very deeply, so a container's characters are hashed as well.
  const isContainer = type === "blockquote" || type.endsWith("_list");
  return JSON.stringify([forms, isContainer ? source.replace(/[ \t\r\n>]+/g, "") : ""]);
}

/** The typed value: quotes, layout and the order of a map's keys do not count. */
export function valueForm(node: Node): unknown {
  if (node.type === "sequence") return ["list", node.items.map(valueForm)];
  if (node.type !== "mapping") return [node.type, node.type === "timestamp" ? node.text : scalarIdentity(node)];
  return [
    "map",
    [...node.pairs].sort(([a], [b]) => compareText(a, b)).map(([name, { value }]) => [name, valueForm(value)]),
  ];
}
