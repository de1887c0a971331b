import { isObject } from "../../base/collections.ts";
import { makeScalar, type Node, type Pair, type PlainValue, type ScalarValue } from "../../document/node.ts";
import { valueNode } from "../../patch/values.ts";

/** Why an expression cannot be parsed or evaluated. The message continues a sentence. */
export class ExpressionError extends Error {}

/** The fault of a whole evaluation, and not of the item that it has come to. */
export class TooManySteps extends ExpressionError {}

export type Value = ScalarValue | Spelt | Value[] | { [key: string]: Value };

/**
 * A value that knows how it is written, such as `1.10`, `007` or a date, so that it can be written so again. It passes
 * whole through whatever only picks or arranges values, and stands for its text where text is wanted.
 */
export class Spelt {
  constructor(
    readonly node: Node,
    /** What it is in a calculation. */
    readonly value: Exclude<Value, Spelt>,
    /** Undefined for a map, and for a list that is written as one. */
    readonly text?: string,
    /** The offsets of the list items that it was made from, whose comments go with it. */
    readonly origins: readonly number[] = [],
  ) {}
}

export function speltDate(iso: string): Spelt {
  return new Spelt(makeScalar("timestamp", iso), iso, iso);
}

/** A number that is written out as `1.0` or `1.10` goes into a file so. */
export function speltNumber(value: number, text: string): Value {
  return /^\d+\.\d*0$/.test(text) ? new Spelt(makeScalar("number", value, text), value, text) : value;
}

export function originsOf(value: Value): readonly number[] {
  return value instanceof Spelt ? value.origins : [];
}

/** Nil stays nil, and so has no origin. */
export function withOrigins(value: Value, origins: readonly number[]): Value {
  if (value instanceof Spelt) return new Spelt(value.node, value.value, value.text, origins);
  if (value === null || origins.length === 0) return value;
  return new Spelt(nodeOf(value), value, typeof value === "object" ? undefined : String(value), origins);
}

/** What a file is to hold for the value. */
export function nodeOf(value: Value): Node {
  if (value instanceof Spelt) return value.node;
  if (Array.isArray(value)) return { type: "sequence", items: value.map(nodeOf), flow: false, start: -1 };
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    throw new ExpressionError("the number is too large to work out exactly");
  }
  if (typeof value !== "object" || value === null) return valueNode(value, 0);
  const pairs = Object.entries(value).map((
    [name, item],
  ): [string, Pair] => [name, { key: makeScalar("string", name), value: nodeOf(item) }]);
  return { type: "mapping", pairs: new Map(pairs), flow: false, start: -1 };
}

/** The value without its own spelling. Its items keep theirs. */
export function bare(value: Value): Exclude<Value, Spelt> {
  return value instanceof Spelt ? value.value : value;
}

/** The value with no spelling left in it. One that has none is not copied. */
export function plain(given: Value): PlainValue {
  const value = bare(given);
  if (typeof value !== "object" || value === null) return value;
  const before = Object.values(value);
  const after = before.map(plain);
  if (after.every((item, index) => item === before[index])) return value as PlainValue;
  return Array.isArray(value) ? after : Object.fromEntries(Object.keys(value).map((key, at) => [key, after[at]!]));
}

export function kindOf(given: Value): string {
  const value = bare(given);
  if (value === null) return "nil";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return typeof value === "bigint" ? "a number" : `a ${typeof value}`;
}

function expected(what: string, value: Value): never {
  throw new ExpressionError(`expected ${what}, but got ${kindOf(value)}`);
}

/** An absent key is nil, and nil is false. Nothing else stands in for a boolean. */
export function asBoolean(given: Value): boolean {
  const value = bare(given);
  return typeof value === "boolean" || value === null ? value === true : expected("true or false", value);
}

export function asString(value: Value): string {
  return (value instanceof Spelt ? value.text : typeof value === "string" ? value : undefined) ??
    expected("a string", value);
}

export function asNumber(given: Value): number {
  const value = bare(given);
  return isNumeric(value) ? Number(value) : expected("a number", value);
}

export function asInteger(value: Value): number {
  return Number.isInteger(asNumber(value)) ? asNumber(value) : expected("a whole number", value);
}

export function asList(given: Value): Value[] {
  const value = bare(given);
  return Array.isArray(value) ? value : value === null ? [] : expected("a list", value);
}

export function asMap(given: Value): Record<string, Value> {
  const value = bare(given);
  return isObject(value) ? value : expected("a map", value);
}

export function isList(value: Value): boolean {
  return Array.isArray(bare(value));
}

/** What a file holds is whole as it stands, also with a null in it. */
export function holdsNil(value: Value): boolean {
  return value === null ||
    (typeof value === "object" && !(value instanceof Spelt) && Object.values(value).some(holdsNil));
}

export function isBlank(given: Value): boolean {
  const value = bare(given);
  return typeof value === "string" && value.trim() === "";
}

export function isNumeric(value: Value): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

export function areEqual(left: Value, right: Value): boolean {
  const [a, b] = [bare(left), bare(right)];
  if (isNumeric(a) && isNumeric(b)) return a <= b && a >= b;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => areEqual(item, b[index]!));
  }
  if (!isObject(a) || !isObject(b)) return a === b;
  return Object.keys(a).length === Object.keys(b).length &&
    Object.entries(a).every(([key, item]) => Object.hasOwn(b, key) && areEqual(item, b[key]!));
}

/** A value's text form, as `textOf` gives it for a node. */
export function show(value: Value): string {
  if (value instanceof Spelt) return value.text ?? show(value.value);
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  return isObject(value)
    ? `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item)}`).join(", ")}}`
    : String(value);
}
