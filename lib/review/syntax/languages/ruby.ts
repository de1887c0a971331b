import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import {
  ATTRIBUTE,
  type Body,
  DIVIDER,
  field,
  IMPORTS,
  type Language,
  membersAfter,
  named,
  type Role,
  unquoted,
} from "../language.ts";

const VISIBILITY = /^(?:private|protected|public|module_function)$/;

function roleOf(node: SyntaxNode): Role | undefined {
  switch (node.type) {
    case "method":
    case "singleton_method":
      return named("function", node);
    case "class":
      return named("class", node, bodyOf(node, field(node, "superclass") ?? field(node, "name")));
    case "module":
      return named("module", node, bodyOf(node, field(node, "name")));
    case "singleton_class":
      return { kind: "class", name: "class << self", scope: "", body: bodyOf(node, field(node, "value")) };
    case "identifier":
      return VISIBILITY.test(node.text) ? DIVIDER : undefined;
    case "call":
      return roleOfCall(node);
  }
  return undefined;
}

function roleOfCall(node: SyntaxNode): Role | undefined {
  const [method, block] = [field(node, "method")?.text ?? "", field(node, "block")];
  const argument = field(node, "arguments")?.firstNamedChild;
  if (/^(?:require|require_relative|autoload)$/.test(method)) return IMPORTS;
  // These describe the method or task that follows.
  if (method === "sig" || method === "desc") return ATTRIBUTE;
  if (argument?.type.endsWith("method")) return roleOf(argument);
  if (block === undefined || !argument) return undefined;
  if (/^(?:describe|context|feature|shared_examples|namespace)$/.test(method)) {
    const body = bodyOf(block, field(block, "parameters") ?? block.firstChild!);
    return { kind: "module", name: unquoted(argument), scope: "", body };
  }
  if (/^(?:it|test|specify|scenario)$/.test(method)) return { kind: "test", name: unquoted(argument) };
  return /^(?:task|define_method)$/.test(method) ? { kind: "function", name: `${method} ${argument.text}` } : undefined;
}

function bodyOf(node: SyntaxNode, opener: SyntaxNode | undefined): Body | undefined {
  const members = opener && membersAfter(node, opener, "body_statement");
  const closer = members?.pop();
  return closer?.type === "end" ? { opener: opener!, members: members!, closer } : undefined;
}

export const RUBY: Language = {
  grammar: "ruby",
  strings: ["string", "heredoc_body", "subshell", "regex", "delimited_symbol", "uninterpreted"],
  roleOf,
};
