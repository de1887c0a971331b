import { makeScalar, type Mapping, type Node, type Scalar, type Sequence } from "../node.ts";
import { type Problem, reservedStartProblem } from "../problem.ts";
import { resolvePlain } from "../scalars.ts";

// Nearly all frontmatter is a small part of YAML: one-line values and plain blocks of text, with lists and maps by
// indentation. Reading that part directly is several times as fast as any parser, and needs none to be loaded. Whatever
// is not certainly in it is left to the parsers, and a property test holds the two ways to the same result.

const UNUSUAL_CHARACTER = /[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]/;
/** What opens an item of a list, or a pair. */
const MARK = /-(?= )|[A-Za-z_][\w.-]*:(?=[ \r\n])/y;
const LONGEST_KEY = 200;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|[: ]$/;
const FLOW_STARTS = `"'[{`;
const QUOTED = /"[^"\\]*"|'[^']*(?:''[^']*){0,100}'/y;
const FLOW_PLAIN = /[\w./](?:[^,[\]{}#:" ]| (?=(?:[-|] )?\w))*/y;
const LINE_ENDING = /^(?: +#.*)?$/;
const BLOCK_LINES = /(?=( +))(?:\1[^ \r\n][^\r\n]*\r?\n){1,1000}(?!\1| *[\r\n])/y;
const DEEPEST = 20;

interface Level {
  node: Mapping | Sequence;
  indent: number;
}

/** What `readYaml` would give for `source`; undefined if it is not that simple. */
export function readSimpleYaml(source: string, offset: number): Mapping | Problem | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  const hasReturns = source.includes("\r");
  if (hasReturns && /\r(?!\n)/.test(source)) return undefined;
  const root: Mapping = { type: "mapping", pairs: new Map(), flow: false, start: -1 };
  const levels: Level[] = [{ node: root, indent: 0 }];
  let level = levels[0]!;
  /** The last pair, if it has no value yet: the lines below may give it one. */
  let open: { value: Node } | undefined;
  for (let next = 0; next < source.length;) {
    const lineStart = next;
    next = source.indexOf("\n", lineStart) + 1;
    if (next === 0) return undefined;
    const lineEnd = hasReturns && source[next - 2] === "\r" ? next - 2 : next - 1;
    const markStart = MARK.lastIndex = afterSpaces(source, lineStart);
    if (!MARK.test(source)) {
      if (markStart >= lineEnd || source[markStart] === "#") continue;
      return undefined;
    }
    const markEnd = MARK.lastIndex;
    if (markEnd - markStart > LONGEST_KEY) return undefined;
    const isItem = markEnd - markStart === 1;
    const textStart = afterSpaces(source, markEnd);
    const text = source.slice(textStart, lineEnd);
    const indent = markStart - lineStart;
    const start = offset + markStart;
    if (root.start < 0) root.start = start;
    if (open !== undefined && (indent > level.indent || (indent === level.indent && isItem))) {
      open.value = isItem
        ? { type: "sequence", items: [], flow: false, start }
        : { type: "mapping", pairs: new Map(), flow: false, start };
      if (levels.push(level = { node: open.value, indent }) > DEEPEST) return undefined;
    } else {
      while (level.indent > indent || (level.indent === indent && !isItem && level.node.type === "sequence")) {
        levels.pop();
        level = levels.at(-1)!;
      }
    }
    const { node } = level;
    const isEmpty = text === "" || text[0] === "#";
    if (level.indent !== indent || isItem !== (node.type === "sequence") || (isItem && isEmpty)) return undefined;
    const valueStart = offset + textStart;
    const isBlock = !isEmpty && (text[0] === ">" || text[0] === "|");
    const value = isEmpty
      ? plainScalar("", -1)
      : isBlock
      ? readBlockScalar(text, source, next, offset, indent)
      : readValue(text, valueStart);
    if (value === undefined) {
      // The commonest mistake of all, `owner: @name`, is as certain as the lines above it are.
      const isReserved = level === levels[0] && /^@[\w-]+$/.test(text) &&
        /^(?:[A-Za-z_][\w-]*: |$)/.test(source.slice(next, next + 200));
      return isReserved ? reservedStartProblem("@", valueStart, valueStart + text.length) : undefined;
    }
    if (isBlock) next = (value as Scalar).end - offset;
    open = undefined;
    if (node.type === "sequence") node.items.push(value);
    else {
      const name = source.slice(markStart, markEnd - 1);
      const pair = { key: plainScalar(name, start), value };
      if (pair.key.type !== "string" || node.pairs.size === node.pairs.set(name, pair).size) return undefined;
      if (isEmpty) open = pair;
    }
  }
  return root;
}

function afterSpaces(source: string, at: number): number {
  while (source.charCodeAt(at) === 0x20) at++;
  return at;
}

function plainScalar(text: string, start: number): Scalar {
  const { type, value } = resolvePlain(text);
  return makeScalar(type, value, text, start);
}

function readValue(text: string, offset: number): Node | undefined {
  if (!FLOW_STARTS.includes(text[0]!)) {
    if (!NOT_PLAIN.test(text)) return plainScalar(text, offset);
    const beforeComment = /^.*?[^ ](?= +#)/.exec(text)?.[0];
    return beforeComment === undefined || NOT_PLAIN.test(beforeComment)
      ? undefined
      : plainScalar(beforeComment, offset);
  }
  const cursor = { text, offset, at: 0 };
  const node = readFlow(cursor, 0);
  return cursor.at === text.length || LINE_ENDING.test(text.slice(cursor.at)) ? node : undefined;
}

/** Reads the lines below a `>` or `|`, from `start`, if they are all indented alike and none is blank. */
function readBlockScalar(
  header: string,
  source: string,
  start: number,
  offset: number,
  indent: number,
): Scalar | undefined {
  BLOCK_LINES.lastIndex = start;
  const { 0: lines, 1: margin = "" } = BLOCK_LINES.exec(source) ?? [];
  if (lines === undefined || margin.length <= indent || !/^[>|]-?$/.test(header)) return undefined;
  const end = BLOCK_LINES.lastIndex;
  const inside = lines.split(/\r?\n/).slice(0, -1).map((line) => line.slice(margin.length));
  const value = inside.join(header[0] === ">" ? " " : "\n") + (header.endsWith("-") ? "" : "\n");
  return { type: "string", value, text: value, style: "block", start: offset + start, end: offset + end };
}

interface Cursor {
  text: string;
  offset: number;
  at: number;
}

function take(cursor: Cursor, expected: string): boolean {
  if (!cursor.text.startsWith(expected, cursor.at)) return false;
  cursor.at += expected.length;
  return true;
}

function readFlow(cursor: Cursor, depth: number): Node | undefined {
  const start = cursor.offset + cursor.at;
  const isList = take(cursor, "[");
  if (!isList && !take(cursor, "{")) return readFlowScalar(cursor);
  const node: Sequence | Mapping = isList
    ? { type: "sequence", items: [], flow: true, start }
    : { type: "mapping", pairs: new Map(), flow: true, start };
  if (take(cursor, isList ? "]" : "}")) return node;
  do {
    const key = isList ? undefined : readFlowScalar(cursor);
    const isKey = key?.type === "string" && key.text.length < 200 && take(cursor, ": ");
    const value = depth < DEEPEST && (isList || isKey) ? readFlow(cursor, depth + 1) : undefined;
    if (value === undefined) return undefined;
    if (node.type === "sequence") node.items.push(value);
    else if (node.pairs.size === node.pairs.set(key!.text, { key: key!, value }).size) return undefined;
  } while (take(cursor, ", ") || take(cursor, ","));
  return take(cursor, isList ? "]" : "}") ? node : undefined;
}

function readFlowScalar(cursor: Cursor): Scalar | undefined {
  const { text, offset, at } = cursor;
  const isQuoted = text[at] === '"' || text[at] === "'";
  const pattern = isQuoted ? QUOTED : FLOW_PLAIN;
  pattern.lastIndex = at;
  if (!pattern.test(text)) return undefined;
  const end = cursor.at = pattern.lastIndex;
  if (!isQuoted) return plainScalar(text.slice(at, end), offset + at);
  const inside = text.slice(at + 1, end - 1);
  const value = text[at] === "'" ? inside.replaceAll("''", "'") : inside;
  return {
    type: "string",
    value,
    text: value,
    style: text[at] === '"' ? "double" : "single",
    start: offset + at,
    end: offset + end,
  };
}
