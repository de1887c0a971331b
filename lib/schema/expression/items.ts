import { remember } from "../../base/collections.ts";
import type { PlainValue } from "../../document/node.ts";

/** A longer list is indexed in parts, so that a new part does not cost a new index of all. */
const LONGEST_INDEXED = 1024;

/** A list in parts. Each part keeps what has been worked out from it, so a list with one new part costs little. */
export class Items {
  readonly length: number;
  readonly #values: PlainValue[];
  /** Empty if it holds its values itself. */
  readonly #parts: readonly Items[];
  readonly #known = new Map<unknown, unknown>();

  private constructor(values: PlainValue[], parts: readonly Items[]) {
    this.#values = values;
    this.#parts = parts;
    this.length = parts.reduce((length, part) => length + part.length, values.length);
  }

  static of(values: PlainValue[]): Items {
    return new Items(values, []);
  }

  static joined(parts: readonly Items[]): Items {
    return new Items([], parts);
  }

  /** `question` stands for both functions, here and below. */
  fold<T>(question: unknown, ofValues: (values: PlainValue[]) => T, merge: (parts: T[]) => T): T {
    return remember(
      this.#known,
      question,
      () =>
        this.#parts.length === 0
          ? ofValues(this.#values)
          : merge(this.#parts.map((part) => part.fold(question, ofValues, merge))),
    ) as T;
  }

  at(index: number): PlainValue | undefined {
    for (const part of this.#parts) {
      if (index < part.length) return part.at(index);
      index -= part.length;
    }
    return this.#values[index];
  }

  toPlain(): PlainValue[] {
    return this.fold("plain", (values) => values, (parts) => ([] as PlainValue[]).concat(...parts));
  }

  map(question: unknown, change: (item: PlainValue) => PlainValue): Items {
    return this.fold(question, (values) => Items.of(values.map((item) => change(item))), Items.joined);
  }

  /** The places of the items that have one of the `wanted` keys, in any order, and once for each key. */
  placesWith(question: unknown, keysOf: (item: PlainValue) => unknown[], wanted: readonly unknown[]): number[] {
    if (this.length > LONGEST_INDEXED && this.#parts.length > 0) {
      let end = 0;
      return this.#parts.flatMap((part) => {
        const start = end;
        end += part.length;
        return part.placesWith(question, keysOf, wanted).map((place) => start + place);
      });
    }
    const index = remember(this.#known, question, () => {
      const places = new Map<unknown, number[]>();
      this.toPlain().forEach((item, place) =>
        keysOf(item).forEach((key) => remember(places, key, () => []).push(place))
      );
      return places;
    }) as Map<unknown, number[]>;
    return wanted.flatMap((key) => index.get(key) ?? []);
  }

  /** The items that `keeps` holds for, and where the one at `index` is among them; -1 if it is not. */
  filter(question: unknown, keeps: (item: PlainValue) => boolean, index: number): { items: Items; place: number } {
    const keptOf = (list: Items): Kept =>
      list.fold<Kept>(question, (values) => {
        const kept: PlainValue[] = [];
        const places = values.map((item) => keeps(item) ? kept.push(item) - 1 : -1);
        return { items: Items.of(kept), places };
      }, (parts) => ({ items: Items.joined(parts.map(({ items }) => items)), places: [] }));
    const placeIn = (list: Items, index: number): number => {
      let before = 0;
      for (const part of list.#parts) {
        if (index < part.length) {
          const place = placeIn(part, index);
          return place < 0 ? -1 : before + place;
        }
        index -= part.length;
        before += keptOf(part).items.length;
      }
      return keptOf(list).places[index] ?? -1;
    };
    return { items: keptOf(this).items, place: placeIn(this, index) };
  }
}

interface Kept {
  items: Items;
  /** For a part that holds its values itself: the place of each among those that are kept. */
  places: number[];
}
