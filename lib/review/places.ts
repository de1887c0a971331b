// Where each block stands in its file. Under `moves: review` a verdict names the place as well as the content.
import { remember } from "../base/collections.ts";
import { type ContentFile, type ContentNode, hashOf } from "./content_tree.ts";

export interface Place {
  file: ContentFile;
  block: ContentNode;
  /** The headings or classes that it is under, from the outermost. */
  heads: readonly ContentNode[];
  /** The block before it under the same heads. */
  previous: Place | undefined;
  /** How many blocks just like it come before it under the same heads. */
  repeat: number;
  /** How many such blocks there are in all. */
  copies(): number;
}

interface Section {
  heads: ContentNode[];
  last?: Place;
  seen: Map<string, number>;
}

const known = new WeakMap<ContentFile, Map<ContentNode, Place>>();

export function placesIn(file: ContentFile): ReadonlyMap<ContentNode, Place> {
  return remember(known, file, () => {
    const places = new Map<ContentNode, Place>();
    const open: Section[] = [{ heads: [], seen: new Map() }];
    const visit = (node: ContentNode): void => {
      if (node.kind === "file" || node.kind === "section") {
        node.children.forEach(visit);
        // A class ends with its last line, where a heading's section goes on through the deeper ones after it.
        if (node.children[0]?.isNamed && node.children[0] === open.at(-1)!.heads.at(-1)) open.pop();
        return;
      }
      const { level } = node;
      while (level !== undefined && (open.at(-1)!.heads.at(-1)?.level ?? 0) >= level) open.pop();
      const section = open.at(-1)!;
      const name = level === undefined ? node.fingerprint : nameOfHead(node);
      const repeat = section.seen.get(name) ?? 0;
      section.seen.set(name, repeat + 1);
      const place = {
        file,
        block: node,
        heads: section.heads,
        previous: section.last,
        repeat,
        copies: () => section.seen.get(name)!,
      };
      places.set(node, place);
      if (level === undefined) section.last = isMovable(node) ? place : section.last;
      else open.push({ heads: [...section.heads, node], seen: new Map() });
    };
    visit(file.root);
    return places;
  });
}

/** Frontmatter is bound to its file, and its order means nothing. */
export function isMovable({ hash, fingerprint }: ContentNode): boolean {
  return hash === fingerprint;
}

/** A class is the same section while it has the same name, and a heading while it has the same text. */
export function nameOfHead({ isNamed, label, hash }: ContentNode): string {
  return isNamed ? label : hash;
}

/** Tells a section from all others of its file. Another namesake gives each of them a new key. */
function sectionKey({ file, heads }: Place): string {
  return JSON.stringify(heads.map((head) => {
    const { repeat, copies } = placesIn(file).get(head)!;
    return copies() === 1 ? [nameOfHead(head), repeat] : [nameOfHead(head), repeat, copies()];
  }));
}

/** The name of a block in its section, with as many copies as it has there. An edit to another block leaves it as it is. */
export function nameInSection(place: Place): string {
  const { file, block, copies } = place;
  return hashOf("place", JSON.stringify([file.path, sectionKey(place), block.hash, copies()]), 2);
}

/** The name of a block in its section, after the one before it. */
export function nameInOrder(place: Place): string {
  const { repeat, previous } = place;
  return hashOf("order", JSON.stringify([nameInSection(place), repeat, previous?.block.hash, previous?.repeat]), 2);
}

export function placeNamesOf(file: ContentFile, block: ContentNode): string[] {
  const place = placesIn(file).get(block)!;
  return isMovable(block) ? [nameInSection(place), nameInOrder(place)] : [];
}
