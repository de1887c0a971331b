// Frontmatter that parses, but not as its author meant.
import { codePointOf } from "../../base/invisible.ts";
import { lineEnd, lineStart, type Span } from "../../base/lines.ts";
import type { Segment } from "../../document/key_path.ts";
import { isScalar, type Mapping, type Node, type Scalar, type Sequence, textOf } from "../../document/node.ts";
import { holdsProse, wordsOfKey } from "../../document/usual_keys.ts";
import { declaredField } from "../../schema/typed_value.ts";
import type { Field } from "../../schema/field.ts";
import { fieldName, type RecordFile } from "../finding.ts";
import { closingBracket, withSoundItems } from "./bracketed_value.ts";
import { keysOf } from "./keys.ts";
import { asWindowsPath, holdsWindowsPath, inQuotes, insideCurlyQuotes } from "./quoting.ts";
import { findRunOns } from "./run_on.ts";
import { findRoughSeparators } from "./separators.ts";
import type { Slip } from "./slip.ts";
import { diagnoseCurly } from "./values.ts";

export interface Misread extends Slip {
  keyPath: Segment[];
}

/** A value, with all that is needed to judge it. */
interface Spot<Value extends Node = Node> {
  node: Value;
  name: string;
  field: Field | undefined;
  /** The whole text of the file. */
  text: string;
}

const SIGNS = /\[\[|[“”„«‘，、［【\u00a0\u3000]|[:%.]\\|: [!&]\w/;
const LINE_SIGNS = /\n(?: +-[^\s-]|assistant:)|(?:：|:(?=\S))(?<=\n *\w+.)/;

/** Whether a YAML block has any of the characters that a misread takes. Nearly none has. */
export function mayBeMisread({ document: { text, block, dialect } }: RecordFile): boolean {
  // A tool that takes each line as it stands misreads none of these.
  if (block?.format !== "yaml" || dialect?.bareKeys !== undefined) return false;
  const lines = text.slice(block.start - 1, block.end);
  return SIGNS.test(lines) || LINE_SIGNS.test(lines);
}

export function findMisreads(file: RecordFile): Misread[] {
  const { text, fields, block } = file.document;
  const found: Misread[] = [];
  const visit = (node: Node, keyPath: Segment[]): void => {
    const marked = isScalar(node) && keyPath.length === 1
      ? withLostFirstWord(node, String(keyPath[0]), text)
      : undefined;
    if (marked !== undefined) return void found.push({ ...marked, keyPath });
    if (node.shared || node.start < 0) return;
    const spot = { name: fieldName(keyPath), field: declaredField(file.schema, file.path, keyPath), text };
    const slip = isScalar(node) ? inScalar({ ...spot, node }) : node.flow ? inBrackets({ ...spot, node }) : undefined;
    if (slip !== undefined) found.push({ ...slip, keyPath });
    else if (node.type === "sequence") node.items.forEach((item, index) => visit(item, [...keyPath, index]));
    else if (node.type === "mapping") visitPairs(node, keyPath);
  };
  const visitPairs = ({ pairs }: Mapping, keyPath: Segment[]): void => {
    for (const [name, { key, value }] of pairs) {
      const slip = inKey(key, text);
      if (slip === undefined) visit(value, [...keyPath, name]);
      else found.push({ ...slip, keyPath: [...keyPath, name] });
    }
  };
  if (block?.format === "yaml") visitPairs(fields, []);
  return [...found, ...inWholeBlock(file)];
}

/** The slips of a broken block that can also leave one parsing: examples that all look like keys, and a colon without its space. */
function inWholeBlock(file: RecordFile): Misread[] {
  const { text, block, fields: { pairs } } = file.document;
  const source = text.slice(block!.start, block!.end);
  const keys = keysOf(file);
  const hasDialogue = ["user", "assistant"].every((name) =>
    pairs.has(name) && !keys.isKnown(name) && textOf(pairs.get(name)!.value).includes(" ")
  );
  const slips = hasDialogue
    ? findRunOns(source, keys, true)
    : findRoughSeparators(source, keys).filter(({ cause }) => /colon/.test(cause));
  return slips.map((slip) => {
    const [start, end] = [block!.start + slip.start, block!.start + slip.end];
    const owner = [...pairs.values()].findLast(({ key }) => key.start <= start)?.key.text ?? "_frontmatter";
    return { ...slip, start, end, keyPath: [owner] };
  });
}

/** In `title: !Important news` and `title: &more things`, YAML takes the first word for a tag or an anchor. */
function withLostFirstWord({ start, end, style }: Scalar, name: string, text: string): Slip | undefined {
  const [mark, word] = /(?<=: )[!&](\p{L}+) +$/u.exec(text.slice(lineStart(text, start), start)) ?? [];
  if (mark === undefined || style !== "plain" || !holdsProse(name) || text.includes(`*${word}`)) return undefined;
  return {
    start: start - mark.length,
    end,
    cause: `${mark.trim()} is read as ${mark[0] === "!" ? "a tag" : "an anchor"}, and not as the first word of ${name}`,
    help: "Put the value in quotes",
    mend: { text: inQuotes(text.slice(start - mark.length, end)), title: `quote ${name}` },
  };
}

function inKey({ start, style, text: name }: Scalar, text: string): Slip | undefined {
  const [indent] = style === "plain" ? /^\s+/.exec(name) ?? [] : [];
  if (indent === undefined || text.slice(lineStart(text, start), start).trim() !== "") return undefined;
  return {
    start,
    end: start + indent.length,
    cause: `the character ${codePointOf(indent)} does not indent, so it is read as part of the key`,
    help: "Indent with ordinary spaces",
    mend: { text: indent.replaceAll("\u3000", "  ").replace(/\s/g, " "), title: "indent with spaces" },
  };
}

function inScalar({ node, name, field, text }: Spot<Scalar>): Slip | undefined {
  const span = { start: node.start, end: node.end };
  const written = text.slice(node.start, node.end);
  if (node.style === "double" && holdsWindowsPath(written) && !/\\"|\n/.test(written)) {
    return {
      ...span,
      cause:
        `in double quotes, a backslash starts an escape, so the path in ${name} has other characters in their place`,
      help: "Double each backslash, or use single quotes",
      mend: { text: asWindowsPath(written), title: `keep the backslashes of ${name}` },
    };
  }
  if (node.style !== "plain" || node.type !== "string") return undefined;
  const inside = /^«|\n/.test(written) ? undefined : insideCurlyQuotes(written);
  if (
    inside !== undefined && !wordsOfKey(name).some((word) => /^(?:quot|epigraph|motto|testimon|caption)/.test(word))
  ) {
    return {
      ...span,
      ...diagnoseCurly(inside, name),
      cause: `curly quotes are not quotes to YAML, so they are part of ${name}`,
    };
  }
  if (/^［.*］$/.test(written) || (/^【.*】$/.test(written) && field?.type === "list")) {
    return {
      ...span,
      cause: `${written[0]} is not a square bracket, so ${name} is read as text`,
      help: "Write [ and ]",
      mend: { text: withSoundItems(written) ?? written, title: `make a list of ${name}` },
    };
  }
  const isOnOwnLines = text.slice(lineStart(text, node.start), node.start).trim() === "";
  const lines = written.split("\n");
  if (
    isOnOwnLines && lines.every((line) => /^\s*(?:-\p{L}|[-–—•・]\s)/u.test(line)) &&
    (lines.length > 1 || field?.type === "list")
  ) {
    const indent = text.slice(lineStart(text, node.start), node.start);
    return {
      ...span,
      cause: `the lines of ${name} do not start with "- ", so they are read as one text`,
      help: 'Start each item with "- "',
      mend: {
        text: written.replace(/^[^\S\r\n]*[-–—•・][^\S\r\n]*/gm, (_, at) => `${at === 0 ? "" : indent}- `),
        title: 'start the items with "- "',
      },
    };
  }
  return undefined;
}

function inBrackets({ node, name, field, text }: Spot<Sequence | Mapping>): Slip | undefined {
  const line = text.slice(node.start, lineEnd(text, node.start));
  const written = node.type === "sequence" ? line.slice(0, closingBracket(line) ?? 0) : /^\{[^{}:]*\}/.exec(line)?.[0];
  if (!written) return undefined;
  const span: Span = { start: node.start, end: node.start + written.length };
  if (isWikilink(written, field)) {
    const link = inQuotes(written);
    return {
      ...span,
      cause: `a wikilink without quotes is read as a list in a list, so ${name} links to nothing`,
      help: `Write ${link}`,
      mend: { text: field?.type === "list" ? `[${link}]` : link, title: `quote the wikilink of ${name}` },
    };
  }
  // `[a, b]` may well be the list that it looks like, and `["a"]` surely is.
  const isHint = /^.[^"']/.test(written) && written.length > 2 && (!written.includes(",") || /hint|usage/i.test(name));
  if (field?.type === "string" && isHint) {
    return {
      ...span,
      cause: `a value that starts with ${written[0]} is read as a ${node.type === "sequence" ? "list" : "map"}`,
      help: "Put the value in quotes",
      mend: { text: inQuotes(written), title: `quote ${name}` },
    };
  }
  const hasWideComma = (item: Node): boolean => isScalar(item) && item.style === "plain" && /[，、]/.test(item.text);
  // Among ordinary commas, a wide one is the item's own.
  if (node.type === "sequence" && node.items.length === 1 && node.items.some(hasWideComma)) {
    return {
      ...span,
      cause: `a full-width comma does not part the items of ${name}, so they are read as one`,
      help: "Write an ordinary comma, or put the item in quotes",
      mend: { text: withSoundItems(written) ?? written, title: `part the items of ${name}` },
    };
  }
  return undefined;
}

/** `[[1, 2]]` and `[["a"]]` are what they are read as. */
function isWikilink(written: string, field: Field | undefined): boolean {
  if (!/^\[\[[^[\]"'{][^[\]]*\]\]$/.test(written) || field?.items?.type === "list") return false;
  const isText = field?.type === "link" || field?.type === "string";
  return isText || (!written.includes(",") && !/^\[\[[-+\d.\s]{1,5}\]\]$/.test(written));
}
