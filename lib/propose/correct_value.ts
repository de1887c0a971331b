import { foldSpelling, isOneSlipAway, nearMatches } from "../base/fuzzy.ts";
import { quoted } from "../base/words.ts";
import { nodeAt } from "../document/key_path.ts";
import { declaredField } from "../schema/typed_value.ts";
import { fieldName } from "../validate/finding.ts";
import type { Detector, Proposal } from "./proposal.ts";

/** In a shorter word, one letter often makes another word: `stale` and `stable`. */
const SHORTEST_SAFE_CANDIDATE = 7;

export function correction(type: Proposal["type"], field: string, from: string, to: string, isSafe: boolean): Proposal {
  return {
    type,
    field,
    description: `correct ${field}: ${quoted(from)} -> ${quoted(to)}`,
    applicability: isSafe ? "safe" : "unsafe",
    from,
    to,
  };
}

export const correctValue: Detector = ({ keyPath, value: from, allowed }, { document, schema }, { corpus }) => {
  // A value that is read from the body, or derived, is not in the frontmatter to be corrected.
  if (!from || allowed === undefined || nodeAt(document.fields, keyPath) === undefined) return [];
  const near = nearMatches(from, allowed);
  const respellings = near.filter((candidate) => foldSpelling(candidate) === foldSpelling(from));
  // What several files say is more likely a value that the schema has yet to learn than the same slip twice.
  const isShared = (): boolean =>
    (corpus.holdersOf(schema!, keyPath.filter((segment) => typeof segment === "string")).get(from)?.size ?? 0) > 1;
  const isSafe = (to: string): boolean =>
    respellings.length > 0
      ? respellings.length === 1 && respellings[0] === to
      : near.length === 1 && [...to].length >= SHORTEST_SAFE_CANDIDATE && isOneSlipAway(from, to) && !isShared();
  return near.length === 0
    ? "no allowed value is near it"
    : near.map((to) => correction("correct_value", fieldName(keyPath), from, to, isSafe(to)));
};

/** A float is left out: `1.10` may have been meant as a number as well as a version. */
export const QUOTABLE_TYPES = ["timestamp", "boolean", "integer"] as const;

export const correctRepresentation: Detector = ({ rule, keyPath, value: text }, record) => {
  if (rule !== "type" || declaredField(record.schema, record.path, keyPath)?.type !== "string") return [];
  const type = QUOTABLE_TYPES.find((type) => type === nodeAt(record.document.fields, keyPath)?.type);
  if (type === undefined) return [];
  const field = fieldName(keyPath);
  return [{
    ...correction("correct_value", field, text!, text!, true),
    description: `correct ${field}: ${text} -> ${quoted(text!)}`,
    from_representation: type,
  }];
};
