import type { Span } from "../base/lines.ts";
import type { Flavour } from "./body/flavour.ts";
import type { Document } from "./document.ts";

export const LINK_STYLES = ["wikilink", "markdown"] as const;
/** What `links.styles` switches. HTML and a site's tags count as `markdown`. */
export type LinkStyle = (typeof LINK_STYLES)[number];

/** A link that names no other host. Its span is a wikilink or a tag as a whole, or else the destination. */
export interface Link extends Span {
  style: LinkStyle;
  form: "inline" | "definition" | "html" | "wikilink" | "tag";
  /** For a tag, the site's name for it, such as `relref`. */
  tag?: string;
  type: string;
  /** An image, an embed or a `src`. */
  isImage: boolean;
  /** As written, less escapes, anchor, alias, query and title. Empty for a link within its page. */
  target: string;
  anchor: string | undefined;
  /** The bytes that spell the target, and the anchor after its `#`. Undefined where they cannot be told exactly. */
  targetSpan: Span | undefined;
  anchorSpan: Span | undefined;
  /** A template fills in a part of it, as in `{{ base }}/a`. */
  isTemplated: boolean;
  /** A space stands bare in a Markdown destination, where CommonMark does not allow it. */
  hasBareSpace: boolean;
  /** A wikilink in the frontmatter that is deeper than a field or an item of its list. */
  isNested?: boolean;
  /** A definition that nothing uses, or a link in an image's text. It is not real, but a move should keep it true. */
  isUnused?: boolean;
  /** False if it turns out to be code, math or a comment. Finding that out may take a parse of the body. */
  isReal(): boolean;
}

/** How a tool's Markdown differs from CommonMark, as far as links go. */
export interface LinkSyntax extends Flavour {
  styles: readonly LinkStyle[];
  /** False if the colon of `[[a:b]]` is part of a name. */
  hasLinkTypes?: boolean;
  /** False if the links in HTML are not wanted. */
  hasHtml?: boolean;
  /** False if links within the page, such as `#setup`, may be left out. */
  hasLinksInPage?: boolean;
  /** False if a `?` in a destination is part of a name. */
  hasQueries?: boolean;
  /** The tool's own comments, and whatever else it does not render as Markdown. In order. */
  hidden?(document: Document): Span[];
  /** The links in the tool's own tags and frontmatter keys. One takes the place of any other link that it overlaps. */
  tags?(document: Document): Link[];
}
