import { foldSpelling, isOneSlipAway, nearMatches } from "../base/fuzzy.ts";
import { quoted } from "../base/words.ts";
import { nodeAt } from "../document/key_path.ts";
import { declaredField } from "../schema/typed_value.ts";
import { fieldName } from "../validate/finding.ts";
import type { Detector } from "./proposal.ts";

/** In a shorter word, one letter often makes another word: `stale` and `stable`. */
const SHORTEST_SAFE_CANDIDATE = 7;

export const correctValue: Detector = ({ keyPath, value: from, allowed, severity }, { document }) => {
  // A value that is read from the body, or derived, is not in the frontmatter to be corrected.
  if (!from || allowed === undefined || nodeAt(document.fields, keyPath) === undefined) return [];
  const near = nearMatches(from, allowed);
  const respellings = near.filter((candidate) => foldSpelling(candidate) === foldSpelling(from));
  const isSafe = (to: string): boolean =>
    respellings.length > 0
      ? respellings.length === 1 && respellings[0] === to
      : near.length === 1 && [...to].length >= SHORTEST_SAFE_CANDIDATE && isOneSlipAway(from, to);
  const field = fieldName(keyPath);
  return near.map((to) => ({
    type: "correct_value",
    field,
    description: `correct ${field}: ${quoted(from)} -> ${quoted(to)}`,
    applicability: isSafe(to) ? "safe" : "unsafe",
    severity,
    from,
    to,
  }));
};

/** A float is left out: `1.10` may have been meant as a number as well as a version. */
export const QUOTABLE_TYPES = ["timestamp", "boolean", "integer"] as const;

export const correctRepresentation: Detector = ({ rule, keyPath, value: text, severity }, record) => {
  if (rule !== "type" || declaredField(record.schema, record.path, keyPath)?.type !== "string") return [];
  const type = QUOTABLE_TYPES.find((type) => type === nodeAt(record.document.fields, keyPath)?.type);
  if (type === undefined) return [];
  const field = fieldName(keyPath);
  return [{
    type: "correct_value",
    field,
    description: `correct ${field}: ${text} -> ${quoted(text!)}`,
    applicability: "safe",
    severity,
    from: text,
    to: text,
    from_representation: type,
  }];
};
