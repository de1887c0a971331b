import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { braced, field, IMPORTS, type Language, named, type Role, typeOrClass } from "../language.ts";

function roleOf(node: SyntaxNode): Role | undefined {
  switch (node.type) {
    case "import_declaration":
      return IMPORTS;
    case "function_declaration":
    case "method_elem":
      return named("function", node);
    case "method_declaration": {
      const receiver = field(field(node, "receiver")?.firstNamedChild, "type")?.text.replace(/^\*|\[[^]*/g, "");
      return { kind: "method", name: `${receiver}.${field(node, "name")?.text}` };
    }
    case "var_declaration": {
      const spec = node.firstNamedChild;
      return field(spec, "value")?.firstNamedChild?.type === "func_literal" ? named("function", spec!) : undefined;
    }
    case "type_declaration": {
      const specs = node.namedChildren.filter(({ type }) => type !== "comment");
      const type = specs.length === 1 ? field(specs[0], "type") : undefined;
      return typeOrClass(specs[0] ?? node, braced(type), (member) => member.type === "method_elem");
    }
  }
  return undefined;
}

export const GO: Language = { grammar: "go", strings: ["raw_string_literal"], roleOf };
