import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import {
  ATTRIBUTE,
  braced,
  field,
  IMPORTS,
  type Language,
  named,
  type Role,
  typeOrClass,
  unquoted,
} from "../language.ts";

const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const WRAPPERS = new Set(["parenthesized_expression", "unary_expression", "as_expression", "satisfies_expression"]);
const SUITE = /^(?:[fx]?describe|suite|context|test\.describe)\b/;
const REQUIRE = /^require\(["']/;

function roleOf(node: SyntaxNode): Role | undefined {
  switch (node.type) {
    case "import_statement":
    case "import_alias":
      return IMPORTS;
    case "decorator":
      return ATTRIBUTE;
    case "export_statement": {
      if (field(node, "source")) return IMPORTS;
      const declaration = field(node, "declaration");
      return declaration ? roleOf(declaration) : roleOfValue(field(node, "value"), "default");
    }
    case "ambient_declaration": {
      const inner = node.firstNamedChild!;
      if (inner.type === node.type || inner.type === "export_statement") return undefined;
      return inner.type === "statement_block" ? { kind: "module", name: "global", body: braced(inner) } : roleOf(inner);
    }
    case "function_declaration":
    case "generator_function_declaration":
    case "method_definition":
      return named("function", node);
    case "function_signature":
    case "method_signature":
    case "abstract_method_signature":
      return { ...named("function", node), isOverload: true };
    case "class_declaration":
    case "abstract_class_declaration":
      return named("class", node, braced(field(node, "body")));
    case "interface_declaration":
      return typeOrClass(node, braced(field(node, "body")), ({ type }) => type === "method_signature");
    case "type_alias_declaration":
    case "enum_declaration":
      return named("type", node);
    case "module":
    case "internal_module":
      return named("module", node, braced(field(node, "body")));
    case "lexical_declaration":
    case "variable_declaration": {
      const declarator = node.firstNamedChild;
      return roleOfValue(field(declarator, "value"), field(declarator, "name")?.text);
    }
    case "field_definition":
    case "public_field_definition":
      return roleOfValue(field(node, "value"), (field(node, "name") ?? field(node, "property"))?.text);
    case "pair":
      return roleOfValue(field(node, "value"), field(node, "key")?.text);
    case "expression_statement":
      return roleOfExpression(unwrapped(node.firstNamedChild));
  }
  return undefined;
}

function unwrapped(node: SyntaxNode | null | undefined): SyntaxNode | undefined {
  while (node && WRAPPERS.has(node.type)) node = node.firstNamedChild;
  return node ?? undefined;
}

function roleOfValue(wrapped: SyntaxNode | undefined, name: string | undefined): Role | undefined {
  const value = unwrapped(wrapped);
  if (value === undefined) return undefined;
  if (FUNCTIONS.has(value.type)) return { kind: "function", name };
  if (value.type === "class") return { kind: "class", name, body: braced(field(value, "body")) };
  if (value.type === "object") {
    return value.namedChildren.some(isMethodOfObject) ? { kind: "class", name, body: braced(value) } : undefined;
  }
  if (REQUIRE.test(value.text)) return IMPORTS;
  // Such as `memo(() => …)`.
  const isWrapped = value.type === "call_expression" && field(value, "function")!.type === "identifier" &&
    callbackOf(value) !== undefined;
  return isWrapped ? { kind: "function", name } : undefined;
}

function isMethodOfObject(node: SyntaxNode): boolean {
  return node.type === "method_definition" || field(node, "value")?.type === "function_expression";
}

function callbackOf(call: SyntaxNode): SyntaxNode | undefined {
  return field(call, "arguments")?.namedChildren.findLast(({ type }) => FUNCTIONS.has(type));
}

function roleOfExpression(node: SyntaxNode | undefined): Role | undefined {
  if (node?.type === "internal_module") return roleOf(node);
  if (node?.type === "assignment_expression") return roleOfValue(field(node, "right"), field(node, "left")!.text);
  if (node?.type !== "call_expression") return undefined;
  const callee = unwrapped(field(node, "function"))!;
  const callback = callbackOf(node);
  const called = callee.type === "member_expression" ? unwrapped(field(callee, "object"))! : callee;
  if (FUNCTIONS.has(called.type) || (callee.text === "define" && callback)) {
    // A function that is called at once wraps a module. In UMD, the module is its argument.
    const body = braced(field(callback ?? called, "body"));
    return body && { kind: "module", name: "(function)", scope: "", body };
  }
  const title = field(node, "arguments")?.firstNamedChild;
  if (/\btest$/.test(callee.text) && title?.type === "object") {
    const name = field(title.namedChildren.find((pair) => field(pair, "key")?.text === "name"), "value");
    return { kind: "test", name: name && unquoted(name) };
  }
  if (callback === undefined || !title?.type.endsWith("string")) return undefined;
  if (SUITE.test(callee.text)) {
    return { kind: "module", name: unquoted(title), scope: "", body: braced(field(callback, "body")) };
  }
  const isTest = /\b(?:[fx]?it|test|specify)\b|Test\b/.test(callee.text);
  return isTest ? { kind: "test", name: unquoted(title) } : { kind: "function", name: `${callee.text} ${title.text}` };
}

const STRINGS = ["template_string", "string"];

export const JAVASCRIPT: Language = { grammar: "javascript", strings: STRINGS, roleOf };
export const TYPESCRIPT: Language = { grammar: "typescript", strings: [...STRINGS, "template_literal_type"], roleOf };
export const TSX: Language = { ...TYPESCRIPT, grammar: "tsx" };
