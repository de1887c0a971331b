import { deepEqual, equal } from "node:assert/strict";
import { KeptWith } from "../../lib/base/kept_with.ts";

Deno.test("a value that is kept with a key is hidden, and no copy of the key has it", () => {
  const [kept, other] = [new KeptWith(), new KeptWith()];
  const key = { text: "a" };
  kept.set(key, 1).set(key, undefined);
  other.set(key, 2);
  deepEqual([kept.has(key), kept.get(key), other.get(key)], [true, undefined, 2]);
  deepEqual(key, { text: "a" });
  for (const copy of [{ ...key }, structuredClone(key)]) equal(other.has(copy), false);
});
