import { ownCopy } from "../base/words.ts";
import { pairsLike } from "./caseless_pairs.ts";
import type { Mapping, Node, Pair, Scalar } from "./node.ts";

/**
 * A copy that lets go of the file's whole text, which each key and value is a slice of. `structuredClone` does the same, and
 * takes longer than reading the file did.
 */
export function detached(mapping: Mapping): Mapping {
  const { pairs, flow, start } = mapping;
  const copies = new Map<string, Pair>();
  for (const [name, { key, value }] of pairs) copies.set(ownCopy(name), { key: scalarCopy(key), value: copyOf(value) });
  return { type: "mapping", pairs: pairsLike(mapping, copies), flow, start };
}

function copyOf(node: Node): Node {
  if (node.type === "sequence") return { ...node, items: node.items.map(copyOf) };
  return node.type === "mapping" ? detached(node) : scalarCopy(node);
}

function scalarCopy({ type, value, text, style, start, end }: Scalar): Scalar {
  const copy = ownCopy(text);
  return {
    type,
    value: value === text ? copy : typeof value === "string" ? ownCopy(value) : value,
    text: copy,
    style,
    start,
    end,
  };
}
