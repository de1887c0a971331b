import type { Span } from "../../base/lines.ts";
import { endOf } from "./destinations.ts";

/** An attribute of an opening tag. Its span is its value, without quotes. */
export interface Attribute extends Span {
  element: string;
  name: string;
}

/** What a stretch of HTML or prose holds beside Markdown's links. */
export interface Markup {
  attributes: Attribute[];
  /** Code spans, math, comments and scripts, in order. */
  verbatim: Span[];
}

/** A JSX expression, as far as patterns can follow its braces. */
export const EXPRESSION = String.raw`\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,4096}\}){0,4096}\}){0,4096}\}`;
const VALUE = String.raw`"[^"]*"|'[^']*'|[^\s"'=<>\x60]+`;

function tagPatterns(element: string, name: string, value: string): { tag: RegExp; attribute: RegExp } {
  const attribute = String.raw`\s+(${name})(?:\s*=\s*(${value}))?`;
  return {
    tag: new RegExp(String.raw`<(${element})(?:${attribute}){0,256}\s*/?>`, "y"),
    attribute: new RegExp(attribute, "y"),
  };
}

// Vue's `@click` and `#slot` are no attributes to CommonMark, but the tools that meet them take them so.
const HTML = tagPatterns("[A-Za-z][A-Za-z0-9-]*", String.raw`[A-Za-z_:@][\w.:-]*`, VALUE);
const JSX = tagPatterns(
  String.raw`[A-Za-z][\w.:-]*`,
  String.raw`[A-Za-z_][\w.:-]*|\{\.\.\.\w+\}`,
  `"[^"]*"|'[^']*'|${EXPRESSION}`,
);
const JSX_STRING = /^\{(?:"[^"\\]*"|'[^'\\]*'|`[^`\\$]*`)\}$/;

/** Where the opening tag at `start` ends. Its attributes are added to `attributes`, if their values are plain text. */
export function readTag(source: string, start: number, isJsx: boolean, attributes: Attribute[]): number | undefined {
  const { tag, attribute } = isJsx ? JSX : HTML;
  tag.lastIndex = start;
  const element = tag.exec(source)?.[1];
  if (element === undefined) return isJsx ? readTag(source, start, false, attributes) : undefined;
  attribute.lastIndex = start + 1 + element.length;
  for (let match; (match = attribute.exec(source)) !== null;) {
    const { 1: name, 2: value } = match;
    const isExpression = isJsx && value?.[0] === "{";
    if (value === undefined || (isExpression && !JSX_STRING.test(value))) continue;
    const quotes = isExpression ? 2 : /^["']/.test(value) ? 1 : 0;
    const end = attribute.lastIndex;
    attributes.push({ element, name: name!.toLowerCase(), start: end - value.length + quotes, end: end - quotes });
  }
  return tag.lastIndex;
}

const SCRIPT = /<(script|style|textarea)[\s>][^]*?(?:<\/\1>|$)/iy;
const COMMENT = /<!(?=--)[^]*?(?:-->|$)/y;

/** Reads a block of HTML, in which nothing is Markdown. */
export function readHtml(source: string): Markup {
  const markup: Markup = { attributes: [], verbatim: [] };
  for (let start = source.indexOf("<"); start >= 0;) {
    const tagEnd = readTag(source, start, false, markup.attributes);
    const end = endOf(tagEnd === undefined ? COMMENT : SCRIPT, source, start);
    if (end !== undefined) markup.verbatim.push({ start, end });
    start = source.indexOf("<", end ?? tagEnd ?? start + 1);
  }
  return markup;
}

const BLOCK_ELEMENTS = "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|" +
  "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|" +
  "legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|" +
  "tfoot|th|thead|title|tr|track|ul";
const BLOCK_TAG = new RegExp(String.raw`^</?(?:${BLOCK_ELEMENTS})(?:\s|/?>|$)`, "i");
const LONG_BLOCKS = [
  [/^<(?:script|pre|style|textarea)(?:\s|>|$)/i, /<\/(?:script|pre|style|textarea)>/i],
  [/^<!--/, /-->/],
  [/^<\?/, /\?>/],
  [/^<![A-Za-z]/, />/],
  [/^<!\[CDATA\[/, /\]\]>/],
] as const;
/** Matches wherever one of `LONG_BLOCKS` may open. */
export const LONG_BLOCK_START = /<(?:[!?]|script|pre|style|textarea)/iy;

/** What ends the block of HTML that `line` starts: a pattern in its last line, or a blank line. */
export function htmlBlockCloser(line: string, isInParagraph: boolean): RegExp | "blank" | undefined {
  const closer = LONG_BLOCKS.find(([opener]) => opener.test(line))?.[1];
  // This attribute asks kramdown and Python-Markdown to read on as Markdown.
  if (closer !== undefined || /\smarkdown(?:[\s>]|=(?!["']?0))/.test(line)) return closer;
  if (BLOCK_TAG.test(line)) return "blank";
  const end = isInParagraph ? undefined : endOf(HTML.tag, line, 0) ?? endOf(/<\/[A-Za-z][A-Za-z0-9-]*\s*>/y, line, 0);
  return end !== undefined && line.slice(end).trim() === "" ? "blank" : undefined;
}
