import { isObject } from "../../base/collections.ts";
import type { PlainValue } from "../../document/node.ts";

/** Why an expression cannot be parsed or evaluated. The message continues a sentence. */
export class ExpressionError extends Error {}

export function kindOf(value: PlainValue): string {
  if (value === null) return "nil";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "a map";
  return typeof value === "bigint" ? "a number" : `a ${typeof value}`;
}

function expected(what: string, value: PlainValue): never {
  throw new ExpressionError(`expected ${what}, but got ${kindOf(value)}`);
}

/** An absent key is nil, and nil is false. Nothing else stands in for a boolean. */
export function asBoolean(value: PlainValue): boolean {
  return typeof value === "boolean" || value === null ? value === true : expected("true or false", value);
}

export function asString(value: PlainValue): string {
  return typeof value === "string" ? value : expected("a string", value);
}

export function asNumber(value: PlainValue): number {
  return isNumeric(value) ? Number(value) : expected("a number", value);
}

export function asList(value: PlainValue): PlainValue[] {
  return Array.isArray(value) ? value : value === null ? [] : expected("a list", value);
}

export function isNumeric(value: PlainValue): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

export function areEqual(a: PlainValue, b: PlainValue): boolean {
  if (isNumeric(a) && isNumeric(b)) return a <= b && a >= b;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => areEqual(item, b[index]!));
  }
  if (!isObject(a) || !isObject(b)) return a === b;
  return Object.keys(a).length === Object.keys(b).length &&
    Object.entries(a).every(([key, item]) => Object.hasOwn(b, key) && areEqual(item, b[key]!));
}

/** A value's text form, as `textOf` gives it for a node. */
export function show(value: PlainValue): string {
  if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
  return isObject(value)
    ? `{${Object.entries(value).map(([key, item]) => `${key}: ${show(item)}`).join(", ")}}`
    : String(value);
}
