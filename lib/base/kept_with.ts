/**
 * Like a `WeakMap`, for keys that come and go with each file. V8 frees the values of a `WeakMap` only in a full collection,
 * so it would copy them, and the texts that they are slices of, to its old heap. Here each value is a hidden property of its
 * key, which a spread of the key leaves behind.
 */
export class KeptWith<Key extends object, Value> {
  readonly #name = Symbol();

  has(key: Key): boolean {
    return Object.hasOwn(key, this.#name);
  }

  get(key: Key): Value | undefined {
    return (key as Record<symbol, Value>)[this.#name];
  }

  set(key: Key, value: Value): this {
    Object.defineProperty(key, this.#name, { value, configurable: true });
    return this;
  }
}
