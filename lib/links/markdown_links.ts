// The links of a body that are written in Markdown or in HTML.
import type { Span } from "../base/lines.ts";
import { type Body, bodyAt, leavesAt, signsIn } from "../document/body/body.ts";
import type { Attribute } from "../document/body/html.ts";
import type { Document } from "../document/document.ts";
import type { Link, LinkSyntax } from "../document/link.ts";
import { linkAt } from "./destination.ts";

// Every local link has one of these signs. Most bodies, and most of their paragraphs, have none. `[^1]:` is a footnote.
const MARKDOWN_SIGN = /\](?:\(|:(?<!\[\^\w{1,32}\]:)\s*(?!\s))(?!https?:)/iy;
const SIGN_OF_OTHER_PAGE = new RegExp(`${MARKDOWN_SIGN.source}(?!#)`, "iy");
const HTML_SIGN = /=(?:(?<=\s(?:href|src|poster|to)\s{0,9}=)(?!["']https?:)|(?<=\ssrcset\s{0,9}=))/iy;

export function scanMarkdownLinks(document: Document, syntax: LinkSyntax): Link[] {
  const { text } = document;
  let signs = signsIn(document, "]", syntax.hasLinksInPage === false ? SIGN_OF_OTHER_PAGE : MARKDOWN_SIGN);
  const mayDefine = signs.some((at) => text[at + 1] === ":");
  if (syntax.hasHtml !== false) signs = signs.concat(signsIn(document, "=", HTML_SIGN)).sort((a, b) => a - b);
  if (signs.length === 0) return [];
  // What a definition is used for shows only at the brackets that name it.
  const brackets = mayDefine ? signsIn(document, "[") : [];
  const body = bodyAt(signs.concat(brackets), document, syntax);
  const links = mayDefine ? definedLinks(document, body, brackets, syntax) : [];
  for (const leaf of leavesAt(signs, body)) {
    const inText = ({ start, end }: Span): Span => ({ start: leaf.start + start, end: leaf.start + end });
    const { destinations, attributes } = body.inlinesOf(leaf);
    for (const destination of destinations) {
      const link = linkAt(text, inText(destination), "inline", destination.isImage, syntax.hasQueries);
      if (link === undefined) continue;
      link.hasBareSpace = destination.hasBareSpace;
      links.push(destination.isInAltText ? unused(link) : link);
    }
    for (const attribute of syntax.hasHtml === false ? [] : attributes) {
      for (const url of urlsIn(text, { ...attribute, ...inText(attribute) })) {
        const link = linkAt(text, url, "html", attribute.name !== "href" && attribute.name !== "to");
        if (link !== undefined) links.push(link);
      }
    }
  }
  return links.sort((a, b) => a.start - b.start);
}

function unused(link: Link): Link {
  return { ...link, isUnused: true, isReal: () => false };
}

function definedLinks(document: Document, body: Body, brackets: number[], { hasQueries }: LinkSyntax): Link[] {
  const links = body.definitions.map(({ destination }) =>
    linkAt(document.text, destination, "definition", false, hasQueries)
  );
  if (links.every((link) => link === undefined)) return [];
  const isImageByLabel = new Map<string, boolean>();
  for (const leaf of leavesAt(brackets, body)) {
    for (const { label, isImage } of body.inlinesOf(leaf).references) {
      isImageByLabel.set(label, isImage && isImageByLabel.get(label) !== false);
    }
  }
  return body.definitions.flatMap(({ label }, index) => {
    const [link, isImage] = [links[index], isImageByLabel.get(label)];
    // The first definition of a label is the one that counts.
    isImageByLabel.delete(label);
    if (link === undefined) return [];
    return isImage === undefined ? unused(link) : { ...link, isImage };
  });
}

/** A component may mean anything by `src`, unless its name says that it shows a picture. */
const SHOWS_ITS_SOURCE = /^(?:[a-z]+|[A-Z]+)$|[Ii]mage|[Ii]mg|Video|Figure|Picture/;
const SOURCE_IN_SET = /([^\s,](?:\S*[^\s,])?)(?:\s[^,]*)?/g;

function urlsIn(text: string, { element, name, start, end }: Attribute): Span[] {
  const holdsUrls = name === "href"
    ? element !== "base"
    : name === "to"
    ? element === "Link"
    : (name === "src" || name === "srcset" || name === "poster") && SHOWS_ITS_SOURCE.test(element);
  if (!holdsUrls) return [];
  const value = text.slice(start, end);
  if (name !== "srcset" || /\{[{%]/.test(value)) {
    return [{ start: end - value.trimStart().length, end: start + value.trimEnd().length }];
  }
  return Array.from(value.matchAll(SOURCE_IN_SET), ({ 1: url, index }) => ({
    start: start + index,
    end: start + index + url!.length,
  }));
}
