import { groupBy } from "../base/collections.ts";
import type { Span } from "../base/lines.ts";
import { type Body, bodyAt } from "../document/body/body.ts";
import { isVerbatimIn } from "../document/code_spans.ts";
import type { Document } from "../document/document.ts";
import type { Link, LinkSyntax } from "../document/link.ts";
import { childrenOf, type Node, type Scalar } from "../document/node.ts";
import { isTemplated } from "./destination.ts";

const WIKILINK = /(?<!\\)\[\[([^[\]\n]{1,1024})\]\](?![(]|\[[^[])/g;
const TYPE = /^([^\s:|#/]+):(?!\s)/;
const PARTS = /^([^|#]*?)(?:#([^|]*?))?(?:\\?\|.*)?$/s;

/** Most wikilinks resolve, and then it does not matter whether they are code. So the body is read only by `isReal`. */
export function scanWikilinks(document: Document, syntax: LinkSyntax): Link[] {
  const { text, bodyStart } = document;
  if (!text.includes("[[")) return [];
  const links: Link[] = [];
  const starts: number[] = [];
  let body: Body | undefined;
  const isReal = (start: number): boolean =>
    start < bodyStart || !isVerbatimIn(body ??= bodyAt(starts, document, syntax), document, start);
  const add = (inner: string, span: Span, isNested = false): void => {
    const [prefix = "", type = "reference"] = (syntax.hasLinkTypes !== false && TYPE.exec(inner)) || [];
    const [, target = "", anchor] = PARTS.exec(inner.slice(prefix.length))!;
    if ((target.trim() === "" && !anchor) || target.startsWith("//")) return;
    const isAsWritten = text.startsWith(withoutLabel(`[[${inner}]]`), span.start);
    const spanOf = (part: string | undefined, offset: number): Span | undefined => {
      if (part === undefined || !isAsWritten) return undefined;
      const start = span.start + "[[".length + offset + part.length - part.trimStart().length;
      return { start, end: start + part.trim().length };
    };
    starts.push(span.start);
    links.push({
      start: span.start,
      end: span.end,
      style: "wikilink",
      form: "wikilink",
      type,
      isImage: text[span.start - 1] === "!",
      target: target.trim(),
      anchor: anchor?.trim(),
      targetSpan: spanOf(target, prefix.length),
      anchorSpan: spanOf(anchor, prefix.length + target.length + 1),
      isTemplated: isTemplated(inner),
      hasBareSpace: false,
      isNested,
      isReal: () => isReal(span.start),
    });
  };
  for (const [item, isNested] of stringsWithWikilinks(document)) {
    const source = text.slice(item.start, item.end);
    const written = groupBy([...source.matchAll(WIKILINK)].reverse(), (match) => withoutLabel(match[0]));
    for (const { 0: whole, 1: inner } of item.text.matchAll(WIKILINK)) {
      const match = written.get(withoutLabel(whole))?.pop();
      const start = item.start + (match?.index ?? 0);
      add(inner!, match === undefined ? item : { start, end: start + match[0].length }, isNested);
    }
  }
  for (const { 0: whole, 1: inner, index } of text.slice(bodyStart).matchAll(WIKILINK)) {
    add(inner!, { start: bodyStart + index, end: bodyStart + index + whole.length });
  }
  return links;
}

/** An escape in the label, as in `'[[a|it''s]]'`, does not keep the target from being rewritten. */
function withoutLabel(wikilink: string): string {
  return wikilink.slice(0, wikilink.indexOf("|") + 1) || wikilink;
}

/** The frontmatter's strings that have `[[`, and whether each is deeper than a field or an item of its list. */
function stringsWithWikilinks({ fields }: Document): [Scalar, boolean][] {
  const strings: [Scalar, boolean][] = [];
  const visit = (node: Node, isNested: boolean): void => {
    if (node.type === "string" && node.text.includes("[[")) strings.push([node, isNested]);
    for (const child of childrenOf(node)) visit(child, true);
  };
  for (const value of childrenOf(fields)) {
    for (const item of value.type === "sequence" ? value.items : [value]) visit(item, false);
  }
  return strings;
}
