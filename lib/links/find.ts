import type { Span } from "../base/lines.ts";
import { firstIndex } from "../base/search.ts";
import type { Flavour } from "../document/body/flavour.ts";
import type { Document } from "../document/document.ts";
import type { Link, LinkStyle, LinkSyntax } from "../document/link.ts";
import { scanMarkdownLinks } from "./markdown_links.ts";
import { scanWikilinks } from "./wikilinks.ts";

/** How Markdown is read where no site is named. */
export const PLAIN_FLAVOUR: Flavour = { hasMath: true };

/** Zola's and Docusaurus's names for a folder, which mean nothing without the site. */
const ALIASED = /^@(?:site)?\//;

/** What may be a link to a local file. Ask `isReal` only where the answer matters, as for a link that is broken. */
export function scanLinks(document: Document, syntax: LinkSyntax): Link[] {
  const { styles, hidden } = syntax;
  let links = styles.includes("wikilink") ? scanWikilinks(document, syntax) : [];
  if (styles.includes("markdown")) links = links.concat(scanMarkdownLinks(document, syntax));
  if (hidden !== undefined) {
    let overlapsHidden: ((span: Span) => boolean) | undefined;
    const isHidden = ({ start }: Span): boolean =>
      (overlapsHidden ??= overlapping(hidden(document)))({ start, end: start + 1 });
    links = links.filter((link) => !link.isUnused || !isHidden(link))
      .map((link) => ({ ...link, isReal: () => !isHidden(link) && link.isReal() }));
  }
  const tags = syntax.tags?.(document) ?? [];
  if (tags.length === 0) return links;
  const overlapsTag = overlapping(tags);
  return [...links.filter((link) => !overlapsTag(link)), ...tags];
}

/** Tells whether a span overlaps any of these, which may overlap each other. */
function overlapping(spans: readonly Span[]): (span: Span) => boolean {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  let furthest = 0;
  const reach = sorted.map(({ end }) => furthest = Math.max(furthest, end));
  return ({ start, end }) => (sorted[firstIndex(reach.length, (at) => reach[at]! > start)]?.start ?? end) < end;
}

/** Whether a link counts where no site is named: it leads to another file, and is no image or nested value. */
export function countsWithoutSite({ form, isImage, target, isTemplated, isNested }: Link): boolean {
  return target !== "" && !isTemplated && !isNested && !ALIASED.test(target) &&
    (form === "wikilink" || !isImage);
}

export function findLinkCandidates(document: Document, styles: readonly LinkStyle[]): Link[] {
  const syntax = { hasMath: PLAIN_FLAVOUR.hasMath, styles, hasHtml: false, hasLinksInPage: false };
  return scanLinks(document, syntax).filter(countsWithoutSite);
}

export function findLinks(document: Document, styles: readonly LinkStyle[]): Link[] {
  return findLinkCandidates(document, styles).filter((link) => link.isReal());
}
