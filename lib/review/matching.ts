// Which block of the base each block of today is: first in its own section, then in its file, and then in any other.
import { groupBy } from "../base/collections.ts";
import { alignItems } from "../patch/align.ts";
import type { ContentFile, ContentNode } from "./content_tree.ts";
import { isMovable, nameOfHead, type Place, placesIn, sectionKey } from "./places.ts";

/** A file that differs between the base and now. */
export interface FilePair {
  before: ContentFile | undefined;
  after: ContentFile | undefined;
}

/** How a block came to be where it is: from another `section`, in another `order`, or with its `whole section`. */
export interface Shift {
  how: "section" | "order" | "whole section";
  from: Place;
}

export interface Matching {
  /** The blocks of the base that are nowhere now. */
  gone: Set<ContentNode>;
  /** The blocks that were nowhere in the base, or not as often. */
  come: Set<ContentNode>;
  shifts: Map<ContentNode, Shift>;
}

interface Leftovers {
  gone: Place[];
  come: Place[];
}

export function matchBlocks(pairs: readonly FilePair[]): Matching {
  const shifts = new Map<ContentNode, Shift>();
  const left = pairs.map((pair) => matchAnywhere([matchInSections(pair, shifts)], shifts));
  // Matching by fingerprint lets prose move between files, and never a key, which is bound to its path.
  const { gone, come } = matchAnywhere(left, shifts);
  return { gone: new Set(gone.map(({ block }) => block)), come: new Set(come.map(({ block }) => block)), shifts };
}

function matchInSections({ before, after }: FilePair, shifts: Map<ContentNode, Shift>): Leftovers {
  const [olds, news] = [before, after].map((file) => file === undefined ? [] : [...placesIn(file).values()]);
  const successors = reworded(olds!, news!);
  // Sections are put in order among themselves, apart from the other blocks.
  const keyOf = ({ block }: Place, heads: readonly ContentNode[]): string =>
    `${block.level === undefined} ${sectionKey(heads)}`;
  const oldSections = groupBy(olds!, (place) => keyOf(place, place.heads.map((head) => successors.get(head) ?? head)));
  const [kept, come] = [new Set<Place>(), new Set(news)];
  for (const [key, own] of groupBy(news!, (place) => keyOf(place, place.heads))) {
    const former = oldSections.get(key) ?? [];
    const sources = alignItems(former.map(fingerprintAt), own.map(fingerprintAt));
    for (const [index, place] of own.entries()) {
      const from = former[sources[index]?.index ?? -1];
      if (from === undefined || fingerprintAt(from) !== fingerprintAt(place)) continue;
      kept.add(from);
      come.delete(place);
      const how = place.block.level === undefined ? "order" : "whole section";
      if (sources[index]!.moved && isMovable(place.block)) shifts.set(place.block, { how, from });
    }
  }
  return { gone: olds!.filter((place) => !kept.has(place)), come: [...come] };
}

/** For each head of the base whose text is gone, the new one that stands in its place. Its blocks have not moved. */
function reworded(olds: readonly Place[], news: readonly Place[]): Map<ContentNode, ContentNode> {
  const [before, after] = [olds, news].map((places) =>
    places.map(({ block }) => block).filter(({ level }) => level !== undefined)
  );
  const sources = alignItems(before!.map(nameOfHead), after!.map(nameOfHead));
  return new Map(after!.flatMap((head, index) => {
    const old = before![sources[index]?.index ?? -1];
    return old === undefined || nameOfHead(old) === nameOfHead(head) ? [] : [[old, head] as const];
  }));
}

function matchAnywhere(leftovers: readonly Leftovers[], shifts: Map<ContentNode, Shift>): Leftovers {
  const waiting = groupBy(leftovers.flatMap(({ gone }) => gone).reverse(), fingerprintAt);
  const come = leftovers.flatMap(({ come }) => come).filter((place) => {
    const from = waiting.get(fingerprintAt(place))?.pop();
    if (from !== undefined && isMovable(place.block)) shifts.set(place.block, { how: "section", from });
    return from === undefined;
  });
  return { gone: [...waiting.values()].flatMap((places) => places.reverse()), come };
}

function fingerprintAt({ block }: Place): string {
  return block.fingerprint;
}

/** A named block takes the place of the one of its name, and any other new block that of a lost one between the same neighbours. */
export function replacements(
  { blocks: before }: ContentFile,
  { blocks: after }: ContentFile,
  { gone, come }: Matching,
): Map<ContentNode, ContentNode> {
  const nameOf = ({ kind, label, isNamed, fingerprint }: ContentNode): string =>
    isNamed ? `${kind} ${label}` : fingerprint;
  const sources = alignItems(before.map(nameOf), after.map(nameOf));
  return new Map(after.flatMap((block, index) => {
    const old = before[sources[index]?.index ?? -1];
    if (old === undefined || !come.has(block) || !gone.has(old)) return [];
    // A function may be renamed, but a key of another name is another key.
    const isAlike = old.kind === "key" || block.kind === "key"
      ? nameOf(old) === nameOf(block)
      : isMovable(old) === isMovable(block);
    return isAlike ? [[block, old] as const] : [];
  }));
}
