import { KeptWith } from "../base/kept_with.ts";
import { findComments } from "../deps/yaml.ts";
import type { Segment } from "../document/key_path.ts";
import type { Mapping, Node } from "../document/node.ts";
import { resolvePlain } from "../document/scalars.ts";
import { readYaml } from "../document/yaml/reader.ts";
import type { Value } from "../patch/operation.ts";
import { PlainDate } from "../patch/values.ts";
import type { Field } from "./field.ts";
import { toJsonData } from "./json_schema.ts";
import { jsonSchemaField, jsonSchemaForms } from "./json_schema_field.ts";
import { fieldAt, type Schema } from "./schema.ts";

/** A value as `set` and `append` operations take it. */
export interface TypedValue {
  value: Value;
  as?: "date";
}

/** The declaration that governs a key path in one record. Its `values` choose among a JSON Schema's branches. */
export function declaredField(
  schema: Schema | undefined,
  recordPath: string,
  path: readonly Segment[],
  values?: Mapping,
): Field | undefined {
  if (!schema?.usable) return undefined;
  return stemField(schema, recordPath, path) ??
    schema.jsonSchemas.map((json) => jsonSchemaField(json, path, values && dataOf(values))).find(Boolean);
}

/** As `declaredField`, but with one field for each form, where a JSON Schema allows several. */
export function declaredForms(
  schema: Schema | undefined,
  recordPath: string,
  path: readonly Segment[],
  values: Mapping,
): Field[] {
  if (!schema?.usable) return [];
  const field = stemField(schema, recordPath, path);
  return field ? [field] : schema.jsonSchemas.flatMap((json) => jsonSchemaForms(json, path, dataOf(values)));
}

export function stemField(schema: Schema, recordPath: string, path: readonly Segment[]): Field | undefined {
  const top = schema.fields.get(String(path[0]));
  return path.slice(1).reduce(
    (parent, segment) => typeof segment === "number" ? parent?.items : parent?.fields?.get(segment),
    top && fieldAt(schema, top, recordPath),
  );
}

/** A record may have as many findings as keys, and each asks. */
const data = new KeptWith<Mapping, unknown>();

function dataOf(values: Mapping): unknown {
  if (!data.has(values)) data.set(values, toJsonData(values));
  return data.get(values);
}

/**
 * Gives text the type that its field declares. Text that is not of that type stays a string, for validation to find.
 * Without a declaration, only what would print back unchanged is typed, so `1.10` and `007` are strings.
 */
export function typeText(text: string, field: Field | undefined): TypedValue {
  const { type, value } = resolvePlain(text);
  if (field?.nullable && text === "null") return { value: null };
  switch (field?.type) {
    case undefined:
    case "any":
      if (type === "timestamp") return { value: text, as: "date" };
      return { value: String(value) === text ? value : text };
    case "boolean":
    case "integer":
      return { value: type === field.type ? value : text };
    case "number":
      return { value: type === "integer" || type === "number" ? value : text };
    case "date":
    case "datetime":
      return type === "timestamp" ? { value: text, as: "date" } : { value: text };
    case "map":
      return { value: readFlow(text, field) ?? text };
    case "enum":
      return { value: field.values?.find((allowed) => allowed.text === text)?.value ?? text };
    case "list":
      return {
        value: readFlow(text, field) ??
          (text === "" ? [] : /,|^\[(?!\[)/.test(text) ? text : [asItem(typeText(text, field.items))]),
      };
    default:
      return { value: text };
  }
}

/** Reads `[a, b]` or `{a: 1}`, typing each item like a value of its own. A wikilink is not a list. */
function readFlow(text: string, field: Field): Value | undefined {
  if (!/^(?:\[(?!\[)|\{)/.test(text) || findComments(text).length > 0) return undefined;
  const node = readYaml(`value: ${text}`).root?.pairs.get("value")?.value;
  return node && valueOfNode(node, field);
}

function valueOfNode(node: Node, field: Field | undefined): Value {
  if (node.type === "sequence") return node.items.map((item) => valueOfNode(item, field?.items));
  if (node.type !== "mapping") return node.style === "plain" ? asItem(typeText(node.text, field)) : node.text;
  return Object.fromEntries(
    Array.from(node.pairs, ([name, pair]) => [name, valueOfNode(pair.value, field?.fields?.get(name))]),
  );
}

function asItem({ value, as }: TypedValue): Value {
  return as === "date" ? new PlainDate(String(value)) as unknown as Value : value;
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
