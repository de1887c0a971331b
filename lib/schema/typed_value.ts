import { findComments } from "../deps/yaml.ts";
import type { Segment } from "../document/key_path.ts";
import type { Node } from "../document/node.ts";
import { resolvePlain } from "../document/scalars.ts";
import { readYaml } from "../document/yaml_reader.ts";
import type { Value } from "../patch/operation.ts";
import { PlainDate } from "../patch/values.ts";
import type { Field } from "./field.ts";
import { fieldAt, type Schema } from "./schema.ts";

/** A value as `set` and `append` operations take it. */
export interface TypedValue {
  value: Value;
  as?: "date";
}

/** The declaration that governs a key path in one record. */
export function declaredField(
  schema: Schema | undefined,
  recordPath: string,
  path: readonly Segment[],
): Field | undefined {
  const field = path.length === 1 && schema?.usable ? schema.fields.get(String(path[0])) : undefined;
  return field && fieldAt(schema!, field, recordPath);
}

/**
 * Gives text the type that its field declares. Text that is not of that type stays a string, for validation to find.
 * Without a declaration, only what would print back unchanged is typed, so `1.10` and `007` are strings.
 */
export function typeText(text: string, field: Field | undefined): TypedValue {
  const { type, value } = resolvePlain(text);
  switch (field?.type) {
    case undefined:
      if (type === "timestamp") return { value: text, as: "date" };
      return { value: String(value) === text ? value : text };
    case "boolean":
    case "integer":
      return { value: type === field.type ? value : text };
    case "enum":
      return { value: field.values?.find((allowed) => allowed.text === text)?.value ?? text };
    case "list":
      return { value: readFlow(text) ?? (text === "" ? [] : /,|^\[(?!\[)/.test(text) ? text : [text]) };
    default:
      return { value: text };
  }
}

/** Reads `[a, b]` or `{a: 1}`, typing each item like a value of its own. A wikilink is not a list. */
function readFlow(text: string): Value | undefined {
  if (!/^(?:\[(?!\[)|\{)/.test(text) || findComments(text).length > 0) return undefined;
  const node = readYaml(`value: ${text}`).root?.pairs.get("value")?.value;
  return node && valueOfNode(node);
}

function valueOfNode(node: Node): Value {
  if (node.type === "sequence") return node.items.map(valueOfNode);
  if (node.type === "mapping") {
    return Object.fromEntries(Array.from(node.pairs, ([name, pair]) => [name, valueOfNode(pair.value)]));
  }
  if (node.style !== "plain") return node.text;
  const typed = typeText(node.text, undefined);
  return typed.as === "date" ? new PlainDate(node.text) as unknown as Value : typed.value;
}

/** A value as text that `typeText` reads back, with every spelling kept. */
export function spellValue(node: Node): string {
  const spell = (item: Node): string => item.type === "string" ? JSON.stringify(item.text) : spellValue(item);
  if (node.type === "sequence") {
    return `[${node.items[0]?.type === "sequence" ? " " : ""}${node.items.map(spell).join(", ")}]`;
  }
  if (node.type !== "mapping") return node.text;
  return `{${Array.from(node.pairs, ([name, pair]) => `${JSON.stringify(name)}: ${spell(pair.value)}`).join(", ")}}`;
}
