import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { ATTRIBUTE, braced, field, IMPORTS, type Language, named, type Role } from "../language.ts";

function roleOf(node: SyntaxNode): Role | undefined {
  switch (node.type) {
    case "use_declaration":
    case "extern_crate_declaration":
      return IMPORTS;
    case "attribute_item":
      return ATTRIBUTE;
    case "line_comment":
    case "block_comment":
      // An inner doc comment is about the module, and not about what follows it.
      return field(node, "inner") && { kind: "block" };
    case "function_item":
    case "function_signature_item":
    case "macro_definition":
      return named("function", node);
    case "struct_item":
    case "enum_item":
    case "union_item":
    case "type_item":
      return named("type", node);
    case "trait_item":
      return named("class", node, braced(field(node, "body")));
    case "impl_item": {
      const [trait, type] = [field(node, "trait"), field(node, "type")];
      const name = `impl ${trait ? `${trait.text} for ` : ""}${type?.text}`;
      return { kind: "class", name, scope: type?.text.replace(/<[^]*/, ""), body: braced(field(node, "body")) };
    }
    case "mod_item":
      return field(node, "body") ? named("module", node, braced(field(node, "body"))) : IMPORTS;
    case "foreign_mod_item":
      return { kind: "module", name: "extern", scope: "", body: braced(field(node, "body")) };
  }
  return undefined;
}

export const RUST: Language = { grammar: "rust", strings: ["string_literal", "raw_string_literal"], roleOf };
