import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { braced, field, IMPORTS, type Language, named, type Role, typeOrClass } from "../language.ts";

const METHODS = new Set([
  "method_declaration",
  "constructor_declaration",
  "compact_constructor_declaration",
  "annotation_type_element_declaration",
]);

function roleOf(node: SyntaxNode): Role | undefined {
  if (METHODS.has(node.type)) return named("function", node);
  switch (node.type) {
    case "import_declaration":
      return IMPORTS;
    case "class_declaration":
      return named("class", node, braced(field(node, "body")));
    case "interface_declaration":
    case "annotation_type_declaration":
    case "record_declaration":
    case "enum_declaration": {
      const body = braced(field(node, "body"));
      const members = body?.members.flatMap((own) => own.type === "enum_body_declarations" ? own.children : [own]);
      return typeOrClass(node, body && { ...body, members: members! }, ({ type }) => METHODS.has(type));
    }
  }
  return undefined;
}

export const JAVA: Language = { grammar: "java", strings: ["string_literal"], roleOf };
