import { compareText } from "../base/words.ts";
import { findPair } from "../document/key_path.ts";
import { isScalar, type Node, type Scalar } from "../document/node.ts";
import { instantOf, scalarIdentity } from "../document/scalars.ts";

/**
 * Whether `held` already is the value that a caller gave. Integers and floats compare by value, a string equals a date
 * at the same instant, and maps are unordered. A caller who asks for a date is not given a string.
 */
export function isSameValue(held: Node, given: Node): boolean {
  if (held.type === "sequence") {
    return given.type === "sequence" && held.items.length === given.items.length &&
      held.items.every((item, index) => isSameValue(item, given.items[index]!));
  }
  if (held.type === "mapping") {
    if (given.type !== "mapping" || held.pairs.size !== given.pairs.size) return false;
    return [...given.pairs].every(([name, pair]) => {
      const match = findPair(held, name);
      return match !== undefined && isSameValue(match.value, pair.value);
    });
  }
  if (!isScalar(given)) return false;
  if (held.type === "string") return given.type === "string" && held.value === given.value;
  return scalarIdentity(held) === scalarIdentity(held.type === "timestamp" ? asDateIfShaped(given) : given);
}

export function asDateIfShaped(scalar: Scalar): Scalar {
  return scalar.type === "string" && instantOf(scalar.text) !== undefined ? { ...scalar, type: "timestamp" } : scalar;
}

/** Equal for values that are the same, so that items can be matched without comparing every pair. */
export function matchKey(node: Node): string {
  if (node.type === "sequence") return `[${node.items.map(matchKey).join("\0")}]`;
  if (node.type !== "mapping") return scalarIdentity(asDateIfShaped(node));
  return `{${
    Array.from(node.pairs, ([name, pair]) => `${name}:${matchKey(pair.value)}`).sort(compareText).join("\0")
  }}`;
}
