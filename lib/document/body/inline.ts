// CommonMark's reading of a paragraph, as far as links go. Emphasis never bears on them.
import { groupBy } from "../../base/collections.ts";
import type { Span } from "../../base/lines.ts";
import { endOf, labelEnd, labelKey, readInlineTail, readSpacedDestination } from "./destinations.ts";
import type { Flavour } from "./flavour.ts";
import { type Markup, readTag } from "./html.ts";

export interface Inlines extends Markup {
  /** `opener` is the offset of the `[` before the link's text. */
  destinations: (Span & { opener: number; isImage: boolean; hasBareSpace: boolean; isInAltText?: boolean })[];
  /** The uses of definitions. */
  references: (Span & { label: string; isImage: boolean })[];
}

const MARK = /[\\`<[\]${]/g;
const BACKTICKS = /`+/y;
const AUTOLINK = /<(?:[A-Za-z][A-Za-z0-9.+-]{1,31}:[^<>\0- ]*|[\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z0-9][A-Za-z0-9.-]*)>/y;
/** Not the dollars of `$5 or $6`, nor those of `$HOME/$USER`. */
const MATH = /(?<![\w$])\$(?![\s$])(?:[^$`\\]|\\[^]){1,2048}(?<!\s)\$(?!\w)/y;
const MAX_LABEL = 999;

/** `labels` has the key of each definition in the body. */
export function readInlines(source: string, labels: ReadonlySet<string>, flavour: Flavour): Inlines {
  return new InlineReader(source, labels, flavour).read();
}

class InlineReader {
  readonly #found: Inlines = { destinations: [], references: [], attributes: [], verbatim: [] };
  readonly #openers: { at: number; isImage: boolean }[] = [];
  /** A link holds no other, so a `[` before the last one's can only open an image. */
  #lastLink = -1;
  #lastEscaped = -1;
  #lastOpener = -1;
  /** What a search has shown not to be in the rest of the source. */
  #missing: Set<string> | undefined;
  #backtickRuns: Map<number, RegExpExecArray[]> | undefined;

  constructor(
    private readonly source: string,
    private readonly labels: ReadonlySet<string>,
    private readonly flavour: Flavour,
  ) {}

  read(): Inlines {
    for (let end = endOf(MARK, this.source, 0); end !== undefined;) {
      end = endOf(MARK, this.source, this.#readMark(end - 1) ?? end);
    }
    return this.#found;
  }

  /** Where to read on, if that is not just after the mark. */
  #readMark(at: number): number | undefined {
    const { source, flavour } = this;
    switch (source[at]) {
      case "\\":
        return (this.#lastEscaped = at + 1) + 1;
      case "`":
        return this.#readCodeSpan(at);
      case "<":
        return this.#readAngle(at);
      case "[":
        this.#openers.push({ at, isImage: source[at - 1] === "!" && this.#lastEscaped !== at - 1 });
        this.#lastOpener = at;
        return undefined;
      case "]":
        return this.#closeBracket(at);
      case "$":
        if (!flavour.hasMath) return undefined;
        return this.#hide(at, source[at + 1] === "$" ? this.#after("$$", at + 2) : endOf(MATH, source, at));
      default:
        return flavour.isMdx && source.startsWith("{/*", at) ? this.#hide(at, this.#after("*/", at + 3)) : undefined;
    }
  }

  #hide(start: number, end: number | undefined): number | undefined {
    if (end !== undefined) this.#found.verbatim.push({ start, end });
    return end;
  }

  #after(closer: string, from: number): number | undefined {
    const at = this.#missing?.has(closer) ? -1 : this.source.indexOf(closer, from);
    if (at < 0) (this.#missing ??= new Set()).add(closer);
    return at < 0 ? undefined : at + closer.length;
  }

  /** A code span ends at the next run of exactly as many backticks; a run without one is ordinary text. */
  #readCodeSpan(start: number): number {
    const { source } = this;
    const inside = endOf(BACKTICKS, source, start)!;
    const next = source.indexOf("`", inside);
    if (next < 0) return inside;
    const nextEnd = endOf(BACKTICKS, source, next)!;
    if (nextEnd - next === inside - start) return this.#hide(start, nextEnd)!;
    this.#backtickRuns ??= groupBy([...source.matchAll(/`+/g)].reverse(), (run) => run[0].length);
    const closers = this.#backtickRuns.get(inside - start) ?? [];
    while (closers.length > 0 && closers.at(-1)!.index < inside) closers.pop();
    return closers.length === 0 ? inside : this.#hide(start, closers.at(-1)!.index + inside - start)!;
  }

  #readAngle(at: number): number | undefined {
    const { source } = this;
    const autolinkEnd = endOf(AUTOLINK, source, at);
    if (autolinkEnd !== undefined) return autolinkEnd;
    if (source.startsWith("<!--", at)) return this.#hide(at, this.#after("-->", at + 2));
    if (source.startsWith("<![CDATA[", at)) return this.#after("]]>", at);
    if (source[at + 1] === "?") return this.#after("?>", at + 2);
    if (source[at + 1] === "!") return /[A-Za-z]/.test(source[at + 2] ?? "") ? this.#after(">", at) : undefined;
    return readTag(source, at, this.flavour.isMdx ?? false, this.#found.attributes);
  }

  #closeBracket(close: number): number | undefined {
    const { source } = this;
    const opener = this.#openers.pop();
    if (opener === undefined || (!opener.isImage && opener.at < this.#lastLink)) return undefined;
    const { at, isImage } = opener;
    const hasTail = source[close + 1] === "(";
    const tail = hasTail ? readInlineTail(source, close + 1) : undefined;
    const end = tail?.end ?? this.#readReference(at, close, isImage);
    if (end !== undefined && !isImage) this.#lastLink = at;
    if (end !== undefined && isImage) this.#markAltText(at);
    const destination = hasTail && end === undefined ? readSpacedDestination(source, close + 1) : tail?.destination;
    if (destination !== undefined) {
      const { start, end } = destination;
      this.#found.destinations.push({ start, end, opener: at, isImage, hasBareSpace: !tail });
    }
    return end;
  }

  #markAltText(from: number): void {
    const { destinations } = this.#found;
    // Stopping at one that is marked keeps the time linear for images within images.
    for (let at = destinations.length - 1; at >= 0 && destinations[at]!.start > from; at--) {
      if (destinations[at]!.isInAltText) return;
      destinations[at]!.isInAltText = true;
    }
  }

  #readReference(open: number, close: number, isImage: boolean): number | undefined {
    if (this.labels.size === 0) return undefined;
    const end = labelEnd(this.source, close + 1) ?? close + 1;
    const isFull = end > close + 3;
    if (!isFull && (this.#lastOpener !== open || close - open > MAX_LABEL + 1)) return undefined;
    const label = labelKey(isFull ? this.source.slice(close + 2, end - 1) : this.source.slice(open + 1, close));
    if (!this.labels.has(label)) return undefined;
    this.#found.references.push({ start: open, end, label, isImage });
    return end;
  }
}
