import { compareText } from "../base/words.ts";
import { type BodyBlock, isFullyParsed } from "../document/blocks.ts";
import type { Node, Pair } from "../document/node.ts";
import { scalarIdentity } from "../document/scalars.ts";

// What is hashed for each kind of content. Two contents share a verdict when they have the same form here and the same
// detail (text_details.ts). Stored ledgers depend on both: any change needs a new hash version.

const TAB_WIDTH = 8;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[-|: \t]+$/m;
const LINK_DEFINITION = /^[ \t]*\[[^^\]\n][^\]\n]*\]:/;
const BEFORE_FOOTNOTE = /\n(?=[ \t]*\[\^[^\]\n]+\]:)/;
/** Code that CommonMark takes for a paragraph or for HTML: raw elements, highlighting tags, maths, and MDX's modules. */
const EMBEDDED_CODE = [
  /<(?:pre|script|style|textarea)[\s>]/i,
  /^[ \t]*(?:```|~~~)/m,
  /^(?:\$\$|\{\{[<%] *(?:highlight|code)\b|\{%-? *(?:highlight|raw)\b)/,
  /^(?:import (?:[{*"']|\w+(?:,| from ["']))|export (?:default|const|let|var|function|async|class|[{*]))/,
];

function collapse(text: string): string {
  // Leaving the single spaces alone is several times as fast as replacing each with itself.
  const spaced = text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, " ");
  return spaced.slice(spaced[0] === " " ? 1 : 0, spaced.endsWith(" ") ? -1 : undefined);
}

/** Spacing and wrapping do not count, but for the line breaks that end a table's row or a definition. */
export function proseForm(text: string): string {
  if (!text.includes("\n")) return collapse(text);
  const isLineBound = (text.includes("|") && TABLE_RULE.test(text)) || LINK_DEFINITION.test(text);
  if (!isLineBound && !text.includes("[^")) return collapse(text);
  return text.split(isLineBound ? "\n" : BEFORE_FOOTNOTE).map(collapse).filter(Boolean).join("\n");
}

/** Each line with its depth of nesting in place of its indentation. All else counts, but for the line end. */
export function codeForms(lines: readonly string[], startsFlush: boolean): string[] {
  const widths: number[] = [];
  const contents = lines.map((line) => {
    let at = 0;
    let width = 0;
    for (; line[at] === " " || line[at] === "\t"; at++) width += line[at] === " " ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    widths.push(width);
    return line.slice(at, line.endsWith("\r") ? -1 : undefined);
  });
  const levels = [
    startsFlush
      ? 0
      : widths.reduce((least, width, index) => contents[index] === "" ? least : Math.min(least, width), Infinity),
  ];
  return contents.map((content, index) => {
    if (content === "") return "";
    const width = widths[index]!;
    const depth = levels.length;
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
export function bodyBlockForm(block: BodyBlock, source: string): string {
  if (!isFullyParsed(block)) return codeForm(source.trimEnd());
  const parts: string[][] = [];
  for (const { type, tag, info, content } of block.parts) {
    if (type === "fence" || type === "code_block") parts.push(["code", info.trim(), codeForm(content)]);
    else if (content === "") parts.push([type, tag, info, ""]);
    else parts.push([type, tag, info, isEmbeddedCode(type, content) ? codeForm(content) : proseForm(content)]);
  }
  return JSON.stringify(parts);
}

function isEmbeddedCode(type: string, content: string): boolean {
  // Searching for a rare character is many times quicker than trying the patterns.
  const mayBe = /^(?:[${]|import|export)/.test(content) || content.includes("<") || content.includes("```") ||
    content.includes("~~~");
  if (!mayBe) return false;
  // Prose often names an element in a code span, which leaves it prose.
  const bare = type === "inline" ? content.replace(/`[^`]+`/g, "_") : content;
  return EMBEDDED_CODE.some((pattern) => pattern.test(bare));
}

export function pairForm({ key, value }: Pair): unknown {
  return [valueForm(key), valueForm(value)];
}

/** The typed value: quotes, layout and the order of a map's keys do not count. */
function valueForm(node: Node): unknown {
  if (node.type === "sequence") return ["list", node.items.map(valueForm)];
  if (node.type !== "mapping") return [node.type, node.type === "timestamp" ? node.text : scalarIdentity(node)];
  return [
    "map",
    [...node.pairs].sort(([a], [b]) => compareText(a, b)).map(([, pair]) => pairForm(pair)),
  ];
}
