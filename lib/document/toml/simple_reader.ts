import { makeScalar, type Mapping, type Node, type Scalar, type Sequence } from "../node.ts";
import { isTimestamp } from "../scalars.ts";
import { stringOf } from "./scalars.ts";

// Nearly all frontmatter is a small part of TOML: bare keys under plain headers, with one-line values and lists of them.
// As with YAML, that part is read directly, the rest is left to the parser, and a property test holds the two together.

const UNUSUAL_CHARACTER = /[\x00-\x09\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)/;
const KEY = /[\w-]+ *= */y;
const HEADER = /\[[\w-]+\]/y;
const LINE_END = / *(?:#[^\n]*)?\r?\n/y;
const STRING = /"[^"\\\n]*"|'[^'\n]*'/y;
const DATE = /[12]\d{3}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:Z|[-+](?!00:00)\d\d:\d\d))?/y;
const INTEGER = /0|-?[1-9]\d{0,14}/y;
const BOOLEAN = /true|false/y;

interface Cursor {
  source: string;
  offset: number;
  at: number;
}

/** What `readToml` would give for `source`; undefined if it is not that simple, or is wrong. */
export function readSimpleToml(source: string, offset: number): Mapping | undefined {
  if (UNUSUAL_CHARACTER.test(source)) return undefined;
  const root: Mapping = { type: "mapping", pairs: new Map(), flow: true, start: offset };
  const cursor = { source, offset, at: 0 };
  let table = root;
  while (cursor.at < source.length) {
    const start = cursor.at;
    if (skip(cursor, KEY)) {
      const name = source.slice(start, source.indexOf("=", start)).trimEnd();
      const value = source[cursor.at] === "[" ? readList(cursor) : readScalar(cursor);
      if (value === undefined || !add(table, name, offset + start, value)) return undefined;
    } else if (skip(cursor, HEADER)) {
      table = { type: "mapping", pairs: new Map(), flow: false, start: offset + start + 1 };
      if (!add(root, source.slice(start + 1, cursor.at - 1), table.start, table)) return undefined;
    }
    if (!skip(cursor, LINE_END)) return undefined;
  }
  return root;
}

function skip(cursor: Cursor, pattern: RegExp): boolean {
  pattern.lastIndex = cursor.at;
  if (!pattern.test(cursor.source)) return false;
  cursor.at = pattern.lastIndex;
  return true;
}

/** False if the table already has the key. */
function add({ pairs }: Mapping, name: string, start: number, value: Node): boolean {
  return pairs.size < pairs.set(name, { key: stringOf(name, name, start), value }).size;
}

function readList(cursor: Cursor): Sequence | undefined {
  const { source, offset } = cursor;
  const list: Sequence = { type: "sequence", items: [], flow: true, start: offset + cursor.at++ };
  while (nextMark(cursor) !== "]") {
    const item = readScalar(cursor);
    if (item === undefined) return undefined;
    list.items.push(item);
    if (nextMark(cursor) === ",") cursor.at++;
    else if (source[cursor.at] !== "]") return undefined;
  }
  cursor.at++;
  return list;
}

/** Passes spaces and line breaks, and returns the character after them. */
function nextMark(cursor: Cursor): string | undefined {
  while (cursor.source.charCodeAt(cursor.at) <= 0x20) cursor.at++;
  return cursor.source[cursor.at];
}

function readScalar(cursor: Cursor): Scalar | undefined {
  const { source, offset, at } = cursor;
  const pattern = [STRING, DATE, INTEGER, BOOLEAN].find((pattern) => skip(cursor, pattern));
  if (pattern === undefined) return undefined;
  const text = source.slice(at, cursor.at);
  const start = offset + at;
  if (pattern === STRING) return stringOf(text.slice(1, -1), text, start);
  if (pattern === DATE) return isTimestamp(text) ? makeScalar("timestamp", text, text, start) : undefined;
  return pattern === INTEGER
    ? makeScalar("integer", Number(text), text, start)
    : makeScalar("boolean", text === "true", text, start);
}
