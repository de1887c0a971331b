import { lineEnd, type Span } from "../../base/lines.ts";
import { ownCopy } from "../../base/words.ts";
import { type CST, parseTokens } from "../../deps/yaml.ts";

/**
 * Where a value's own bytes are. A parser's ranges are not that: they run on over the comments after a block
 * collection and the blank lines after a block scalar, which belong to whatever comes next.
 */
export interface Shape extends Span {
  kind: "empty" | "inline" | "block_scalar" | "flow" | "block";
  /** The tag before the value. The value's span leaves it out. */
  tag: Span | undefined;
  /** A block scalar's indicators, such as `|2-`. */
  header?: Span;
  slots: Slot[];
}

/** One pair or item of a collection, from its key or dash to the end of its value. */
export interface Slot extends Span {
  key: Span | undefined;
  /** Just past the colon or dash; undefined in flow where there is neither. */
  mark: number | undefined;
  value: Shape;
  /** In flow, the comma that follows. */
  comma?: number;
}

/** An edit to many files meets the same short lines again and again, such as `status: draft`. */
const recent = new Map<string, Shape>();
const MOST_RECENT = { texts: 256, length: 200 };

/** The layout of a text that the reader has taken for a block map. It may be shared, and must not be changed. */
export function layoutOf(text: string): Shape {
  if (text.length > MOST_RECENT.length) return readLayout(text);
  const known = recent.get(text);
  if (known !== undefined) return known;
  if (recent.size >= MOST_RECENT.texts) recent.clear();
  const shape = readLayout(text);
  // A slice would keep its whole file in memory.
  recent.set(ownCopy(text), shape);
  return shape;
}

function readLayout(text: string): Shape {
  const document = parseTokens(text).find((token) => token.type === "document");
  if (document?.value?.type !== "block-map") throw new SyntaxError("The two YAML parsers disagree on these lines");
  return shapeOf(document.value, [], 0, text);
}

function spanOf(token: { offset: number; source: string }): Span {
  return { start: token.offset, end: token.offset + token.source.length };
}

function shapeOf(token: CST.Token | null | undefined, props: CST.SourceToken[], mark: number, text: string): Shape {
  const tagToken = props.find((prop) => prop.type === "tag");
  const tag = tagToken && spanOf(tagToken);
  switch (token?.type) {
    case "block-map":
    case "block-seq": {
      const slots = (token.items as CST.CollectionItem[]).flatMap((item) => slotOf(item, text) ?? []);
      return { kind: "block", start: slots[0]!.start, end: slots.at(-1)!.end, tag, slots };
    }
    case "flow-collection":
      return { kind: "flow", start: token.offset, end: token.end[0]!.offset + 1, tag, slots: flowSlots(token, text) };
    case "block-scalar":
      return { kind: "block_scalar", ...blockScalarSpans(token, text), tag, slots: [] };
  }
  if (token && "source" in token && token.source !== "") return { kind: "inline", ...spanOf(token), tag, slots: [] };
  const end = tag?.end ?? mark;
  return { kind: "empty", start: end, end, tag, slots: [] };
}

function slotOf(item: CST.CollectionItem, text: string): Slot | undefined {
  const first = item.start.find((token) => ["seq-item-ind", "explicit-key-ind", "tag"].includes(token.type));
  const colon = item.sep?.find((token) => token.type === "map-value-ind");
  const key = item.key ? shapeOf(item.key, [], item.key.offset, text) : undefined;
  const start = first?.offset ?? key?.start ?? colon?.offset ?? item.value?.offset;
  if (start === undefined) return undefined;
  const indicator = colon ?? (first?.type === "seq-item-ind" ? first : undefined);
  const mark = indicator && indicator.offset + 1;
  const props = colon !== undefined ? item.sep! : key === undefined ? item.start : [];
  const value = shapeOf(item.value, props, mark ?? key?.end ?? start, text);
  return { start, end: value.end, key, mark, value };
}

function flowSlots(collection: CST.FlowCollection, text: string): Slot[] {
  const slots: Slot[] = [];
  for (const item of collection.items) {
    const comma = item.start.find((token) => token.type === "comma");
    if (comma !== undefined && slots.length > 0) slots.at(-1)!.comma = comma.offset;
    const slot = slotOf(item, text);
    if (slot === undefined) continue;
    // In a list, `a: 1` without braces is one value.
    const isBare = collection.start.source === "[" && (slot.key !== undefined || slot.mark !== undefined);
    const whole: Shape = { kind: "inline", start: slot.start, end: slot.end, tag: undefined, slots: [] };
    slots.push(isBare ? { ...slot, key: undefined, mark: undefined, value: whole } : slot);
  }
  return slots;
}

function blockScalarSpans(token: CST.BlockScalar, text: string): Span & { header: Span } {
  const props = token.props as CST.SourceToken[];
  const header = spanOf(props[0]!);
  const contentStart = spanOf(props.at(-1)!).end;
  // With `+`, the blank lines after the text are part of the value.
  const content = props[0]!.source.includes("+") ? token.source.replace(/\r?\n$/, "") : withoutBlankTail(token.source);
  const isEmpty = content === "" && !(props[0]!.source.includes("+") && token.source !== "");
  return { start: header.start, end: isEmpty ? header.end : lineEnd(text, contentStart + content.length), header };
}

/** Lines of spaces at the end are content only where they reach past the scalar's indentation. */
function withoutBlankTail(source: string): string {
  const indent = /^ *(?=[^ \r\n])/m.exec(source)?.[0].length ?? Infinity;
  const lines = source.split("\n");
  const last = lines.findLastIndex((line) => /[^ \r]/.test(line) || line.replace("\r", "").length > indent);
  return lines.slice(0, last + 1).join("\n").replace(/\r$/, "");
}
