/**
 * Judges one edit from the texts before and after it. It uses nothing from lib/: the parser says where a scalar or a
 * bracket is, and what an operation owns is worked out here, as one stretch of the old text.
 */
import assert from "node:assert/strict";
import { YAML } from "../deps.ts";
import { expectedValues, findBlock, fromJson, parse, readValues, same, toJson, valueAt } from "./model.ts";

export function assertSoundEdit(before, op, after, format) {
  const context = `\n${JSON.stringify({ before, op, after }, null, 2)}`;
  const [old, actual] = [readValues(before, format), readValues(after, format)];
  const expected = expectedValues(old, op);
  assert.ok(same(actual, expected), `Wrong values: ${Deno.inspect(toJson(actual), { depth: 9 })}${context}`);
  assert.deepEqual([...actual.keys()], [...expected.keys()], `Wrong key order${context}`);
  if (same(old, expected)) return assert.ok(after === before, `Bytes changed for nothing${context}`);
  if (!/(?<!\r)\n/.test(before) && before.includes("\r\n")) assert.ok(!/(?<!\r)\n/.test(after), `Bare LF${context}`);

  const block = findBlock(before, format);
  const owned = block === undefined ? INSERTION : ownedBy(op, old, block.source);
  const [head, tail] = owned === INSERTION
    ? splitAtFirstDifference(before, after)
    : [before.slice(0, block.start + owned.start), before.slice(block.start + owned.end)];
  const kept = after.length >= head.length + tail.length && after.startsWith(head) && after.endsWith(tail);
  assert.ok(kept, `Bytes outside the named value changed${context}`);
  if (block === undefined) return;

  const edited = findBlock(after, format);
  const outside = (text, { start, source }) => [text.slice(0, start), text.slice(start + source.length)];
  assert.deepEqual(outside(after, edited), outside(before, block), `Bytes outside the block changed${context}`);
  const remaining = commentsOf(edited.source).map((comment) => comment.source);
  for (const { offset, source } of commentsOf(block.source)) {
    const index = remaining.indexOf(source);
    if (index >= 0) remaining.splice(index, 1);
    else assert.ok(owned.mayDrop(offset), `Lost the comment ${source}${context}`);
  }
  assert.deepEqual(remaining, [], `New comments${context}`);
}

const never = () => false;
const between = (start, end) => (offset) => offset >= start && offset < end;
const INSERTION = { mayDrop: never };

function splitAtFirstDifference(before, after) {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  return [before.slice(0, at), before.slice(at)];
}

function commentsOf(source) {
  const found = [];
  const visit = (token) => {
    if (token?.type === "comment") found.push(token);
    else if (typeof token === "object" && token !== null) Object.values(token).forEach(visit);
  };
  visit([...new YAML.Parser().parse(source)]);
  return found;
}

function ownedBy(op, values, source) {
  const root = parse(source).contents;
  const entry = (path) => entryAt(root, path, source);
  let path = op.op === "add_subkey" ? [...op.path, op.key] : op.path;
  if (op.op === "rename") {
    const [start, end] = entry(path).key.range;
    return { start, end, mayDrop: never };
  }
  if (op.op === "remove") path = [...path, valueAt(values, path).findIndex((item) => same(item, fromJson(op.value)))];
  if (op.op === "remove" || op.op === "unset") {
    const removed = entryStretch(entry(path), source);
    const emptied = path.length > 1 && entry(path).parent.items.length === 1;
    return emptied ? valueStretch(entry(path.slice(0, -1)), source) : removed;
  }
  const whole = path;
  while (valueAt(values, path) === undefined) path = path.slice(0, -1);
  const adds = op.op === "append" || path !== whole;
  if (!adds || valueAt(values, path) === null) return valueStretch(entry(path), source);
  const collection = path.length === 0 ? root : entry(path).value;
  if (!collection?.flow) return INSERTION;
  // The comma goes before the last item's comment, and the new item after it.
  const start = collection.items.length === 0 ? collection.range[0] : endOfFlowItem(collection.items.at(-1));
  return { start, end: collection.range[1] - 1, mayDrop: never };
}

/** A pair or an item: where it starts, where its `:` or `-` ends, and where its last character is. */
function entryAt(root, path, source) {
  const parent = path.slice(0, -1).reduce((node, segment) => childOf(node, segment).value, root);
  const { index, key, value } = childOf(parent, path.at(-1));
  const token = parent.srcToken?.items.filter((item) => parent.flow || item.sep || item.start.some(isDash))[index];
  const indicator = key ? token?.sep?.find((part) => part.type === "map-value-ind") : token.start.find(isDash);
  const start = key?.range[0] ?? indicator?.offset ?? value.range[0];
  const opening = indicator ? indicator.offset + 1 : key?.range[1] ?? start;
  return { parent, index, key, value, start, opening, end: Math.max(opening, lastCharacter(value, source)) };
}

const endOfFlowItem = (item) => (YAML.isPair(item) ? item.value ?? item.key : item).range[1];
const isDash = (token) => token.type === "seq-item-ind";

function childOf(node, segment) {
  if (YAML.isSeq(node)) return { index: segment, value: node.items[segment] };
  const index = node.items.findIndex((pair) => pair.key.source === segment);
  return { index, key: node.items[index].key, value: node.items[index].value };
}

const isBlockScalar = (node) => node?.type === "BLOCK_LITERAL" || node?.type === "BLOCK_FOLDED";
const isBlockCollection = (node) => YAML.isCollection(node) && !node.flow;

function lastCharacter(node, source) {
  if (!node) return 0;
  if (isBlockCollection(node)) {
    const last = node.items.length - 1;
    return entryAt(node, [YAML.isSeq(node) ? last : node.items[last].key.source], source).end;
  }
  const text = source.slice(node.range[0], node.range[1]);
  if (text === "") return 0;
  if (!isBlockScalar(node)) return node.range[1];
  return node.range[0] + (/^[|>]\d?\+/.test(text) ? text.replace(/\r?\n$/, "") : text.trimEnd()).length;
}

const startOfLine = (source, at) => source.slice(0, at).lastIndexOf("\n") + 1;
const endOfLine = (source, at) => at + source.slice(at).search(/\r?\n|$/);
const pastLine = (source, at) => source.indexOf("\n", at) + 1 || source.length;

/** The value may be rewritten. Comments on the key's line, and after a value that is not a block, stay. */
function valueStretch({ parent, value, opening, end }, source) {
  const lineEnd = endOfLine(source, end);
  const inside = isBlockCollection(value)
    ? between(Math.min(value.range[0], pastLine(source, opening)), lineEnd)
    : between(value?.flow ? value.range[0] : end, end);
  return { start: opening, end: parent.flow ? end + source.slice(end).search(/[^ ]/) : lineEnd, mayDrop: inside };
}

/** The entry goes with its own lines, or with a comma. */
function entryStretch({ parent, index, start, end }, source) {
  const [first, past] = [startOfLine(source, start), pastLine(source, end)];
  const startOf = (item) => (item?.key ?? item)?.range[0];
  const next = startOf(parent.items[index + 1]);
  if (parent.flow) {
    const previous = parent.items[index - 1];
    const from = previous ? endOfFlowItem(previous) : undefined;
    return { start: from ?? parent.range[0], end: next ?? parent.range[1], mayDrop: between(start, past) };
  }
  const followsDash = source.slice(first, start).trim() !== "";
  if (followsDash) return { start: start - 1, end: next ?? past, mayDrop: between(start, past) };
  // The last line of a file with no final line break takes the one before it.
  const from = source[past - 1] === "\n" ? first : source.slice(0, first).replace(/\r?\n$/, "").length;
  return { start: from, end: past, mayDrop: between(start, past) };
}
