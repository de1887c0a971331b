import { listed } from "../base/words.ts";
import { formatKeyPath } from "../document/key_path.ts";
import { findUnquotedValues, needsQuotes } from "../document/unquoted_values.ts";
import type { Detector } from "./proposal.ts";

/** A template is filled in before the YAML is read, and quotes round it could change what comes out. */
const TEMPLATE = /^(?:<%|<\?|\$\{|\$\(|%\{|%%|@\{)/;

export const quoteScalar: Detector = (finding, { document: { text, block } }) => {
  if (finding.rule !== "malformed_yaml" || block === undefined) return [];
  const source = text.slice(block.start, block.end);
  const values = findUnquotedValues(source).filter((value) => needsQuotes(value.text));
  // In `title: Fix: bug #12` the author may have meant the number as text, and quotes would settle it as a comment.
  const isDoubtful = values.some((value) =>
    TEMPLATE.test(value.text) || /^[ \t]#(?:[^\s#]| \d)/.test(source.slice(value.end, value.end + 4))
  );
  if (values.length === 0 || isDoubtful) return [];
  const fields = values.map((value) => formatKeyPath(value.path));
  const description = `quote ${listed(fields)}`;
  return [{
    type: "quote_scalar",
    field: fields[0]!,
    fields,
    description,
    applicability: "safe",
  }];
};
