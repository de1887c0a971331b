import type { Span } from "../base/lines.ts";

/** What the reader makes of YAML, TOML or JSON. Spans are offsets into the file; -1 where there is no source. */
export type Node = Scalar | Sequence | Mapping;

export type ScalarType = "string" | "boolean" | "integer" | "number" | "timestamp" | "null";
export type ScalarValue = string | boolean | number | bigint | null;
export type ScalarStyle = "plain" | "single" | "double" | "block";

interface Written {
  start: number;
  /** The node has an anchor, or stands for an alias. */
  shared?: boolean;
}

export interface Scalar extends Written, Span {
  type: ScalarType;
  /** A timestamp's value is its text, or the ISO form of a site's own spelling; an integer past 2^53 is a bigint. */
  value: ScalarValue;
  /** The text without quotes or escapes, so `1.10` and `042` keep their spelling. */
  text: string;
  /** How a TOML number or date is written, such as `1_000`, where that is not the `text` of its value. */
  spelling?: string;
  style: ScalarStyle;
}

export interface Sequence extends Written {
  type: "sequence";
  items: Node[];
  flow: boolean;
}

export interface Mapping extends Written {
  type: "mapping";
  /** In file order, by the key's text. */
  pairs: Map<string, Pair>;
  flow: boolean;
}

export interface Pair {
  key: Scalar;
  value: Node;
}

export type PlainValue = ScalarValue | PlainValue[] | { [key: string]: PlainValue };

export function isScalar(node: Node): node is Scalar {
  return node.type !== "sequence" && node.type !== "mapping";
}

export function emptyMapping(): Mapping {
  return { type: "mapping", pairs: new Map(), flow: false, start: -1 };
}

/** A scalar without quotes. If it has no `start`, no file holds it. */
export function makeScalar(type: ScalarType, value: ScalarValue, text = String(value), start = -1): Scalar {
  return { type, value, text, style: "plain", start, end: start < 0 ? -1 : start + text.length };
}

/** The text for an edit to copy or to match, in which `1.10` must not become `1.1`. */
export function writtenText({ spelling, text }: Scalar): string {
  return spelling ?? text;
}

export function childrenOf(node: Node): Node[] {
  if (node.type === "sequence") return node.items;
  return node.type === "mapping" ? Array.from(node.pairs.values(), (pair) => pair.value) : [];
}

/** The node as ordinary JavaScript data. `convert` may change each scalar. */
export function toPlain(node: Node, convert: (scalar: Scalar) => ScalarValue = (scalar) => scalar.value): PlainValue {
  if (node.type === "sequence") return node.items.map((item) => toPlain(item, convert));
  if (node.type !== "mapping") return convert(node);
  // `fromEntries` defines properties, so a key named `__proto__` is an ordinary key.
  return Object.fromEntries(Array.from(node.pairs, ([name, pair]) => [name, toPlain(pair.value, convert)]));
}

/** The node as one piece of text, for messages and for comparing by spelling. */
export function textOf(node: Node): string {
  if (node.type === "sequence") return `[${node.items.map(textOf).join(", ")}]`;
  if (node.type !== "mapping") return node.text;
  return `{${Array.from(node.pairs, ([name, pair]) => `${name}: ${textOf(pair.value)}`).join(", ")}}`;
}

const TYPE_NAMES: Record<Node["type"], string> = {
  string: "a string",
  boolean: "a boolean",
  integer: "an integer",
  number: "a number",
  timestamp: "a date",
  null: "empty",
  sequence: "a list",
  mapping: "a map",
};

export function describeType(node: Node): string {
  return TYPE_NAMES[node.type];
}
