// Judges an edit by what smol-toml reads before and after it. Nothing here comes from the editor or from its parser.
import { findTomlComments } from "../../document/toml/comments.ts";
import { childrenOf, isScalar, type Mapping, type Node, type Scalar } from "../../document/node.ts";
import { scalarIdentity } from "../../document/scalars.ts";
import { parseToml } from "../../document/toml/reader.ts";
import type { Outline } from "../../document/toml/tree_builder.ts";
import type { KeyOperation } from "../operation.ts";
import type { Verdict } from "../post_check.ts";
import { refuse } from "../refusal.ts";
import { droppableComments, keepsOtherBytes, type Outlined } from "./ownership.ts";

/** Throws if the text does not parse. */
export function readOutlined(text: string): Outlined {
  const outline: Outline = { statements: [], ends: new Map() };
  const { root, problem } = parseToml(text, 0, outline);
  if (problem?.code === "limit_exceeded") refuse(problem.code, problem.message);
  if (root === undefined) throw new SyntaxError(problem.message);
  return { text, root, ...outline };
}

export function postCheck(
  before: Outlined,
  operation: KeyOperation,
  edited: { text: string; planned: Mapping },
): Verdict {
  const after = readOutlined(edited.text);
  if (!readsAsPlanned(before, edited.planned, after)) {
    return { fault: "the result would not read back as the value given" };
  }
  if (!keepsOtherBytes(before, after, operation)) return { fault: "it would change bytes outside the named value" };
  if (!keepsComments(before, after.text, operation)) return { fault: "it would lose a comment" };
  return { root: after.root };
}

/**
 * The same values, with the old spelling wherever one stays. Only the keys that stay untouched must keep their order,
 * since a new key has to go above the tables.
 */
function readsAsPlanned(before: Outlined, planned: Mapping, after: Outlined): boolean {
  const untouched = new Set<Node>();
  const gather = (node: Node): void => {
    if (node.type === "mapping") { for (const { key } of node.pairs.values()) untouched.add(key); }
    untouched.add(node);
    childrenOf(node).forEach(gather);
  };
  gather(before.root);
  const keepsSpelling = (kept: Scalar, read: Scalar): boolean =>
    kept.start < 0 || before.text.slice(kept.start, kept.end) === after.text.slice(read.start, read.end);
  const agree = (expected: Node, read: Node | undefined): boolean => {
    if (read?.type !== expected.type) return false;
    if (isScalar(expected)) return isSameScalar(expected, read as Scalar) && keepsSpelling(expected, read as Scalar);
    if (expected.type === "sequence") {
      const items = childrenOf(read);
      return items.length === expected.items.length && expected.items.every((item, at) => agree(item, items[at]));
    }
    const { pairs } = read as Mapping;
    let reached = -1;
    return pairs.size === expected.pairs.size && [...expected.pairs].every(([name, { key, value }]) => {
      const other = pairs.get(name);
      if (!agree(value, other?.value)) return false;
      if (!untouched.has(key) || !untouched.has(value)) return true;
      const isInOrder = other!.key.start > reached;
      reached = other!.key.start;
      return isInOrder;
    });
  };
  return agree(planned, after.root);
}

/** A time of day reads with three digits of its second, or none. */
function isSameScalar(expected: Scalar, read: Scalar): boolean {
  if (scalarIdentity(expected) === scalarIdentity(read)) return true;
  const trimmed = ({ text }: Scalar): string => text.includes(".") ? text.replace(/\.?0*$/, "") : text;
  return read.type === "string" && read.style === "plain" && trimmed(expected) === trimmed(read);
}

function keepsComments(before: Outlined, after: string, operation: KeyOperation): boolean {
  if (!before.text.includes("#")) return true;
  const left = new Map<string, number>();
  for (const { text } of findTomlComments(after)) left.set(text, (left.get(text) ?? 0) + 1);
  const isDroppable = droppableComments(before, operation);
  return findTomlComments(before.text).every(({ start, text }) =>
    isDroppable(start) || left.set(text, (left.get(text) ?? 0) - 1).get(text)! >= 0
  );
}
