// A body's blocks and what is in them, each read when it is first asked for.
import { remember } from "../../base/collections.ts";
import { KeptWith } from "../../base/kept_with.ts";
import { spanAt } from "../../base/lines.ts";
import type { Document } from "../document.ts";
import { endOf } from "./destinations.ts";
import type { Flavour } from "./flavour.ts";
import { readHtml } from "./html.ts";
import { type Inlines, readInlines } from "./inline.ts";
import { type Leaf, maskTemplates, sourceOf } from "./leaf.ts";
import { type Blocks, readBlocks } from "./leaves.ts";

export interface Body extends Blocks {
  flavour: Flavour;
  /** Of the definitions. */
  labels: ReadonlySet<string>;
  /** Offsets count from the leaf's start. */
  inlinesOf(leaf: Leaf): Inlines;
}

const bodies = new KeptWith<Document, Body[]>();

export function bodyOf(document: Document, flavour: Flavour = {}): Body {
  const others = bodies.get(document) ?? [];
  const known = others.find((body) => isSameFlavour(body.flavour, flavour));
  if (known !== undefined) return known;
  const body = readBody(document, flavour);
  bodies.set(document, [...others, body]);
  return body;
}

/** Has each definition and the leaves at the offsets, and perhaps no others. For a long body, that is much quicker. */
export function bodyAt(offsets: readonly number[], document: Document, flavour: Flavour = {}): Body {
  const wanted = offsets.concat(signsIn(document, "]:")).sort((a, b) => a - b);
  return readBody(document, flavour, wanted);
}

/** The offsets of a mark in the body, in order. Finding a character is several times quicker than finding a pattern. */
export function signsIn({ text, bodyStart }: Document, mark: string, sign?: RegExp): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(mark, bodyStart); at >= 0; at = text.indexOf(mark, at + 1)) {
    if (sign === undefined || endOf(sign, text, at) !== undefined) offsets.push(at);
  }
  return offsets;
}

function readBody(document: Document, flavour: Flavour, wanted?: readonly number[]): Body {
  const { leaves, definitions } = readBlocks(document, flavour, wanted);
  const labels = new Set(definitions.map(({ label }) => label));
  const inlines = new Map<Leaf, Inlines>();
  const read = (leaf: Leaf): Inlines => {
    const source = leaf.kind === "code" ? "" : maskTemplates(sourceOf(document.text, leaf));
    return leaf.kind === "html"
      ? { destinations: [], references: [], ...readHtml(source) }
      : readInlines(source, labels, flavour);
  };
  return { leaves, definitions, labels, flavour, inlinesOf: (leaf) => remember(inlines, leaf, () => read(leaf)) };
}

function isSameFlavour(a: Flavour, b: Flavour): boolean {
  return !a.hasMath === !b.hasMath && !a.isMdx === !b.isMdx && !a.fenceEndsHtml === !b.fenceEndsHtml &&
    a.isIndentedProse === b.isIndentedProse;
}

/** The leaves that hold any of the offsets, which are in order, but for code. */
export function leavesAt(offsets: readonly number[], { leaves }: Body): Leaf[] {
  const found: Leaf[] = [];
  for (const offset of offsets) {
    if (found.length > 0 && offset < found.at(-1)!.end) continue;
    const leaf = spanAt(leaves, offset);
    if (leaf !== undefined && leaf.kind !== "code") found.push(leaf);
  }
  return found;
}
