import type { Document } from "../../document/document.ts";
import type { Link } from "../../document/link.ts";
import { childrenOf, isScalar, type Node } from "../../document/node.ts";
import { percentDecode } from "../../sites/urls.ts";

/** A target as `Link` has it, and the bytes that spell it. */
export interface Encoded {
  target: string;
  bytes: string;
}

const FOLDS = [(step: string) => step.normalize().toLowerCase(), (step: string) => step.normalize(), String];

/**
 * The ways to put a path in the place of a link's target, the likest first. A step that the link has already keeps its
 * bytes, and at first also its case.
 */
export function* encodeLike(path: string, link: Link, document: Document): Generator<Encoded> {
  const { start, end } = link.targetSpan!;
  const steps = link.target.split("/");
  const stepBytes = document.text.slice(start, end).split("/");
  const quote = start < document.bodyStart ? quoteAround(document.fields, start, document.text) : "";
  const spell = (fold: (step: string) => string, encode: (step: string) => string): Encoded => {
    const known = stepBytes.length === steps.length ? steps.map((step) => fold(percentDecode(step))) : [];
    const parts = path.split("/").map((step): Encoded => {
      const at = known.indexOf(fold(step));
      return at < 0
        ? { target: encode(step), bytes: inQuotes(encode(step), quote) }
        : { target: steps[at]!, bytes: stepBytes[at]! };
    });
    return { target: parts.map(({ target }) => target).join("/"), bytes: parts.map(({ bytes }) => bytes).join("/") };
  };
  // Nearly all names are ASCII in lower case, which every fold leaves as it is.
  const folds = /[A-Z%\x80-\uffff]/.test(path + link.target) ? FOLDS : [String];
  const unfit = link.form === "wikilink" ? /[#|[\]\n]/ : /[#\n]/;
  for (const encode of encodersOf(link, document.text.slice(start, end), document.text[start - 1] === "<")) {
    for (const fold of folds) {
      const encoded = spell(fold, encode);
      if (!unfit.test(encoded.target)) yield encoded;
    }
  }
}

function encodersOf({ form, target }: Link, bytes: string, isBracketed: boolean): ((step: string) => string)[] {
  const isEncoded = percentDecode(target) !== target;
  const inCase = (code: string): string => /%(?:[a-f][\da-f]|\d[a-f])/.test(target) ? code.toLowerCase() : code;
  // A space in the target may be written as an entity.
  const takesSpaces = /\s/.test(bytes) || (isBracketed && !target.includes("%20"));
  const encode = (step: string): string => {
    if (/^[\w.~-]*$/.test(step)) return step;
    const takesBrackets = !/%2[89]/.test(target) && (isBracketed || /^(?:[^()]|\([^()]*\))*$/.test(step));
    const isUnfit = (character: string): boolean =>
      /[%#?<>"\\`|\p{Cc}]/u.test(character) ||
      (/\s/.test(character) && !takesSpaces) ||
      (/[()]/.test(character) && !takesBrackets) ||
      (character === "'" && form !== "inline" && form !== "definition") ||
      (character === "&" && /&#?\w+;/.test(step)) ||
      (character > "\x7f" && /%[89a-f]/i.test(target)) ||
      (/[^\w.~-]/.test(character) && target.toUpperCase().includes(percentEncode(character)));
    return Array.from(step, (character) => isUnfit(character) ? inCase(percentEncode(character)) : character).join("");
  };
  if (form !== "wikilink" && form !== "tag") return [encode];
  return isEncoded ? [encode, String] : form === "tag" ? [String, encode] : [String];
}

function percentEncode(character: string): string {
  const bytes = new TextEncoder().encode(character);
  return Array.from(bytes, (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
}

/** The first character of the value in the frontmatter that holds an offset. */
function quoteAround(node: Node, offset: number, text: string): string {
  if (isScalar(node)) return node.start <= offset && offset < node.end ? text[node.start]! : "";
  return childrenOf(node).map((child) => quoteAround(child, offset, text)).find((quote) => quote !== "") ?? "";
}

function inQuotes(text: string, quote: string): string {
  return quote === '"' ? text.replace(/["\\]/g, "\\$&") : quote === "'" ? text.replaceAll("'", "''") : text;
}
