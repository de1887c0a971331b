/** A project that lives long sets the same keys again and again. */
const MOST_WAITING = 100_000;

/**
 * A map for what is noted of every file and asked of few. Growing a `Map` takes longer than checking a small file does, so
 * entries wait in a list until one other than the last is asked for.
 */
export class DeferredMap<Value> {
  readonly #map = new Map<string, Value>();
  readonly #waitingKeys: string[] = [];
  readonly #waitingValues: Value[] = [];

  set(key: string, value: Value): void {
    if (this.#waitingKeys.length === MOST_WAITING) this.all();
    this.#waitingKeys.push(key);
    this.#waitingValues.push(value);
  }

  get(key: string): Value | undefined {
    return this.#waitingKeys.at(-1) === key ? this.#waitingValues.at(-1) : this.all().get(key);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  all(): Map<string, Value> {
    this.#waitingKeys.forEach((key, index) => this.#map.set(key, this.#waitingValues[index]!));
    this.#waitingKeys.length = this.#waitingValues.length = 0;
    return this.#map;
  }
}
