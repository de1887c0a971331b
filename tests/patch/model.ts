/** What the operations mean, on plain data. Maps are `Map`s, so that any string is a key. Uses nothing from lib/. */
import { YAML } from "../deps.ts";

export const REFUSED = Symbol("refused");

/** The YAML between the delimiters and where it starts; undefined if there is none. */
export function findBlock(text, format) {
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  if (format === "yaml") return { start, source: text.slice(start) };
  const [opener, ...lines] = text.slice(start).split(/(?<=\n)/);
  const isDelimiter = (line) => line.trimEnd() === "---";
  const closer = lines.findIndex(isDelimiter);
  if (!isDelimiter(opener) || closer < 0) return undefined;
  return { start: start + opener.length, source: lines.slice(0, closer).join("") };
}

export function parse(source) {
  const document = YAML.parseDocument(source, { intAsBigInt: true, keepSourceTokens: true, resolveKnownTags: false });
  if (document.errors.length > 0) throw new Error(`${JSON.stringify(source)}: ${document.errors[0].message}`);
  return document;
}

export function readValues(text, format) {
  const document = parse(findBlock(text, format)?.source ?? "");
  const convert = (node) => {
    if (YAML.isAlias(node)) return convert(node.resolve(document));
    if (YAML.isSeq(node)) return node.items.map(convert);
    if (YAML.isMap(node)) return new Map(node.items.map((pair) => [pair.key.source, convert(pair.value)]));
    const value = node?.value ?? null;
    return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
  };
  return convert(document.contents) ?? new Map();
}

export function fromJson(value) {
  if (Array.isArray(value)) return value.map(fromJson);
  if (value === null || typeof value !== "object") return value;
  return new Map(Object.entries(value).map(([key, child]) => [key, fromJson(child)]));
}

export function toJson(value) {
  if (Array.isArray(value)) return value.map(toJson);
  return value instanceof Map ? Object.fromEntries([...value].map(([key, child]) => [key, toJson(child)])) : value;
}

export function same(a, b) {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (!(a instanceof Map)) return a === b || Object.is(a, b);
  return b instanceof Map && a.size === b.size && [...a].every(([key, value]) => b.has(key) && same(value, b.get(key)));
}

export function valueAt(root, path) {
  const step = (value, key) => value instanceof Map ? value.get(key) : Array.isArray(value) ? value[key] : undefined;
  return path.reduce(step, root);
}

/** Every path in `value`, parents first. */
export function pathsOf(value, prefix = []) {
  if (!(value instanceof Map || Array.isArray(value))) return [];
  return [...value.entries()].flatMap(([key, child]) => [[...prefix, key], ...pathsOf(child, [...prefix, key])]);
}

function put(holder, [key, ...rest], value) {
  if (key === undefined) return value;
  const isIndex = typeof key === "number";
  if (isIndex ? !Array.isArray(holder) || key >= holder.length : !((holder ??= new Map()) instanceof Map)) {
    return REFUSED;
  }
  const child = put(valueAt(holder, [key]), rest, value);
  if (child === REFUSED) return REFUSED;
  return isIndex ? holder.with(key, child) : new Map(holder).set(key, child);
}

/** The values after `op`, whose path is an array of segments, or REFUSED. */
export function expectedValues(root, op) {
  const { path } = op;
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  const [parent, old, value] = [valueAt(root, parentPath), valueAt(root, path), fromJson(op.value)];
  switch (op.op) {
    case "set":
      return put(root, path, value);
    case "unset":
      if (old === undefined) return root;
      if (Array.isArray(parent)) return put(root, parentPath, parent.toSpliced(key, 1));
      return put(root, parentPath, new Map([...parent].filter(([name]) => name !== key)));
    case "rename":
      if (old === undefined || op.to === key) return root;
      if (parent.has(op.to)) return REFUSED;
      return put(root, parentPath, new Map([...parent].map(([name, child]) => [name === key ? op.to : name, child])));
    case "append":
      return Array.isArray(old ?? []) ? put(root, path, [...old ?? [], value]) : REFUSED;
    case "remove": {
      if (!Array.isArray(old ?? [])) return REFUSED;
      const index = (old ?? []).findIndex((item) => same(item, value));
      return index < 0 ? root : put(root, path, old.toSpliced(index, 1));
    }
    case "add_subkey": {
      const present = valueAt(root, [...path, op.key]);
      return present === undefined || same(present, value) ? put(root, [...path, op.key], value) : REFUSED;
    }
  }
  throw new Error(`The model has no ${op.op}`);
}
