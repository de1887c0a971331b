// Which lines of a source file are which block.
import type { SyntaxNode } from "../../deps/tree_sitter.ts";
import { labelOf } from "../content_tree.ts";
import { blocksOfPieces, isBlank, type Piece, piecesOf, type Rows, rowsOf, type Source } from "./pieces.ts";

/** A block, or with `members` a section, whose head has these rows. */
export interface Part extends Rows {
  kind: string;
  name?: string;
  members?: Part[];
  tail?: Rows;
}

interface Scope {
  name: string;
  isClass: boolean;
  depth: number;
}

/** What is nested deeper is one block. */
const DEEPEST = 20;

export function outlineOf(root: SyntaxNode, source: Source): Part[] {
  const rows = { first: 0, last: source.lines.length - 1 };
  return partsOf(piecesOf(root.children, source), rows, { name: "", isClass: false, depth: 0 }, source);
}

function partsOf(pieces: readonly Piece[], rows: Rows, scope: Scope, source: Source): Part[] {
  return blocksOfPieces(pieces, rows, source).map((piece) => {
    const part = { ...nameOf(piece, scope), first: piece.first, last: piece.last };
    return scope.depth < DEEPEST ? { ...part, ...sectionOf(piece, scope, source) } : part;
  });
}

function nameOf({ kind, name }: Piece, scope: Scope): Pick<Part, "kind" | "name"> {
  if (kind === "imports") return { kind, name: kind };
  if (kind === "comment" || kind === "attribute" || kind === "divider") return { kind: "block" };
  return {
    kind: kind === "function" && scope.isClass ? "method" : kind,
    name: name && labelOf((scope.name === "" || kind === "test" ? name : `${scope.name}.${name}`).slice(0, 400)),
  };
}

/** A member that shares a line with the head or with the closing lines is part of them. */
function sectionOf(piece: Piece, outer: Scope, source: Source): Partial<Part> | undefined {
  if (piece.body === undefined) return undefined;
  const { opener, closer, members } = piece.body;
  const pieces = piecesOf(members, source);
  let headLast = rowsOf(opener, source)?.last ?? piece.last;
  let tailFirst = closer?.startPosition.row ?? piece.last + 1;
  if (pieces[0] !== undefined && pieces[0].first <= headLast) headLast = pieces.shift()!.last;
  if (pieces.length > 0 && pieces.at(-1)!.last >= tailFirst) tailFirst = pieces.pop()!.first;
  if (tailFirst <= headLast || (closer === undefined && pieces.length === 0)) return undefined;
  const hasTail = tailFirst <= piece.last && !isBlank(source.lines[tailFirst]!);
  if (closer !== undefined && !hasTail) return undefined;
  const scope = {
    name: (piece.scope ?? piece.name) || outer.name,
    isClass: piece.kind === "class" || (piece.scope === "" && outer.isClass),
    depth: outer.depth + 1,
  };
  return {
    name: nameOf(piece, outer).name ?? piece.kind,
    last: headLast,
    members: partsOf(pieces, { first: headLast + 1, last: tailFirst - 1 }, scope, source),
    tail: hasTail ? { first: tailFirst, last: piece.last } : undefined,
  };
}

/** The rows that start inside a string. */
export function rowsInStrings(root: SyntaxNode, source: Source): Set<number> {
  const { strings, isDocstring } = source.language;
  const rows = new Set<number>();
  let done = 0;
  for (const node of root.descendantsOfType(strings)) {
    const [first, { row, column }] = [node.startPosition.row, node.endPosition];
    const last = column === 0 ? row - 1 : row;
    if (last <= Math.max(first, done) || isDocstring?.(node)) continue;
    for (let next = Math.max(first, done) + 1; next <= last; next++) rows.add(next);
    done = last;
  }
  return rows;
}
