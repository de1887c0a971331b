// Each record of a folder sees the same `children`, less itself. So a question about them is worked out once for the whole
// folder, and each record takes its own part out of the answer.

import type { PlainValue } from "../../document/node.ts";
import type { Items } from "./items.ts";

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

  withoutNil(): SharedList {
    return this.filter("present", (item) => item !== null);
  }

  /** Undefined unless the items are whole numbers: fractions add up differently in another order. */
  sum(): number | undefined {
    const add = (parts: Sum[]): Sum =>
      parts.reduce((a, b) => ({ total: a.total + b.total, size: a.size + b.size }), { total: 0, size: 0 });
    const { total, size } = this.#items.fold("sum", (values) => add(values.map(asSum)), add);
    return Number.isSafeInteger(size) ? total - Number(this.#items.at(this.#own) ?? 0) : undefined;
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
  /** What the total would be with no signs; NaN if an item is no whole number. */
  size: number;
}

function asSum(item: PlainValue): Sum {
  return Number.isInteger(item) ? { total: Number(item), size: Math.abs(Number(item)) } : { total: NaN, size: NaN };
}
