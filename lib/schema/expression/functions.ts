import { isObject } from "../../base/collections.ts";
import type { PlainValue } from "../../document/node.ts";
import { contains, endsWith, startsWith } from "./operators.ts";
import { asBoolean, asList, asNumber, asString, ExpressionError, show } from "./values.ts";

interface Builtin {
  arity: [least: number, most: number];
  call(...args: PlainValue[]): PlainValue;
}

/** A function of an absent key has no value; that is no error. */
function onText(arity: number, change: (...texts: string[]) => PlainValue): Builtin {
  return { arity: [arity, arity], call: (...args) => args[0] === null ? null : change(...args.map(asString)) };
}

function onNumber(change: (value: number) => number): Builtin {
  return {
    arity: [1, 1],
    call: (value) => value === null ? null : change(typeof value === "string" ? parseNumber(value) : asNumber(value!)),
  };
}

function onNumbers(combine: (a: number, b: number) => number, ofNone: number | null): Builtin {
  const call = (...args: PlainValue[]): PlainValue => {
    const numbers = args.flat().filter((value) => value !== null).map(asNumber);
    return numbers.length === 0 ? ofNone : numbers.reduce((a, b) => combine(a, b));
  };
  return { arity: [1, Infinity], call };
}

function parseNumber(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text))) {
    throw new ExpressionError(`"${text.slice(0, 40)}" is not a number`);
  }
  return Number(text);
}

function length(value: PlainValue): number {
  return typeof value === "string"
    ? [...value].length
    : isObject(value)
    ? Object.keys(value).length
    : asList(value).length;
}

function slugify(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u).filter(Boolean).join("-");
}

export const FUNCTIONS: Record<string, Builtin> = {
  slugify: onText(1, slugify),
  lower: onText(1, (text) => text!.toLowerCase()),
  upper: onText(1, (text) => text!.toUpperCase()),
  trim: onText(1, (text) => text!.trim()),
  strlen: onText(1, length),
  split: onText(2, (text, separator) => text!.split(separator!)),
  replace: onText(3, (text, from, to) => text!.replaceAll(from!, () => to!)),
  concat: {
    arity: [1, Infinity],
    call: (...parts) =>
      parts.every(Array.isArray) ? parts.flat() : parts.map((part) => part === null ? "" : show(part)).join(""),
  },
  join: { arity: [1, 2], call: (list, separator = "") => asList(list!).map(show).join(asString(separator)) },
  len: { arity: [1, 1], call: length },
  contains: { arity: [2, 2], call: contains },
  startsWith: { arity: [2, 2], call: startsWith },
  endsWith: { arity: [2, 2], call: endsWith },
  first: { arity: [1, 1], call: (list) => asList(list!)[0] ?? null },
  last: { arity: [1, 1], call: (list) => asList(list!).at(-1) ?? null },
  string: { arity: [1, 1], call: (value) => value === null ? null : show(value!) },
  int: onNumber(Math.trunc),
  float: onNumber(Number),
  round: onNumber(Math.round),
  abs: onNumber(Math.abs),
  sum: onNumbers((a, b) => a + b, 0),
  min: onNumbers(Math.min, null),
  max: onNumbers(Math.max, null),
};

type Predicate = (item: PlainValue) => PlainValue;

/** Functions whose second argument is evaluated once for each item of the first. */
export const PREDICATE_FUNCTIONS: Record<string, (items: PlainValue[], predicate: Predicate) => PlainValue> = {
  map: (items, predicate) => items.map((item) => predicate(item)),
  filter: (items, predicate) => items.filter((item) => asBoolean(predicate(item))),
  count: (items, predicate) => items.filter((item) => asBoolean(predicate(item))).length,
  find: (items, predicate) => items.find((item) => asBoolean(predicate(item))) ?? null,
  any: (items, predicate) => items.some((item) => asBoolean(predicate(item))),
  all: (items, predicate) => items.every((item) => asBoolean(predicate(item))),
  none: (items, predicate) => !items.some((item) => asBoolean(predicate(item))),
};
