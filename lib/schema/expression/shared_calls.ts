// The functions that can be answered from a shared list. Each fails on the item that a list of the record's own would.

import type { PlainValue } from "../../document/node.ts";
import type { SharedList } from "./shared_list.ts";
import { asBoolean, asNumber, TooManySteps } from "./values.ts";

type OfList = (list: SharedList) => PlainValue | undefined;

/** Undefined where the items have to be gone through after all. */
export const ON_SHARED: Record<string, OfList> = {
  len: (list) => list.length,
  first: (list) => list.first,
  last: (list) => list.last,
  sum: onNumbers((numbers) => numbers.sum()),
  min: onNumbers((numbers) => numbers.extreme("min")),
  max: onNumbers((numbers) => numbers.extreme("max")),
};

function onNumbers(ofNumbers: OfList): OfList {
  return (list) => {
    const others = list.filter("no numbers", (item) => item !== null && typeof item !== "number");
    if (others.length === 0) return ofNumbers(list.filter("numbers", (item) => typeof item === "number"));
    // Text is the usual slip, and fails here.
    if (typeof others.first === "string") asNumber(others.first);
    return undefined;
  };
}

/** What each function with a predicate makes of the items that pass it. */
const ON_KEPT: Record<string, (kept: SharedList, all: SharedList) => PlainValue | SharedList> = {
  filter: (kept) => kept,
  count: (kept) => kept.length,
  find: (kept) => kept.first,
  any: (kept) => kept.length > 0,
  all: (kept, all) => kept.length === all.length,
  none: (kept) => kept.length === 0,
};

/** The answer of the predicate after which a function looks no further. */
const ENDS_AT: Record<string, boolean> = { find: true, any: true, none: true, all: false };

/** An item, and what the predicate gives for it; nothing if it fails. */
type Outcome = [item: PlainValue, answer?: PlainValue];

/** `call` stands for the predicate. */
export function withPredicate(
  name: string,
  call: object,
  list: SharedList,
  predicate: (item: PlainValue) => PlainValue,
): PlainValue | SharedList | undefined {
  const answerFor = name === "map" ? predicate : (item: PlainValue): boolean => asBoolean(predicate(item));
  const outcomes = list.map(call, (item) => {
    try {
      return [item, answerFor(item)];
    } catch (error) {
      if (error instanceof TooManySteps) throw error;
      return [item];
    }
  });
  const ends = outcomes.filter("ends", (outcome) => [undefined, ENDS_AT[name]].includes(answerIn(outcome) as boolean));
  // If a failure comes first, it is thrown here. Any other is of the record itself, or past the end.
  if (ends.length > 0) answerFor(itemIn(ends.first));
  if (name === "map") return outcomes.map("answers", (outcome) => answerIn(outcome) ?? null);
  return ON_KEPT[name]?.(outcomes.filter("kept", (outcome) => answerIn(outcome) === true).map("items", itemIn), list);
}

function itemIn(outcome: PlainValue): PlainValue {
  return (outcome as Outcome)[0];
}

function answerIn(outcome: PlainValue): PlainValue | undefined {
  return (outcome as Outcome)[1];
}
