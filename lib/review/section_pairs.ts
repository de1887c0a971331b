// Which section of the base each section of today is. A section is known by its head: a heading, or the head of a class.
import { groupBy, remember } from "../base/collections.ts";
import { alignItems } from "../patch/align.ts";
import type { ContentNode } from "./content_tree.ts";
import { nameOfHead, type Place } from "./places.ts";

interface Outline {
  /** The heads directly under each head, or under none. */
  below: Map<ContentNode | undefined, Place[]>;
  /** The fingerprints of all the blocks under each head. */
  contents: Map<ContentNode, Set<string>>;
}

/** For each head of the base that lives on under the same heads, the head that it is now. */
export function pairSections(olds: readonly Place[], news: readonly Place[]): Map<ContentNode, ContentNode> {
  const [before, after] = [outlineOf(olds), outlineOf(news)];
  const successors = new Map<ContentNode, ContentNode>();
  const pairBelow = (oldParent?: ContentNode, parent?: ContentNode): void => {
    const former = before.below.get(oldParent)?.map(({ block }) => block) ?? [];
    const heads = after.below.get(parent)?.map(({ block }) => block) ?? [];
    const namesakes = groupBy(former, nameOfHead);
    for (const [name, own] of groupBy(heads, nameOfHead)) {
      for (const [old, head] of pairNamesakes(namesakes.get(name) ?? [], own, before, after)) successors.set(old, head);
    }
    // A head whose text is new takes the place of a lost one between the same neighbours. Its blocks have not moved.
    const numbers = new Map(heads.map((head, at) => [head, String(at)]));
    const sources = alignItems(former.map((old) => numbers.get(successors.get(old)!) ?? "lost"), [...numbers.values()]);
    heads.forEach((head, at) => {
      const old = former[sources[at]?.index ?? -1];
      if (old === undefined) return;
      successors.set(old, head);
      pairBelow(old, head);
    });
  };
  pairBelow();
  return successors;
}

function outlineOf(places: readonly Place[]): Outline {
  const contents = new Map<ContentNode, Set<string>>();
  for (const { block, heads } of places) {
    for (const head of heads) remember(contents, head, () => new Set()).add(block.fingerprint);
  }
  return {
    below: groupBy(places.filter(({ block }) => block.level !== undefined), ({ heads }) => heads.at(-1)),
    contents,
  };
}

/** Sections of one name go by the blocks that only one of them had, and the rest by their order. */
function pairNamesakes(
  former: readonly ContentNode[],
  heads: readonly ContentNode[],
  before: Outline,
  after: Outline,
): Map<ContentNode, ContentNode> {
  const holders = new Map<string, ContentNode | undefined>();
  for (const old of former.length + heads.length > 2 ? former : []) {
    for (const name of before.contents.get(old) ?? []) holders.set(name, holders.has(name) ? undefined : old);
  }
  const votes = holders.size === 0 ? [] : heads.flatMap((head) => {
    const shared = [...after.contents.get(head) ?? []].flatMap((name) => holders.get(name) ?? []);
    return Array.from(groupBy(shared, (old) => old), ([old, { length }]) => ({ old, head, length }));
  });
  const pairs = new Map<ContentNode, ContentNode>();
  const free = new Set(heads);
  for (const { old, head } of votes.sort((a, b) => b.length - a.length)) {
    if (!pairs.has(old) && free.delete(head)) pairs.set(old, head);
  }
  const rest = [...free];
  former.filter((old) => !pairs.has(old)).slice(0, rest.length).forEach((old, at) => pairs.set(old, rest[at]!));
  return pairs;
}
