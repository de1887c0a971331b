// What darn has to know of a language to cut its files.
import type { SyntaxNode } from "../../deps/tree_sitter.ts";

/** What a node is among its siblings. An `attribute` belongs to what follows it, and a `divider` to nothing. */
export interface Role {
  kind: "block" | "comment" | "attribute" | "divider" | "imports" | NamedKind;
  name?: string;
  body?: Body;
  /** What its members' labels start with, if that is not its name. */
  scope?: string;
  /** Whether it is a signature of the function of the same name that follows it. */
  isOverload?: boolean;
}

export type NamedKind = "function" | "method" | "test" | "type" | "class" | "module";

export interface Body {
  /** The last node of the head. */
  opener: SyntaxNode;
  members: SyntaxNode[];
  closer?: SyntaxNode;
}

export interface Language {
  /** Its name in the package of grammars. */
  grammar: string;
  /** The types of the nodes in which a line's leading blanks are data. */
  strings: string[];
  isDocstring?(node: SyntaxNode): boolean;
  /** Undefined for a comment or a plain statement. */
  roleOf(node: SyntaxNode): Role | undefined;
  /** Blanks what the grammar cannot read, and keeps every offset. */
  mask?(text: string): string;
  /** Whether the file is broken in a way that the grammar lets pass. */
  isBroken?(root: SyntaxNode): boolean;
  /** Whether sound files have errors too, as they do where macros stand for syntax. */
  hasMacros?: boolean;
}

export const IMPORTS: Role = { kind: "imports" };
export const ATTRIBUTE: Role = { kind: "attribute" };
export const DIVIDER: Role = { kind: "divider" };

export function field(node: SyntaxNode | null | undefined, name: string): SyntaxNode | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function named(kind: NamedKind, node: SyntaxNode, body?: Body): Role {
  return { kind, name: field(node, "name")?.text, body };
}

/** The body of a node that is a pair of braces with members between them. */
export function braced(node: SyntaxNode | undefined): Body | undefined {
  const children = node?.children ?? [];
  const opener = children.findIndex(({ type }) => type === "{");
  const closer = children.findLastIndex(({ type }) => type === "}");
  if (opener < 0 || closer < 0) return undefined;
  return { opener: children[opener]!, members: children.slice(opener + 1, closer), closer: children[closer] };
}

/** The children after `opener`, among which a node of a `wrapper` type stands for its own. */
export function membersAfter(node: SyntaxNode, opener: SyntaxNode, wrapper: string): SyntaxNode[] {
  return node.children.filter(({ startIndex }) => startIndex >= opener.endIndex)
    .flatMap((child) => child.type === wrapper ? child.children : [child]);
}

/** A type is one block, unless it has methods. */
export function typeOrClass(node: SyntaxNode, body: Body | undefined, isMethod: (member: SyntaxNode) => boolean): Role {
  return body?.members.some(isMethod) ? named("class", node, body) : named("type", node);
}

export function unquoted({ text }: SyntaxNode): string {
  return text.replace(/^(["'`])([^]*)\1$/, "$2");
}
