import { quoted } from "../base/words.ts";
import { declaredField, spellValue } from "../schema/typed_value.ts";
import { fieldName } from "../validate/finding.ts";
import type { Detector } from "./proposal.ts";

export const addDefault: Detector = ({ rule, keyPath, suggestion, severity }, { path, schema }) => {
  // With a key of nearly that name there, the author gave a value, and the default could contradict it.
  const declared = rule === "required" && suggestion === undefined ? declaredField(schema, path, keyPath) : undefined;
  // A key would hide the section that its field is meant to be read from.
  const fallback = declared?.source ? undefined : declared?.default;
  if (fallback === undefined) return [];
  const field = fieldName(keyPath);
  const value = spellValue(fallback);
  const description = `add ${field}=${quoted(value)}`;
  return [{
    type: "add_field",
    field,
    description,
    applicability: "safe",
    severity,
    value,
    value_source: "schema_default",
  }];
};
