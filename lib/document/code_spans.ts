import { spanAt } from "../base/lines.ts";
import { type Body, bodyOf } from "./body/body.ts";
import { endOf } from "./body/destinations.ts";
import type { Flavour } from "./body/flavour.ts";
import type { Document } from "./document.ts";

const VERBATIM_HTML = /<(?:!--|pre|script|style|code)/iy;

/** Whether the body at `offset` is code, math or a comment, where nothing is a link or a field. */
export function isVerbatim(document: Document, offset: number, flavour?: Flavour): boolean {
  return offset >= document.bodyStart && isVerbatimIn(bodyOf(document, flavour), document, offset);
}

/** The same, given a body that has the leaf at `offset`. */
export function isVerbatimIn(body: Body, document: Document, offset: number): boolean {
  const leaf = spanAt(body.leaves, offset);
  if (leaf === undefined) return false;
  if (leaf.kind === "code") return true;
  if (leaf.kind === "html" && endOf(VERBATIM_HTML, document.text, leaf.start) !== undefined) return true;
  return spanAt(body.inlinesOf(leaf).verbatim, offset - leaf.start) !== undefined;
}
