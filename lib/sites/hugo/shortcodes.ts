// Finds the shortcodes of a body. Hugo runs them before it reads any Markdown, so also those in code and comments.
import { remember } from "../../base/collections.ts";
import { KeptWith } from "../../base/kept_with.ts";
import type { Span } from "../../base/lines.ts";
import type { Document } from "../../document/document.ts";
import type { Argument } from "../shortcode_links.ts";
import type { HugoSite } from "./config.ts";
import { shortcodeTemplate } from "./templates.ts";

/** Its span is the opening tag. */
export interface Shortcode extends Span {
  name: string;
  /** It is written with `%`, so what it gives is read as Markdown. */
  isMarkdown: boolean;
  arguments: Argument[];
  /** What stands between its two tags, if it has two. */
  inner?: Span;
}

const ARGUMENT = /(?:([\w-]+)\s*=\s*)?(?:"((?:[^"\\]|\\.)*)"|`([^`]*)`|([^\s"`]+))/dg;
const found = new KeptWith<Document, { shortcodes: Shortcode[]; escaped: Span[] }>();

/** `escaped` has those written with a comment's marks, which Hugo shows and does not run. */
export function shortcodesOf(document: Document): { shortcodes: Shortcode[]; escaped: Span[] } {
  return remember(found, document, () => {
    const { text } = document;
    const shortcodes: Shortcode[] = [];
    const escaped: Span[] = [];
    const open = new Map<string, Shortcode[]>();
    const opener = /\{\{([<%])(\/\*)?/g;
    opener.lastIndex = document.bodyStart;
    for (let match; (match = opener.exec(text)) !== null;) {
      const closer = `${match[2] ? "*/" : ""}${match[1] === "<" ? ">" : "%"}}}`;
      const from = opener.lastIndex;
      const to = text.indexOf(closer, from);
      // Hugo builds nothing from such a file.
      if (to < 0) break;
      const span = { start: match.index, end: opener.lastIndex = to + closer.length };
      const inside = text.slice(from, to);
      const [head, slash, name] = /^\s*(\/\s*)?([\p{L}\p{N}_.-]+(?:\/[\p{L}\p{N}_.-]+)*)/u.exec(inside) ?? [];
      if (match[2]) escaped.push(span);
      else if (name === undefined) continue;
      else if (slash !== undefined) {
        const opening = open.get(name)?.pop();
        if (opening !== undefined) opening.inner = { start: opening.end, end: span.start };
      } else {
        const isClosed = /["`\s]\/\s*$/.test(inside.slice(-16));
        const written = inside.slice(head!.length, isClosed ? inside.lastIndexOf("/") : undefined);
        const shortcode = {
          ...span,
          name,
          isMarkdown: match[1] === "%",
          arguments: argumentsIn(written, from + head!.length),
        };
        shortcodes.push(shortcode);
        if (!isClosed) remember(open, name, () => []).push(shortcode);
      }
    }
    return { shortcodes, escaped };
  });
}

function argumentsIn(written: string, offset: number): Argument[] {
  return Array.from(written.matchAll(ARGUMENT), (match) => {
    const [start, end] = (match.indices![2] ?? match.indices![3] ?? match.indices![4])!;
    return { name: match[1], value: written.slice(start, end), start: offset + start, end: offset + end };
  });
}

/** Hugo's own `highlight` and `comment`, and the names that sites give to shortcodes for code, math and diagrams. */
const NAMED_FOR_CODE =
  /^(?:highlight|comment|code(?:[-_]?(?:block|toggle))?|text|terminal|prism|mermaid|plantuml|katex|math|latex|chart|qr)$|\.inline$/i;
const TEMPLATE_OF_CODE = /(?:<pre\b[^>]*>\s*(?:<code\b[^>]*>\s*)?\{\{|\bhighlight )[^}]*\.Inner/i;

function holdsCode({ name, isMarkdown, arguments: values }: Shortcode, hugo: HugoSite): boolean {
  // As in a tab of code, with `lang="go"`.
  const hasLanguage = !isMarkdown && values.some(({ name }) => name === "lang" || name === "codelang");
  return NAMED_FOR_CODE.test(name) || hasLanguage || TEMPLATE_OF_CODE.test(shortcodeTemplate(name, hugo) ?? "");
}

/** What is not read as Markdown, in order. */
export function hiddenSpans(document: Document, hugo: HugoSite): Span[] {
  const { shortcodes, escaped } = shortcodesOf(document);
  const inners = shortcodes.flatMap((each) => each.inner && holdsCode(each, hugo) ? [each.inner] : []);
  const spans: Span[] = [];
  for (const span of [...inners, ...escaped].sort((a, b) => a.start - b.start)) {
    if (span.start >= (spans.at(-1)?.end ?? 0)) spans.push(span);
  }
  return spans;
}
