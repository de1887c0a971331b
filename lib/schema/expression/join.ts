// A predicate such as `.parent == id` has another answer for each record, so it cannot be shared. But only the items whose
// side of the comparison has the record's value can pass it, and those can be looked up.

import { remember } from "../../base/collections.ts";
import type { PlainValue } from "../../document/node.ts";
import { readsItem, readsVariables, type Term } from "./parse.ts";
import type { SharedList } from "./shared_list.ts";
import { asBoolean, bare, isNumeric, TooManySteps, type Value } from "./values.ts";

/** A comparison of a value of the item with one of the record. */
export interface Join {
  /** The tests before it, which read the item alone. */
  earlier: Term[];
  ofItem: Side;
  ofRecord: Side;
}

interface Side {
  term: Term;
  /** Whether the other side is looked for among its items, as with `in`. */
  isList: boolean;
}

/** The functions to which an item that fails the predicate is nothing. */
const PASS_OVER_FAILING = ["filter", "count", "find", "any", "none"];
/** Which of its two sides each operator takes for a list. */
const LIST_SIDES: Record<string, [boolean, boolean]> = {
  "==": [false, false],
  in: [false, true],
  contains: [true, false],
};

/** The key of an item that only the predicate itself can judge. */
const UNSURE = Symbol();
/** The one key of all lists and maps. */
const COMPOUND = Symbol();

const joins = new WeakMap<Term, Join | undefined>();

/** The comparison that must hold for an item to count in a call of `name`, if the predicate has one. */
export function joinIn(name: string, predicate: Term): Join | undefined {
  if (!PASS_OVER_FAILING.includes(name)) return undefined;
  return remember(joins, predicate, () => {
    const tests = testsOf(predicate);
    const at = tests.findIndex(readsVariables);
    const test = tests[at];
    if (test?.type !== "BinaryExpression" || !Object.hasOwn(LIST_SIDES, test.operator)) return undefined;
    const sides = [test.left, test.right].map((term, side) => (
      { term: term as Term, isList: LIST_SIDES[test.operator]![side]! }
    ));
    const ofItem = sides.find(({ term }) => !readsVariables(term));
    const ofRecord = sides.find((side) => side !== ofItem && !readsItem(side.term));
    return ofItem && ofRecord && { earlier: tests.slice(0, at), ofItem, ofRecord };
  });
}

/** The parts of `a && b && c`. */
function testsOf(term: Term): Term[] {
  const isBoth = term.type === "BinaryExpression" && (term.operator === "&&" || term.operator === "and");
  return isBoth ? [term.left as Term, term.right as Term].flatMap(testsOf) : [term];
}

/** The items, in order, that may pass the predicate or fail in it. Undefined if any may. */
export function candidatesIn(
  list: SharedList,
  join: Join,
  valueOf: (term: Term, item: PlainValue) => Value,
): PlainValue[] | undefined {
  const keysOf = ({ term, isList }: Side, item: PlainValue, earlier: readonly Term[]): unknown[] => {
    try {
      if (!earlier.every((test) => asBoolean(valueOf(test, item)))) return [];
      const value = bare(valueOf(term, item));
      return !isList ? [keyOf(value)] : Array.isArray(value) ? value.map(keyOf) : value === null ? [] : [UNSURE];
    } catch (error) {
      if (error instanceof TooManySteps) throw error;
      return [UNSURE];
    }
  };
  const wanted = keysOf(join.ofRecord, null, []);
  if (wanted.includes(UNSURE)) return undefined;
  return list.withKeys(join, (item) => keysOf(join.ofItem, item, join.earlier), [...wanted, UNSURE]);
}

/** Equal values have one key, and so may some that differ. */
function keyOf(given: Value): unknown {
  const value = bare(given);
  return isNumeric(value) ? Number(value) : typeof value === "object" && value !== null ? COMPOUND : value;
}
