import { isVerbatim } from "../../document/code_spans.ts";
import type { Document } from "../../document/document.ts";
import { type Link, LINK_STYLES } from "../../document/link.ts";
import { childrenOf, type Node } from "../../document/node.ts";
import { isTemplated } from "../../links/destination.ts";
import { scanLinks } from "../../links/find.ts";
import type { RecordFile } from "../../lint/finding.ts";
import { syntaxAt } from "../../lint/links/follow.ts";
import type { OpenSite } from "../../lint/links/site_view.ts";
import { isExternal } from "../../sites/urls.ts";

/** `isValue` marks a string in the frontmatter that no site declares a link, but that reads as the path of a file. */
export type LinkToKeep = Link & { isValue?: boolean };

const PATH_OF_FILE = /^\.\.?\/[^#?\n]*\.\w+$|^[^#?\n]+\.(?:avif|gif|ico|jpe?g|mp[34]|pdf|png|svg|web[mp])$/i;

/** A page's links, by where their targets start. The settings that choose what is checked have no say. */
export function linksToKeep({ path, document, schema }: RecordFile, site: OpenSite): Map<number, LinkToKeep> {
  const syntax = syntaxAt(path, schema, site);
  const styles = [...syntax.styles, ...schema?.links.styles ?? []];
  // A field of the type `link` holds a wikilink on every site.
  const links = scanLinks(document, { ...syntax, styles: LINK_STYLES })
    .filter(({ style, start }) => styles.includes(style) || start < document.bodyStart);
  const urlKeys = schema?.site?.tool.loadLinks().keys ?? [];
  const values = [...document.fields.pairs].filter(([key]) => !urlKeys.includes(key.toLowerCase()) || key === "params")
    .flatMap(([, { value }]) => pathsIn(value, document));
  return new Map([...values, ...links].map((link) => [startOf(link), link]));
}

export function startOf({ targetSpan, start }: Link): number {
  return targetSpan?.start ?? start;
}

/** A definition that nothing uses yet is kept true too. */
export function isMeant(link: Link, document: Document): boolean {
  return link.isReal() || (link.isUnused === true && !isVerbatim(document, link.start));
}

function pathsIn(node: Node, document: Document): LinkToKeep[] {
  if (node.type !== "string") return childrenOf(node).flatMap((child) => pathsIn(child, document));
  const target = node.text;
  if (!PATH_OF_FILE.test(target) || isExternal(target) || isTemplated(target) || node.start < 0) return [];
  const at = document.text.slice(node.start, node.end).indexOf(target);
  const span = { start: node.start + at, end: node.start + at + target.length };
  return at < 0 ? [] : [{
    ...span,
    style: "markdown",
    // A theme puts a rooted value in a `src` as it is. Any other is a path, which needs no encoding.
    form: target.startsWith("/") ? "html" : "tag",
    type: "reference",
    isImage: true,
    target,
    anchor: undefined,
    targetSpan: span,
    anchorSpan: undefined,
    isTemplated: false,
    hasBareSpace: false,
    isValue: true,
    isReal: () => true,
  }];
}
