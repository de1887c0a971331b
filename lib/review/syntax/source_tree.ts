import { BOM, type Span } from "../../base/lines.ts";
import { type ContentFile, type ContentNode, HASH_VERSION, hashOf } from "../content_tree.ts";
import { codeForms } from "../normal_forms.ts";
import { ParentNode } from "../parent_node.ts";
import { plainBlocks } from "../plain_blocks.ts";
import { TreeBuilder } from "../tree_builder.ts";
import type { Language } from "./language.ts";
import { grammarOf } from "./languages.ts";
import { outlineOf, type Part, rowsInStrings } from "./outline.ts";
import { parse } from "./parser.ts";
import type { Rows, Source } from "./pieces.ts";
import { isSound } from "./soundness.ts";

/** A tree takes up to a hundred times the memory of its text. */
const LONGEST_PARSED = 4 * 1024 * 1024;
/** The parser has a small stack, and does not check it. */
const MOST_OPEN_BRACKETS = 1000;

/** When a file is cut by its syntax tree, and not at blank lines. */
export type BySyntax = "if sound" | "despite errors" | "never";

interface Cut {
  parts: Part[];
  inStrings: Set<number>;
}

export function buildSourceTree(
  path: string,
  text: string,
  language: Language,
  buildFirst: () => ContentFile,
  bySyntax: BySyntax = "if sound",
): ContentFile {
  const builder = new TreeBuilder(path, text, HASH_VERSION);
  const plain = text.slice(text.startsWith(BOM) ? 1 : 0).replaceAll("\r\n", "\n").replace(/(?<!\n)$/, "\n");
  const source = { text: plain, lines: plain.split("\n"), language };
  const cut = bySyntax === "never" ? undefined : cutOf(source, bySyntax);
  builder.differsFromFirst = true;
  const nodes = cut === undefined ? plainBlocks(builder) : nodesOf(cut, builder, source);
  // With a hash of its text, a verdict on the whole file outlasts any change in how it is cut.
  const file = builder.file(nodes, buildFirst, hashOf("source file", plain, 2));
  return Object.assign(file, { grammar: grammarOf(language), isCutBySyntax: cut !== undefined });
}

function cutOf(source: Source, bySyntax: BySyntax): Cut | undefined {
  const { language, text } = source;
  if (text.length > LONGEST_PARSED || nestsTooDeeply(text)) return undefined;
  const stopsAtError = bySyntax === "if sound" && !language.hasMacros;
  return parse({ grammar: language.grammar, text: language.mask?.(text) ?? text, stopsAtError }, (root) => {
    if (stopsAtError && (root.hasError || language.isBroken?.(root))) return undefined;
    const parts = outlineOf(root, source);
    if (bySyntax === "if sound" && !isSound(root, parts, source)) return undefined;
    return { parts, inStrings: rowsInStrings(root, source) };
  });
}

function nestsTooDeeply(text: string): boolean {
  let open = 0;
  for (let at = 0; at < text.length && open <= MOST_OPEN_BRACKETS; at++) {
    const character = text[at];
    if (character === "(" || character === "{" || character === "[") open++;
    else if (open > 0 && (character === ")" || character === "}" || character === "]")) open--;
  }
  return open > MOST_OPEN_BRACKETS;
}

function nodesOf({ parts, inStrings }: Cut, builder: TreeBuilder, { lines }: Source): ContentNode[] {
  const spanOf = ({ first, last }: Rows): Span => ({
    start: builder.lines.startOf(first + 1),
    end: builder.lines.startOf(last + 2),
  });
  const formOf = (rows: readonly number[]): string => {
    const forms = codeForms(rows.map((row) => inStrings.has(row) ? "" : lines[row]!), false);
    return rows.map((row, index) => inStrings.has(row) ? `"${lines[row]}` : forms[index]).join("\n");
  };
  const nodeOf = (part: Part, depth: number): ContentNode => {
    const [own, closing] = [listed(part), part.tail === undefined ? [] : listed(part.tail)];
    const detail = `depth ${depth}, closing ${closing.length}`;
    // The kind is left out of the hash, so that a grammar with another name for the same lines reopens nothing.
    const block = builder.leaf("source", formOf([...own, ...closing]), spanOf(part), { label: part.name, detail });
    block.kind = part.kind;
    if (part.name !== undefined) block.isNamed = true;
    if (part.members === undefined) return block;
    block.level = depth + 1;
    if (part.tail !== undefined) {
      const { start, end, line, endLine } = builder.leaf("source", "", spanOf(part.tail));
      block.tail = { start, end, line, endLine };
    }
    return new ParentNode("section", block.label, [block, ...part.members.map((own) => nodeOf(own, depth + 1))]);
  };
  return parts.map((part) => nodeOf(part, 0));
}

function listed({ first, last }: Rows): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
