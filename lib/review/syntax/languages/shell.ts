import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { field, IMPORTS, type Language, named, type Role } from "../language.ts";

function roleOf(node: SyntaxNode): Role | undefined {
  if (node.type === "function_definition") return named("function", node);
  return node.type === "command" && /^(?:source|\.)$/.test(field(node, "name")?.text ?? "") ? IMPORTS : undefined;
}

export const SHELL: Language = {
  grammar: "bash",
  strings: ["string", "raw_string", "ansi_c_string", "heredoc_redirect"],
  roleOf,
  // The grammar wants a semicolon in `for name do`.
  mask: (text) => text.replace(/\b(for \w+) (?=do\b)/g, "$1;"),
};
