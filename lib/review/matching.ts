// Which block of the base each block of today is: first in its own section, then in its file, and then in any other.
import { groupBy } from "../base/collections.ts";
import { alignItems } from "../patch/align.ts";
import type { ContentFile, ContentNode } from "./content_tree.ts";
import { isMovable, type Place, placesIn } from "./places.ts";
import { pairSections } from "./section_pairs.ts";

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
  const placesOf = (file: ContentFile | undefined): Place[] => file === undefined ? [] : [...placesIn(file).values()];
  const [olds, news] = [placesOf(before), placesOf(after)];
  const successors = pairSections(olds, news);
  const oldSections = groupBy(olds, ({ heads }) => successors.get(heads.at(-1)!) ?? heads.at(-1));
  const [kept, come] = [new Set<Place>(), new Set(news)];
  for (const [head, own] of groupBy(news, ({ heads }) => heads.at(-1))) {
    for (const [place, { from, how }] of matchInSection(oldSections.get(head) ?? [], own, successors)) {
      kept.add(from);
      come.delete(place);
      if (how !== undefined && isMovable(place.block)) shifts.set(place.block, { how, from });
    }
  }
  return { gone: olds.filter((place) => !kept.has(place)), come: [...come] };
}

type Origin = Pick<Shift, "from"> & Partial<Shift>;

/** Sections may change their order among themselves, but a class that passes a statement has moved. */
function matchInSection(
  former: readonly Place[],
  own: readonly Place[],
  successors: ReadonlyMap<ContentNode, ContentNode>,
): Map<Place, Origin> {
  const isHead = ({ block }: Place): boolean => block.level !== undefined;
  const origins = new Map<Place, Origin>();
  const align = (olds: Place[], news: Place[], keyOf: (place: Place) => string, how: Shift["how"]): void =>
    alignItems(olds.map(keyOf), news.map(keyOf)).forEach((source, at) => {
      const [from, place] = [olds[source?.index ?? -1], news[at]!];
      if (from && fingerprintAt(from) === fingerprintAt(place)) {
        origins.set(place, { from, how: source!.moved ? how : undefined });
      }
    });
  align(former.filter((place) => !isHead(place)), own.filter((place) => !isHead(place)), fingerprintAt, "order");
  const steady = new Set([...origins].flatMap(([place, { from, how }]) => how === undefined ? [place, from] : []));
  const numbers = new Map(own.map(({ block }, at) => [block, String(at)]));
  const numberOf = ({ block }: Place): string => numbers.get(successors.get(block) ?? block) ?? "lost";
  align(former.filter(isHead), own.filter(isHead), numberOf, "whole section");
  const steadyBefore = new Map<Place, number>();
  for (const places of [former, own]) {
    let count = 0;
    for (const place of places) steadyBefore.set(place, steady.has(place) ? count++ : count);
  }
  for (const [place, origin] of origins) {
    if (isHead(place) && steadyBefore.get(place) !== steadyBefore.get(origin.from)) origin.how = "order";
  }
  return origins;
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
