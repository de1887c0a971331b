// A body's blocks and what is in them, each read when it is first asked for.
import { remember } from "../../base/collections.ts";
import { KeptWith } from "../../base/kept_with.ts";
import { spanAt } from "../../base/lines.ts";
import type { Document } from "../document.ts";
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
  const { leaves, definitions } = readBlocks(document, flavour);
  const labels = new Set(definitions.map(({ label }) => label));
  const inlines = new Map<Leaf, Inlines>();
  const read = (leaf: Leaf): Inlines => {
    const source = leaf.kind === "code" ? "" : maskTemplates(sourceOf(document.text, leaf));
    return leaf.kind === "html"
      ? { destinations: [], references: [], ...readHtml(source) }
      : readInlines(source, labels, flavour);
  };
  const body: Body = {
    leaves,
    definitions,
    labels,
    flavour,
    inlinesOf: (leaf) => remember(inlines, leaf, () => read(leaf)),
  };
  bodies.set(document, [...others, body]);
  return body;
}

function isSameFlavour(a: Flavour, b: Flavour): boolean {
  return !a.hasMath === !b.hasMath && !a.isMdx === !b.isMdx && !a.fenceEndsHtml === !b.fenceEndsHtml &&
    a.isIndentedProse === b.isIndentedProse;
}

/** The leaves that hold any of the offsets, but for code. */
export function leavesAt(offsets: readonly number[], { leaves }: Body): Leaf[] {
  const found = new Set(offsets.map((offset) => spanAt(leaves, offset)));
  return [...found].filter((leaf): leaf is Leaf => leaf !== undefined && leaf.kind !== "code");
}
