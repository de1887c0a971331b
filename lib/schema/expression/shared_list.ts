// Each record of a folder sees the same `children`, less itself. So a question about them is worked out once for the whole
// folder, and each record takes its own part out of the answer.

import type { PlainValue } from "../../document/node.ts";
import type { Items } from "./items.ts";

/** Halves, quarters and so on, down to parts this small, add up without rounding. */
const FINEST_PARTS = 1024;

/** A list that many share, without one of its items. */
export class SharedList {
  readonly #items: Items;
  /** The index of the item that is left out; -1 if none is. */
  readonly #own: number;
  #plain: PlainValue[] | undefined;

  constructor(items: Items, own: number) {
    this.#items = items;
    this.#own = own;
  }

  get length(): number {
    return this.#items.length - (this.#own < 0 ? 0 : 1);
  }

  get first(): PlainValue {
    return this.#items.at(this.#own === 0 ? 1 : 0) ?? null;
  }

  get last(): PlainValue {
    const end = this.#items.length - 1;
    return this.#items.at(this.#own === end ? end - 1 : end) ?? null;
  }

  toPlain(): PlainValue[] {
    return this.#plain ??= this.#own < 0 ? this.#items.toPlain() : this.#items.toPlain().toSpliced(this.#own, 1);
  }

  /** `question` stands for `change`, which is also given the item that is left out. */
  map(question: unknown, change: (item: PlainValue) => PlainValue): SharedList {
    return new SharedList(this.#items.map(question, change), this.#own);
  }

  /** As `map`. */
  filter(question: unknown, keeps: (item: PlainValue) => boolean): SharedList {
    const { items, place } = this.#items.filter(question, keeps, this.#own);
    return new SharedList(items, place);
  }

  /** The items that have one of the `wanted` keys. `question` stands for `keysOf`. */
  withKeys(question: unknown, keysOf: (item: PlainValue) => unknown[], wanted: readonly unknown[]): PlainValue[] {
    const places = new Set(this.#items.placesWith(question, keysOf, wanted));
    places.delete(this.#own);
    return [...places].sort((a, b) => a - b).map((place) => this.#items.at(place)!);
  }

  withoutNil(): SharedList {
    return this.filter("present", (item) => item !== null);
  }

  /** The items must be numbers. */
  sum(): number | undefined {
    const add = (parts: Sum[]): Sum =>
      parts.reduce((a, b) => ({ total: a.total + b.total, size: a.size + b.size }), { total: 0, size: 0 });
    const { total, size } = this.#items.fold("sum", (values) => add(values.map(asSum)), add);
    if (Number.isSafeInteger(size * FINEST_PARTS)) return total - Number(this.#items.at(this.#own) ?? 0);
    // Other fractions are rounded at each step, and so add up differently in another order.
    const numbers = this.#items.toPlain() as number[];
    let inOrder = 0;
    for (let index = 0; index < numbers.length; index++) if (index !== this.#own) inOrder += numbers[index]!;
    return Number.isFinite(inOrder) ? inOrder : undefined;
  }

  /** The least or the greatest. Undefined unless the items are finite numbers. */
  extreme(which: "min" | "max"): number | null | undefined {
    const bestTwo = (values: (PlainValue | undefined)[]): number[] | undefined =>
      values.every(Number.isFinite)
        ? (values as number[]).toSorted((a, b) => which === "min" ? a - b : b - a).slice(0, 2)
        : undefined;
    const best = this.#items.fold(which, bestTwo, (parts) => bestTwo(parts.flat()));
    return best && (best[best[0] === this.#items.at(this.#own) ? 1 : 0] ?? null);
  }
}

interface Sum {
  total: number;
  /** What the total would be with no signs; NaN if an item may be rounded. */
  size: number;
}

function asSum(item: PlainValue): Sum {
  const total = Number.isInteger(Number(item) * FINEST_PARTS) ? Number(item) : NaN;
  return { total, size: Math.abs(total) };
}
