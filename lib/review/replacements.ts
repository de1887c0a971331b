// Which lost block each new block of a file has replaced.
import { groupBy } from "../base/collections.ts";
import { alignItems } from "../patch/align.ts";
import { type ContentFile, type ContentNode, textOf } from "./content_tree.ts";
import type { Matching } from "./matching.ts";
import { isMovable, nameOfHead, placesIn } from "./places.ts";

/** Past this many lost blocks of one kind in a section, comparing each with each would take too long. */
const MOST_COMPARED = 20;

export function replacements(
  before: ContentFile,
  after: ContentFile,
  matching: Matching,
): Map<ContentNode, ContentNode> {
  const replaced = byPlace(before, after, matching);
  const taken = new Set(replaced.values());
  const groupOf = (file: ContentFile, block: ContentNode): string =>
    JSON.stringify([block.kind, ...placesIn(file).get(block)!.heads.map(nameOfHead)]);
  const lost = groupBy(
    before.blocks.filter((old) => matching.gone.has(old) && !taken.has(old) && isMovable(old)),
    (old) => groupOf(before, old),
  );
  // Where its neighbours have moved, an edited block is known by its words.
  for (const block of lost.size === 0 ? [] : after.blocks) {
    const candidates = matching.come.has(block) && !replaced.has(block) ? lost.get(groupOf(after, block)) ?? [] : [];
    if (candidates.length > MOST_COMPARED) continue;
    const at = candidates.findIndex((old) => sharesMostWords(textOf(before, old), textOf(after, block)));
    if (at >= 0) replaced.set(block, candidates.splice(at, 1)[0]!);
  }
  return replaced;
}

function sharesMostWords(one: string, other: string): boolean {
  const [a, b] = [new Set(one.match(/\S+/g)), new Set(other.match(/\S+/g))];
  return [...a].filter((word) => b.has(word)).length > 0.6 * Math.max(a.size, b.size);
}

/** A named block takes the place of the one of its name, and any other new block that of a lost one between the same neighbours. */
function byPlace(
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
