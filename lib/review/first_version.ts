// Records of hash version 1 name the blocks that a file had then. These find them for a block of today.
import { remember } from "../base/collections.ts";
import { KeptWith } from "../base/kept_with.ts";
import { firstIndex } from "../base/search.ts";
import type { ContentFile, ContentNode } from "./content_tree.ts";

const keysByName = new KeptWith<ContentFile, Map<string, ContentNode>>();

function keysOf(file: ContentFile): Map<string, ContentNode> {
  const index = (): Map<string, ContentNode> =>
    new Map(file.blocks.filter(({ kind }) => kind === "key").map((key) => [key.label, key]));
  return remember(keysByName, file, index);
}

/** The blocks of version 1 that hold any of this one's text. A block that was in none goes with the nearest. */
export function firstBlocksOf(file: ContentFile, block: ContentNode): ContentNode[] {
  const first = file.inFirstVersion();
  if (first === file) return [block];
  // Keys may share a line, and one whose place is not known spans all the frontmatter.
  if (block.kind === "key") return [keysOf(first).get(block.label)!];
  const { blocks } = first;
  const found = (block.tail === undefined ? [block] : [block, block.tail]).flatMap(({ start, end }) => {
    const from = Math.min(firstIndex(blocks.length, (at) => blocks[at]!.end > start), blocks.length - 1);
    return blocks.slice(from, Math.max(from + 1, firstIndex(blocks.length, (at) => blocks[at]!.start >= end)));
  });
  return [...new Set(found)];
}

/**
 * Tells whether version 1 can see that a block of `after` is new. Where it cannot, its verdicts are about the text as it was
 * before, and must not count for the change.
 */
export function newInFirstVersion(
  before: ContentFile | undefined,
  after: ContentFile,
): (block: ContentNode) => boolean {
  let known: Set<string> | undefined;
  return (block) => {
    if (before === undefined) return true;
    if (before.inFirstVersion() === before && after.inFirstVersion() === after) return true;
    known ??= new Set(before.inFirstVersion().blocks.map(({ fingerprint }) => fingerprint));
    return block.kind !== "directive" &&
      firstBlocksOf(after, block).some(({ fingerprint }) => !known!.has(fingerprint));
  };
}
