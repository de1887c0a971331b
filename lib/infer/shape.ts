import { childrenOf, isScalar, type Node, textOf } from "../document/node.ts";
import type { SequenceFormat } from "../schema/field.ts";
import { FIELD_TYPES, type FieldType } from "../schema/field_types.ts";
import { isNearlyAll, toleratedAmong } from "./evidence.ts";
import { inferVocabulary, type Vocabulary } from "./vocabulary.ts";

/** What the values of one key have in common. */
export interface Shape {
  type: FieldType;
  nullable?: boolean;
  vocabulary?: Vocabulary;
  sequence?: SequenceFormat;
  items?: FieldType;
  /** How many values are not of the type. */
  misfits: number;
}

/** The narrowest first. */
const CANDIDATES = ["boolean", "integer", "number", "date", "datetime", "string", "list", "map"] as const;

export function inferShape(key: string, all: readonly Node[]): Shape {
  const filled = all.filter((node) => node.type !== "null");
  const nullable = all.length - filled.length > toleratedAmong(all.length);
  const type = inferType(filled);
  if (type === "any") return { type, misfits: 0 };
  const fitting = filled.filter(FIELD_TYPES[type].accepts);
  const shape: Shape = { type, nullable, misfits: (nullable ? filled : all).length - fitting.length };
  if (type === "list") {
    const items = fitting.flatMap(childrenOf);
    const itemType = inferType(items);
    return itemType !== "any" && items.every(FIELD_TYPES[itemType].accepts) ? { ...shape, items: itemType } : shape;
  }
  if (type !== "string") return shape;
  const texts = fitting.map(textOf);
  const sequence = /^id$/i.test(key) && texts.length >= 3 ? inferSequence(texts) : undefined;
  if (sequence !== undefined) return { ...shape, type: "sequence", sequence };
  const vocabulary = inferVocabulary(key, texts);
  return vocabulary === undefined ? shape : { ...shape, type: "enum", vocabulary };
}

function inferType(nodes: readonly Node[]): FieldType {
  const fitting = (type: FieldType): number => nodes.filter(FIELD_TYPES[type].accepts).length;
  const type = CANDIDATES.find((type) => isNearlyAll(fitting(type), nodes.length)) ?? "any";
  // A rare decimal among integers, or a time among dates, is no fault.
  const wider = type === "integer" ? "number" : type === "date" ? "datetime" : type;
  return fitting(wider) > fitting(type) ? wider : type;
}

export function inferSequence(texts: readonly string[]): SequenceFormat | undefined {
  const [, prefix = "", digits = ""] = /^(\D+)(\d{2,})$/.exec(texts[0] ?? "") ?? [];
  const fits = (text: string): boolean =>
    text.length === texts[0]!.length && text.startsWith(prefix) && /^\d+$/.test(text.slice(prefix.length));
  // Without a leading zero, the width is only how far the numbers have come.
  const isPadded = texts.some((text) => text[prefix.length] === "0");
  return prefix !== "" && isPadded && texts.every(fits) ? { prefix, digits: digits.length } : undefined;
}

/** Whether two sets of values are different things under one name. */
export function conflicts(key: string, a: readonly Node[], b: readonly Node[]): boolean {
  if (Math.min(a.length, b.length) < 3) return false;
  const [first, second] = [inferShape(key, a), inferShape(key, b)];
  if (first.vocabulary && second.vocabulary) {
    return Math.min(a.length, b.length) >= 5 &&
      !a.some((node) => isScalar(node) && second.vocabulary!.values.includes(node.text));
  }
  return first.type !== "any" && second.type !== "any" && inferShape(key, [...a, ...b]).type === "any";
}
