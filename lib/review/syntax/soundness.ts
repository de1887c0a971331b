// Whether a tree with errors still shows where each block starts and ends.
import type { SyntaxNode } from "../../deps/tree_sitter.ts";
import type { Part } from "./outline.ts";
import type { Source } from "./pieces.ts";

const PAIRS: Record<string, string> = { "{": "}", "(": ")", "[": "]" };
const BRACKETS = Object.entries(PAIRS).flat();

/** Macros make errors in C that is sound. There, each block with an error has to close every bracket that it opens. */
export function isSound(root: SyntaxNode, parts: readonly Part[], { text }: Source): boolean {
  if (!root.hasError) return true;
  if (root.isError) return false;
  const unread = root.descendantsOfType("ERROR").reduce((sum, node) => sum + node.endIndex - node.startIndex, 0);
  if (unread > text.length / 4) return false;
  const owners: Part[] = [];
  const claim = (part: Part): void => {
    for (const { first, last } of part.tail === undefined ? [part] : [part, part.tail]) {
      for (let row = first; row <= last; row++) owners[row] = part;
    }
    part.members?.forEach(claim);
  };
  parts.forEach(claim);
  const open: SyntaxNode[] = [];
  for (const bracket of root.descendantsOfType(BRACKETS)) {
    if (bracket.isMissing) continue;
    if (bracket.type in PAIRS) open.push(bracket);
    else {
      const opener = open.pop();
      if (opener === undefined || PAIRS[opener.type] !== bracket.type) return false;
      if (owners[opener.startPosition.row] !== owners[bracket.startPosition.row]) return false;
    }
  }
  return open.length === 0;
}
