// Groups sibling nodes into runs of whole lines. Rows count from 0, and `last` is included.
import type { SyntaxNode } from "../../deps/tree_sitter.ts";
import type { Language, Role } from "./language.ts";

export interface Rows {
  first: number;
  last: number;
}

export interface Piece extends Role, Rows {}

/** A file's text, with LF for each line end and no BOM. */
export interface Source {
  text: string;
  lines: readonly string[];
  language: Language;
}

const LICENCE = /copyright|spdx-|licensed (?:under|to)|@license/i;

export function isBlank(line: string): boolean {
  return /^[ \t]*\r?$/.test(line);
}

/** Many a node takes in the line break after it. Undefined for one that is nothing else. */
export function rowsOf(node: SyntaxNode, { text }: Source): Rows | undefined {
  let [end, last] = [node.endIndex, node.endPosition.row];
  while (end > node.startIndex && " \t\r\n".includes(text[end - 1]!)) if (text[--end] === "\n") last--;
  return end === node.startIndex ? undefined : { first: node.startPosition.row, last };
}

/** One piece for all the nodes that share a line. It has the role of the first that is more than a statement. */
export function piecesOf(nodes: readonly SyntaxNode[], source: Source): Piece[] {
  const pieces: Piece[] = [];
  for (const node of nodes) {
    const [rows, previous] = [rowsOf(node, source), pieces.at(-1)];
    if (rows === undefined) continue;
    const sharesLine = previous !== undefined && rows.first <= previous.last;
    if (sharesLine) previous.last = Math.max(previous.last, rows.last);
    if (sharesLine && !isLeading(previous) && previous.kind !== "block") continue;
    const role = source.language.roleOf(node) ?? { kind: /comment$|^hash_bang/.test(node.type) ? "comment" : "block" };
    if (!sharesLine) pieces.push({ ...role, ...rows });
    else if (role.kind !== "comment") Object.assign(previous, role);
  }
  return pieces;
}

/** Makes a block of each definition with what leads up to it, and of each run of the rest. They cover `rows`. */
export function blocksOfPieces(pieces: readonly Piece[], rows: Rows, { lines }: Source): Piece[] {
  const all = withStrayLines(pieces, rows, lines);
  const header = rows.first === 0 ? takeHeader(all, lines) : [];
  const blocks: Piece[] = [];
  for (const piece of withLeadingLines(all)) {
    const previous = blocks.at(-1);
    if (previous === undefined || !continues(previous, piece)) blocks.push(piece);
    else {
      const kind = piece.kind === "comment" ? previous.kind : piece.kind;
      blocks[blocks.length - 1] = { ...piece, kind, first: previous.first };
    }
  }
  return [...header, ...blocks];
}

function isLeading({ kind }: Role): boolean {
  return kind === "comment" || kind === "attribute";
}

/** A line that is in no node, such as one that was masked, goes with what follows it, as a comment does. */
function withStrayLines(pieces: readonly Piece[], { first, last }: Rows, lines: readonly string[]): Piece[] {
  const all: Piece[] = [];
  let row = first;
  const addUpTo = (end: number): void => {
    for (; row < end; row++) if (!isBlank(lines[row]!)) all.push({ kind: "comment", first: row, last: row });
  };
  for (const piece of pieces) {
    addUpTo(piece.first);
    all.push(piece);
    row = piece.last + 1;
  }
  addUpTo(last + 1);
  return all;
}

/** Takes the `#!` line and the licence off the front. They are about the file, and not about its first definition. */
function takeHeader(pieces: Piece[], lines: readonly string[]): Piece[] {
  let count = pieces[0]?.kind === "comment" && lines[0]!.startsWith("#!") ? 1 : 0;
  let hasLicence = false;
  for (const [index, { kind, first, last }] of pieces.entries()) {
    if (kind !== "comment" || (index > 0 && first > pieces[index - 1]!.last + 1)) break;
    if (hasLicence && lines[first]!.startsWith("/**")) break;
    hasLicence ||= lines.slice(first, last + 1).some((line) => LICENCE.test(line));
    if (hasLicence) count = index + 1;
    if (hasLicence && last > first) break;
  }
  const header = pieces.splice(0, count);
  return count === 0 ? [] : [{ kind: "comment", first: header[0]!.first, last: header.at(-1)!.last }];
}

/** A comment joins what is right below it, and an attribute what follows it at any distance. */
function withLeadingLines(pieces: readonly Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const previous = joined.at(-1);
    const leads = previous?.kind === "attribute" || (previous?.kind === "comment" && previous.last + 1 === piece.first);
    if (!leads) joined.push(piece);
    else {
      const kind = piece.kind === "comment" ? previous.kind : piece.kind;
      joined[joined.length - 1] = { ...piece, kind, first: previous.first };
    }
  }
  return joined;
}

function continues(previous: Piece, piece: Piece): boolean {
  if (previous.kind === "imports") return piece.kind === "imports";
  if (previous.isOverload) return piece.kind === previous.kind && piece.name === previous.name;
  return previous.kind === "block" && (piece.kind === "block" || isLeading(piece)) && previous.last + 1 === piece.first;
}
