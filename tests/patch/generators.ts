/** Comment-dense documents, and operations that fit whatever a document holds when their turn comes. */
import { fc } from "../deps.ts";
import { addSubkey, append, ENCODINGS, remove, rename, set, unset } from "./helpers.ts";
import { pathsOf, toJson, valueAt } from "./model.ts";

const pick = fc.constantFrom;
const KEYS = ["a", "b", "c", "title", "two words", "é", "x.y", "__proto__", "'q'", '"d"'];
const FLOW_SCALARS = ["x", "y", "two words", "1", "1.50", "0x1F", "true", "~", "no", "2030-01-02", "'s # t'", '"d\\n"'];

// `#?` stands for a comment, and is numbered afterwards so that no two are alike.
const trailing = pick("", " #?", "   #?", " ");
const filler = fc.array(pick("", "#?", "  #?"), { maxLength: 2 });
const indent = (width) => (line) => line === "" ? line : " ".repeat(width) + line;
const keyed = (value, minLength) =>
  fc.uniqueArray(fc.tuple(pick(...KEYS), value), { selector: ([key]) => key, minLength, maxLength: 4 });

function flow(depth) {
  const item = depth === 0 ? pick(...FLOW_SCALARS) : fc.oneof(pick(...FLOW_SCALARS), flow(depth - 1));
  return fc.tuple(flowParts(item), pick(", ", ",", " , "), pick("", " "))
    .map(([[open, items, close], comma, pad]) => open + pad + items.join(comma) + pad + close);
}

function flowParts(item) {
  return fc.oneof(
    fc.array(item, { maxLength: 3 }).map((items) => ["[", items, "]"]),
    keyed(item, 0).map((pairs) => ["{", pairs.map(([key, value]) => `${key}: ${value}`), "}"]),
  );
}

/** A value is the rest of its key's line, then any further lines. */
const leaf = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(pick(" ", "  "), pick(...FLOW_SCALARS, "a, b"), trailing).map((p) => [p.join("")]) },
  fc.tuple(flow(1), trailing).map(([text, comment]) => [` ${text}${comment}`]),
  trailing.map((comment) => [comment]),
  fc.tuple(pick("|", "|-", ">", ">-"), trailing, pick(["text"], ["# text", "", "more  "]))
    .map(([header, comment, lines]) => [` ${header}${comment}`, ...lines.map(indent(4))]),
  fc.tuple(pick("", '"', "'"), trailing).map(([mark, comment]) => [` ${mark}one`, `  two${mark}${comment}`]),
  fc.tuple(flowParts(pick(...FLOW_SCALARS)), trailing, pick("", ",")).map(([[open, items, close], comment, last]) => [
    ` ${open}${comment}`,
    ...items.map((item, index) => `    ${item}${index === items.length - 1 ? last : ","}${comment}`),
    `  ${close}${comment}`,
  ]),
);

function mapLines(depth) {
  return keyed(fc.tuple(filler, value(depth)), 1)
    .map((pairs) => pairs.flatMap(([key, [above, [rest, ...below]]]) => [...above, `${key}:${rest}`, ...below]));
}

function listLines(depth) {
  const onDashLine = mapLines(depth).map((lines) => {
    const [first, ...others] = lines.slice(lines.findIndex((line) => !/^ *(#|$)/.test(line)));
    return [` ${first}`, ...others.map(indent(2))];
  });
  return fc.array(fc.tuple(filler, fc.oneof(leaf, leaf, onDashLine)), { minLength: 1, maxLength: 3 })
    .map((items) => items.flatMap(([above, [rest, ...below]]) => [...above, `-${rest}`, ...below]));
}

function value(depth) {
  if (depth === 0) return leaf;
  const nest = (lines, widths) =>
    fc.tuple(trailing, lines, widths).map(([comment, below, width]) => [comment, ...below.map(indent(width))]);
  return fc.oneof(leaf, nest(mapLines(depth - 1), pick(2, 4)), nest(listLines(depth - 1), pick(2, 0, 4)));
}

export const documents = fc.tuple(mapLines(2), filler, pick(...Object.values(ENCODINGS))).map(
  ([lines, tail, encode]) => {
    let count = 0;
    const yaml = [...lines, ...tail].join("\n").replaceAll("#?", () => `# c${count++}`);
    return encode(`---\n${yaml}\n---\nBody.\n`);
  },
);

const FRAGMENTS = [..." \n\t\r:#-?,[]{}'\"\\&*!|>%@`~=<.0a1eé\0\x7f\x85\xa0\u2028\uFEFF", "😀", "---", "no", "null"];
export const strings = fc.oneof(
  pick("x", "y", "two words", "one\ntwo\n", "one\n  two", "2030-01-02"),
  fc.string({ unit: pick(...FRAGMENTS), maxLength: 5 }),
);
export const scalars = fc.oneof(strings, strings, pick(null, true, 0, 1, -3, 1.5, 1e21, 1e-7));
const keys = fc.oneof(pick("a", "b", "q", "new", "__proto__"), strings.map((text) => `k${text}`));
const collectionsOf = (child) => [
  fc.array(child, { maxLength: 3 }),
  fc.array(fc.tuple(keys, child), { maxLength: 3 }).map(Object.fromEntries),
];
export const values = fc.oneof(scalars, scalars, ...collectionsOf(fc.oneof(scalars, ...collectionsOf(scalars))));

export const intents = fc.record({
  kind: pick("set", "unset", "rename", "append", "remove", "add_subkey", "create", "rework"),
  target: fc.nat(60),
  position: fc.nat(5),
  key: keys,
  value: values,
});

export function operationFor({ kind, target, position, key, value }, root) {
  const among = (fits) => {
    const paths = pathsOf(root).filter((path) => fits(valueAt(root, path), path));
    return paths[target % paths.length] ?? ["absent"];
  };
  const takesKeys = (node) => node instanceof Map || node === null;
  if (kind === "set") return set(among(() => true), value);
  if (kind === "unset") return unset(among(() => true));
  if (kind === "rename") return rename(among((_, path) => typeof path.at(-1) === "string"), key);
  if (kind === "append") return append(among((node) => Array.isArray(node) || node === null), value);
  if (kind === "add_subkey") return addSubkey(among(takesKeys), key, value);
  if (kind === "create") return set(position < 3 ? [key] : [...among(takesKeys), key, "deep"], value);
  const path = among((node) => Array.isArray(node) || (kind === "rework" && node instanceof Map));
  const old = toJson(valueAt(root, path)) ?? [];
  if (kind === "remove") return remove(path, old[position % old.length] ?? null);
  if (!Array.isArray(old)) {
    return set(path, Object.fromEntries(Object.entries(old).toSpliced(position, 1, [key, value])));
  }
  return set(path, position === 5 ? old.toReversed() : old.toSpliced(position % 3, target % 2, value));
}
