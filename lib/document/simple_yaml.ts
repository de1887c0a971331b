import type { Mapping, Node, Scalar, Sequence } from "./node.ts";
import { resolvePlain } from "./scalars.ts";

// Nearly all frontmatter is a small part of YAML: a key and a one-line value on each line, with lists and maps by
// indentation. Reading that part directly is several times as fast as any parser. Whatever is not certainly in it is
// left to the parsers, errors included, and a property test holds the two ways to the same result.

const LINE = /( *)(?:(-) +|([A-Za-z_][\w.-]{0,200}):(?: +|(?=[\r\n])))([^\r\n]*)\r?\n/y;
const UNUSUAL_CHARACTER = /[\x00-\x09\x0b\x0c\x0e-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]/;
const NOT_PLAIN = /^[-?:,[\]{}#&*!|>'"%@`]|: | #|[: ]$/;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const FLOW_ITEM = /("[^"\\]*"|'[^']*'|[\w./][^,[\]{}#:"']*?)(, ?|\]$)/y;
const DEEPEST = 20;

interface Level {
  node: Mapping | Sequence;
  indent: number;
}

/** The map that `source` holds, exactly as `readYaml` would give it; undefined if it is not that simple. */
export function readSimpleYaml(source: string, offset: number): Mapping | undefined {
  if (source === "" || UNUSUAL_CHARACTER.test(source)) return undefined;
  const root: Mapping = { type: "mapping", pairs: new Map(), flow: false, start: offset };
  const levels: Level[] = [{ node: root, indent: 0 }];
  let level = levels[0]!;
  /** The last pair, if it has no value yet: the lines below may give it one. */
  let open: { value: Node } | undefined;
  for (LINE.lastIndex = 0; LINE.lastIndex < source.length;) {
    const lineStart = offset + LINE.lastIndex;
    const line = LINE.exec(source);
    if (line === null) return undefined;
    const [indent, isItem, name, text] = [line[1]!.length, line[2] !== undefined, line[3], line[4]!];
    const start = lineStart + indent;
    if (open !== undefined && (indent > level.indent || (indent === level.indent && isItem))) {
      const node: Level["node"] = isItem
        ? { type: "sequence", items: [], flow: false, start }
        : { type: "mapping", pairs: new Map(), flow: false, start };
      open.value = node;
      if (levels.push(level = { node, indent }) > DEEPEST) return undefined;
    } else {
      while (level.indent > indent || (level.indent === indent && !isItem && level.node.type === "sequence")) {
        levels.pop();
        level = levels.at(-1)!;
      }
      if (level.indent !== indent) return undefined;
    }
    const valueStart = offset + LINE.lastIndex - (source[LINE.lastIndex - 2] === "\r" ? 2 : 1) - text.length;
    const value = text === "" ? scalar("", -1, -1) : readValue(text, valueStart);
    const { node } = level;
    if (value === undefined || isItem !== (node.type === "sequence") || (isItem && text === "")) return undefined;
    open = undefined;
    if (node.type === "sequence") node.items.push(value);
    else {
      const pair = { key: scalar(name!, start, start + name!.length), value };
      if (pair.key.type !== "string" || node.pairs.size === node.pairs.set(name!, pair).size) return undefined;
      if (text === "") open = pair;
    }
  }
  return root;
}

function scalar(text: string, start: number, end: number): Scalar {
  const { type, value } = resolvePlain(text);
  return { type, value, text, style: "plain", start, end };
}

function readValue(source: string, start: number): Node | undefined {
  if (!NOT_PLAIN.test(source)) return scalar(source, start, start + source.length);
  if (source[0] === "[") return readFlowList(source, start);
  if (!QUOTED.test(source)) return undefined;
  const text = source.slice(1, -1);
  return {
    type: "string",
    value: text,
    text,
    style: source[0] === '"' ? "double" : "single",
    start,
    end: start + source.length,
  };
}

function readFlowList(source: string, start: number): Sequence | undefined {
  const list: Sequence = { type: "sequence", items: [], flow: true, start };
  if (source === "[]") return list;
  for (FLOW_ITEM.lastIndex = 1;;) {
    const found = FLOW_ITEM.exec(source);
    const item = found === null ? undefined : readValue(found[1]!, start + found.index);
    if (item === undefined) return undefined;
    list.items.push(item);
    if (found![2] === "]") return list;
  }
}
