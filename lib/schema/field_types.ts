import type { Node } from "../document/node.ts";

interface FieldTypeRule {
  /** Completes "must be ...". */
  expects: string;
  accepts(node: Node): boolean;
}

const isString = (node: Node): boolean => node.type === "string";

/** Every field type. A value is never coerced: what it reads as in YAML is what counts. */
export const FIELD_TYPES = {
  string: { expects: "a string", accepts: isString },
  enum: { expects: "a string", accepts: isString },
  sequence: { expects: "a string", accepts: isString },
  link: { expects: "a wikilink, or a list of them", accepts: (node) => isString(node) || node.type === "sequence" },
  list: { expects: "a list", accepts: (node) => node.type === "sequence" },
  boolean: { expects: "true or false", accepts: (node) => node.type === "boolean" },
  integer: { expects: "an integer", accepts: (node) => node.type === "integer" },
} as const satisfies Record<string, FieldTypeRule>;

export type FieldType = keyof typeof FIELD_TYPES;

export const FIELD_TYPE_NAMES = Object.keys(FIELD_TYPES) as FieldType[];
