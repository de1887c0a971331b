import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { type Body, field, IMPORTS, type Language, membersAfter, named, type Role } from "../language.ts";

function roleOf(node: SyntaxNode): Role | undefined {
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
    case "future_import_statement":
      return IMPORTS;
    case "function_definition":
      return named("function", node);
    case "class_definition":
      return named("class", node, bodyOf(node));
    case "if_statement":
    case "try_statement":
      return roleOfBranches(node);
    case "type_alias_statement":
      return { kind: "type", name: field(node, "left")?.text };
    case "decorated_definition": {
      const role = roleOf(field(node, "definition") ?? node.firstChild!);
      const isOverload = node.children.some((child) => child.type === "decorator" && /[@.]overload\b/.test(child.text));
      return role && { ...role, isOverload };
    }
  }
  return undefined;
}

/** An `if` or `try` is one statement, unless it defines functions or classes. */
function roleOfBranches(node: SyntaxNode): Role | undefined {
  const opener = node.children.find(({ type }) => type === ":");
  if (opener === undefined) return undefined;
  const members = membersAfter(node, opener, "block")
    .flatMap((own) => own.type.endsWith("_clause") ? membersAfter(own, opener, "block") : [own]);
  if (!members.some(({ type }) => type.endsWith("_definition"))) return undefined;
  const name = node.text.slice(0, opener.startIndex - node.startIndex);
  return { kind: "module", name, scope: "", body: { opener, members } };
}

/** The docstring is part of the head. */
function bodyOf(node: SyntaxNode): Body | undefined {
  const colon = node.children.find(({ type }) => type === ":");
  if (colon === undefined) return undefined;
  const members = membersAfter(node, colon, "block");
  const first = members.findIndex(({ type }) => type !== "comment");
  return isLoneString(members[first])
    ? { opener: members[first]!, members: members.slice(first + 1) }
    : { opener: colon, members };
}

function isLoneString(node: SyntaxNode | null | undefined): boolean {
  return node?.type === "expression_statement" && node.childCount === 1 && node.firstChild!.type === "string";
}

const HOLDS_BLOCKS = /^(?:block|class_definition|decorated_definition|if_statement|try_statement|\w+_clause)$/;

/** A block's hash leaves out its own indent, so statements that should stand in one column have to. */
function isMisindented(node: SyntaxNode, depth = 0): boolean {
  const children = node.namedChildren.filter(({ type }) => type !== "comment" && type !== "line_continuation");
  if (node.type === "module" || node.type === "block") {
    const starts = children.filter(({ startPosition }, at) => startPosition.row !== children[at - 1]?.endPosition.row)
      .map(({ startPosition }) => startPosition.column);
    if (starts.some((column) => column !== (node.type === "module" ? 0 : starts[0]))) return true;
  }
  return depth < 100 && children.some((child) => HOLDS_BLOCKS.test(child.type) && isMisindented(child, depth + 1));
}

export const PYTHON: Language = {
  grammar: "python",
  strings: ["string"],
  isDocstring: (node) => isLoneString(node.parent),
  isBroken: isMisindented,
  roleOf,
};
