import { applyEdits } from "../../base/edits.ts";
import { KeptWith } from "../../base/kept_with.ts";
import { lineEnd, LineIndex, type Span } from "../../base/lines.ts";
import type { Document } from "../../document/document.ts";
import type { FormatName } from "../../document/formats.ts";
import { readSimpleYaml } from "../../document/yaml/simple_reader.ts";
import type { RecordFile } from "../finding.ts";
import { findConflicts } from "./conflicts.ts";
import { findJsonCommas } from "./json_commas.ts";
import { findJsonQuotes, findUnescapedJson } from "./json_quotes.ts";
import { findJsonRepeats } from "./json_repeats.ts";
import { keysOf } from "./keys.ts";
import { findRepeatedKeys } from "./repeated_keys.ts";
import { findRunOns } from "./run_on.ts";
import { findRoughSeparators } from "./separators.ts";
import type { Search, Slip } from "./slip.ts";
import { findOddIndents } from "./spacing.ts";
import { findStrayLines } from "./stray_lines.ts";
import { findTomlCommas } from "./toml_commas.ts";
import { findTomlQuotes } from "./toml_quotes.ts";
import { findTomlRepeats } from "./toml_repeats.ts";
import { findTomlColons, findTomlValues } from "./toml_values.ts";
import { findBrokenValues } from "./values.ts";

/**
 * Each search gets the text as those before it have mended it. Run-on text becomes a `|` text early, so that the later ones
 * leave it alone.
 */
const SEARCHES: Record<FormatName, Search[]> = {
  yaml: [
    findConflicts,
    findStrayLines,
    findRunOns,
    findOddIndents,
    findRoughSeparators,
    findBrokenValues,
    findRepeatedKeys,
  ],
  toml: [findTomlColons, findTomlQuotes, findTomlValues, findTomlCommas, findTomlRepeats],
  json: [findUnescapedJson, findJsonQuotes, findJsonCommas, findJsonRepeats],
};

/** Nobody types a block as long as this, or a row of hundreds of blanks, and searching either would be slow. */
const LONGEST_SEARCHED = 100_000;

export interface Slips {
  /** In the order of the searches. The offsets of each are into the text that its search got. */
  slips: Slip[];
  /** The slip that comes first in the document, with its place there. */
  first: Slip | undefined;
  /** The document's text with every mend made. */
  text: string;
}

const searched = new KeptWith<Document, Slips>();

/** Looks for the slips that keep a block from parsing. */
export function searchBlock(file: RecordFile): Slips {
  if (!searched.has(file.document)) searched.set(file.document, search(file));
  return searched.get(file.document)!;
}

function search(file: RecordFile): Slips {
  const { text, block } = file.document;
  const found: Slips = { slips: [], first: undefined, text };
  if (block === undefined || block.end - block.start > LONGEST_SEARCHED) return found;
  const original = text.slice(block.start, block.end);
  if (/[ \t]{200}/.test(original)) return found;
  const keys = keysOf(file);
  const searches = block.format === "yaml" && onlyLacksQuotesOnNames(original)
    ? [findBrokenValues]
    : SEARCHES[block.format];
  let source = original;
  for (const findSlips of searches) {
    const slips = findSlips(source, keys);
    const span = slips[0] && spanIn(original, source, slips[0]);
    if (span !== undefined && block.start + span.start < (found.first?.start ?? Infinity)) {
      found.first = { ...slips[0]!, start: block.start + span.start, end: block.start + span.end };
    }
    found.slips.push(...slips);
    if (slips.some(({ mend }) => mend === undefined)) break;
    source = applyEdits(source, slips.flatMap(({ start, end, mend }) => mend ? [{ start, end, text: mend.text }] : []));
  }
  return { ...found, text: text.slice(0, block.start) + source + text.slice(block.end) };
}

/** `owner: @ann` is by far the commonest slip, and where it is the only one, the other searches would find nothing. */
function onlyLacksQuotesOnNames(source: string): boolean {
  const quoted = source.replace(/^([\w-]+: +| *- +)(@[\w-]+)(?=\r?$)/gm, '$1"$2"');
  const reading = quoted === source ? undefined : readSimpleYaml(quoted, 0);
  return reading !== undefined && "pairs" in reading;
}

/** Where a slip's first line is in the original. Mends so far have changed only the starts of lines, or else added lines. */
function spanIn(original: string, source: string, { start, end }: Span): Span | undefined {
  const line = new LineIndex(source).lineOf(start);
  const [was, is] = [original, source].map((text) => lineEnd(text, new LineIndex(text).startOf(line))) as [
    number,
    number,
  ];
  const isInPlace = original.slice(0, was).endsWith(source.slice(start, is));
  return isInPlace ? { start: was - (is - start), end: was - Math.max(0, is - end) } : undefined;
}
