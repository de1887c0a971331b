import type { Edit } from "../../../base/edits.ts";
import type { Span } from "../../../base/lines.ts";
import type { Document } from "../../../document/document.ts";
import type { Link } from "../../../document/link.ts";
import { slugOf } from "../../../links/anchors.ts";
import { encodeLike } from "../../../lint/links/encode_like.ts";
import { nameIn } from "../../../lint/links/follow.ts";
import { percentDecode } from "../../../sites/urls.ts";
import type { AnchorOwners } from "./anchor_owners.ts";

const NO_ANCHOR = "would have no anchor that leads to its heading";
const CAPTURED = "might lead elsewhere, since two things on that page want the same anchor";
const ESCAPED = "is written with escapes, so darn cannot rewrite it";

/** The spans of the parts of a link's anchor. A wikilink may name a heading below another, as in `#Setup#Linux`. */
export function anchorParts({ anchor = "", anchorSpan }: Link, text: string): Span[] | undefined {
  if (anchorSpan === undefined) return undefined;
  if (!anchor.includes("#")) return [anchorSpan];
  const parts = text.slice(anchorSpan.start, anchorSpan.end).split("#");
  let end = anchorSpan.start - 1;
  return parts.length === anchor.split("#").length
    ? parts.map(({ length }) => ({ start: end + 1, end: end += length + 1 }))
    : undefined;
}

/** What the new words of one heading do to the anchors of a page. The numbers of its namesakes may shift too. */
export class AnchorShift {
  /** The names that have another place among the page's names, or none. */
  readonly #moved: ReadonlySet<string>;
  /** The heading swaps numbers with a namesake in another file that the page shows. */
  readonly #isSharedWithIncluded: boolean;
  /** Something else on the page has the heading's new anchor already. */
  readonly #isSwallowed: boolean;

  constructor(
    private readonly before: AnchorOwners,
    private readonly after: AnchorOwners,
    private readonly renamed: number,
  ) {
    const [old, now] = [[...before.anchors.names], [...after.anchors.names]];
    const moved = old.filter((name, index) => now[index] !== name);
    this.#moved = new Set(moved);
    const isIncluded = (name: string): boolean => before.isFixed(name) && before.idOf(name) === undefined;
    this.#isSharedWithIncluded = old.length === now.length && moved.some(isIncluded);
    this.#isSwallowed = before.namesOf(renamed).length > 0 && after.namesOf(renamed).length === 0;
  }

  /** The anchor that leads where the link's did, with its edits. A string says why there is none. */
  respell(link: Link, read: () => Document): { anchor: string; edits: Edit[] } | string {
    const { before, after, renamed } = this;
    const anchor = link.anchor!;
    const hasMoved = this.#moved.has(nameIn(before.anchors, anchor));
    const mayShift = hasMoved || anchor.includes("#") || [before, after].some((one) => one.leadsTo(anchor, renamed));
    if (!mayShift) return { anchor, edits: [] };
    if (this.#isSharedWithIncluded || (this.#isSwallowed && before.isFixed(anchor))) return CAPTURED;
    const [old, parts] = [anchor.split("#"), [] as string[]];
    const edits: Edit[] = [];
    for (const [index, part] of old.entries()) {
      const names = this.#namesFor(old.slice(0, index + 1).join("#"), [...parts, part].join("#"), part, link);
      if (names === undefined) {
        parts.push(part);
        continue;
      }
      const span = anchorParts(link, read().text)?.[index];
      if (span === undefined) return ESCAPED;
      const spelling = names.all.flatMap((name) =>
        [...encodeLike(name, { ...link, target: part, targetSpan: span }, read())]
          .filter(({ target }) => name !== "" && percentDecode(target) === name)
      ).find(({ target }) => after.leadsTo([...parts, target].join("#"), names.heading));
      if (spelling === undefined) return NO_ANCHOR;
      parts.push(spelling.target);
      if (spelling.target !== part) edits.push({ ...span, text: spelling.bytes });
    }
    return { anchor: parts.join("#"), edits };
  }

  /** What the last part of an anchor may become, the likest first. Undefined if it stays. */
  #namesFor(
    anchor: string,
    unedited: string,
    part: string,
    { style }: Link,
  ): { heading: number; all: string[] } | undefined {
    const { before, after } = this;
    const heading = before.isFixed(anchor) ? undefined : before.headingOf(anchor);
    if (heading === undefined) return undefined;
    const written = percentDecode(part);
    const isInWords = written === before.titleOf(heading) && style === "wikilink";
    // Words that differ only in case still lead there, but a reader sees them.
    if (after.leadsTo(unedited, heading) && !(isInWords && heading === this.renamed)) return undefined;
    const names = after.namesOf(heading);
    // A heading may have an anchor for each of several tools.
    const same = names[before.namesOf(heading).indexOf(written)];
    const words = after.titleOf(heading).replace(/[#|^[\]\s]+/g, " ").trim();
    const wantsWords = same === undefined && style === "wikilink" && written !== slugOf(written);
    return { heading, all: [...wantsWords ? [words] : [], ...same === undefined ? [] : [same], ...names, words] };
  }
}
