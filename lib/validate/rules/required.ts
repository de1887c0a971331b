import { nearKeys } from "../../base/fuzzy.ts";
import { quoted } from "../../base/words.ts";
import type { Segment } from "../../document/key_path.ts";
import type { Mapping } from "../../document/node.ts";
import type { Field } from "../../schema/field.ts";
import { fieldName, FILE_START, type Finding } from "../finding.ts";

/** The finding for a required key that `holder` lacks. It points at a misspelt form of the key if there is one. */
export function missingField(
  holder: Mapping,
  keyPath: Segment[],
  field: Field,
  declared: ReadonlyMap<string, unknown>,
): Finding {
  const suggestion = misspeltKey(holder, field.name, declared);
  const { start, end } = suggestion === undefined ? FILE_START : holder.pairs.get(suggestion)!.key;
  return {
    rule: "required",
    keyPath,
    severity: field.severity === "warn" ? "warn" : "error",
    message: `The required key ${quoted(fieldName(keyPath))} is missing`,
    source: field.origin.path,
    suggestion,
    help: suggestion === undefined
      ? undefined
      : `Did you mean ${quoted(field.name)} where it says ${quoted(suggestion)}?`,
    start,
    end,
  };
}

/** A key of nearly that name, which the schema does not declare in its own right. */
export function misspeltKey(holder: Mapping, name: string, declared: ReadonlyMap<string, unknown>): string | undefined {
  return nearKeys(name, holder.pairs.keys()).find((key) => !declared.has(key));
}
