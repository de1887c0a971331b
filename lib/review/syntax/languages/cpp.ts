import type { SyntaxNode } from "../../../deps/tree_sitter.ts";
import { braced, DIVIDER, field, IMPORTS, type Language, named, type Role, typeOrClass } from "../language.ts";

const TYPES = new Set(["class_specifier", "struct_specifier", "union_specifier", "enum_specifier"]);
const BRANCHES = new Set(["preproc_else", "preproc_elif", "preproc_elifdef"]);

/** Half of an `extern "C"` pair, which the grammar cannot match with the other. */
const HALF_OF_LINKAGE = /^# *if.*\b__cplusplus\b.*\n{1,3}[ \t]*(?:extern "C"\s{0,9}\{|\}).*\n{1,3}# *endif.*/gm;
/** A macro with a line to itself, such as `__BEGIN_DECLS` or `Q_OBJECT`. */
const LONE_MACRO = /(?<!\\\n)^(?:_*[A-Z][A-Z\d]*_[A-Z\d_]*|[ \t]+Q_[A-Z]+)[ \t]*$/gm;
const MACRO_OF_NAMESPACE = /(?<=^namespace \w{1,40} )[A-Z_]+\(\w*\)/gm;
/** The grammar would take `class EXPORT Name { … }` for a function. */
const MACRO_OF_CLASS = /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= (?!final\b)\w+\s{0,9}(?:final\b|[:{]))/g;
const MASKED = [HALF_OF_LINKAGE, LONE_MACRO, MACRO_OF_NAMESPACE, MACRO_OF_CLASS];

function roleOf(node: SyntaxNode): Role | undefined {
  while (node.type === "template_declaration" || isLinkageOfOne(node)) {
    node = node.namedChildren.findLast(({ type }) => type !== "comment")!;
  }
  if (TYPES.has(node.type)) return roleOfType(node);
  switch (node.type) {
    case "preproc_include":
      return IMPORTS;
    case "access_specifier":
    case "#else":
    case "#elif":
    case "#elifdef":
    case "#elifndef":
      return DIVIDER;
    case "preproc_function_def":
      return named("function", node);
    case "function_definition":
      return { kind: "function", name: definedName(node) };
    case "declaration":
    case "field_declaration": {
      const name = functionName(node);
      return name === undefined ? roleOfType(field(node, "type")) : { kind: "function", name };
    }
    case "type_definition":
      return { kind: "type", name: /[A-Za-z_]\w*/.exec(field(node, "declarator")?.text ?? "")?.[0] };
    case "alias_declaration":
    case "concept_definition":
      return named("type", node);
    case "namespace_definition": {
      const name = field(node, "name")?.text;
      return { kind: "module", name: name ?? "namespace", scope: name ?? "", body: braced(field(node, "body")) };
    }
    case "linkage_specification":
      return {
        kind: "module",
        name: `extern ${field(node, "value")?.text}`,
        scope: "",
        body: braced(field(node, "body")),
      };
    case "preproc_if":
    case "preproc_ifdef":
      return roleOfConditional(node);
  }
  return undefined;
}

function isLinkageOfOne(node: SyntaxNode): boolean {
  return node.type === "linkage_specification" && field(node, "body")?.type !== "declaration_list";
}

/** What a macro defines, as `TEST(Queue, Grows)` does, goes by its arguments too. */
function definedName(node: SyntaxNode): string | undefined {
  const name = functionName(node);
  return name === undefined || /^[A-Z\d_]{2,}$/.test(name) ? field(node, "declarator")?.text : name;
}

function roleOfType(node: SyntaxNode | undefined): Role | undefined {
  const body = node && TYPES.has(node.type) ? braced(field(node, "body")) : undefined;
  if (body === undefined) return undefined;
  return node!.type === "class_specifier" ? named("class", node!, body) : typeOrClass(node!, body, isMethod);
}

function isMethod(node: SyntaxNode): boolean {
  return node.type === "template_declaration" || functionName(node) !== undefined;
}

/** Undefined for what declares no function, and for a pointer to one. */
function functionName(node: SyntaxNode): string | undefined {
  let declarator = field(node, "declarator");
  while (declarator !== undefined && declarator.type !== "function_declarator") {
    if (declarator.type === "operator_cast") return declarator.text.replace(/\([^]*/, "");
    const isReference = declarator.type === "reference_declarator";
    declarator = isReference ? declarator.lastNamedChild ?? undefined : field(declarator, "declarator");
  }
  const name = field(declarator, "declarator");
  return name?.type === "parenthesized_declarator" ? undefined : name?.text;
}

/** A short `#if` is a statement. One with functions, types or blank lines holds blocks, as an include guard does. */
function roleOfConditional(node: SyntaxNode): Role | undefined {
  const [opener, closer] = [field(node, "name") ?? field(node, "condition"), node.lastChild!];
  if (opener === undefined || closer.type !== "#endif") return undefined;
  const members: SyntaxNode[] = [];
  for (let branch: SyntaxNode | undefined = node; branch !== undefined; branch = field(branch, "alternative")) {
    for (const child of branch.children) {
      if (child.startIndex >= opener.endIndex && !child.equals(closer) && !BRANCHES.has(child.type)) {
        members.push(child);
      }
    }
  }
  const { text } = node;
  const holdsBlocks = /\n[ \t]*\n/.test(text) || members.some((own) => isMethod(own) || TYPES.has(own.type));
  const name = text.slice(0, opener.endIndex - node.startIndex);
  return holdsBlocks ? { kind: "module", name, scope: "", body: { opener, members, closer } } : undefined;
}

function blanked(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

export const CPP: Language = {
  grammar: "cpp",
  // The grammar does not look into a macro, which may hold a string.
  strings: ["string_literal", "raw_string_literal", "preproc_arg"],
  roleOf,
  mask: (text) => MASKED.reduce((masked, pattern) => masked.replace(pattern, blanked), text),
  hasMacros: true,
};
