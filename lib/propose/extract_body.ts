import { nearestMatch } from "../base/fuzzy.ts";
import { isVerbatim } from "../document/code_spans.ts";
import type { Document } from "../document/document.ts";
import { allowedTexts } from "../schema/field.ts";
import { addition, missingFieldOf } from "./add_field.ts";
import type { Detector } from "./proposal.ts";

const STATEMENT = /\*\*([^*\r\n]{1,80}?)(?:\*\*:|:\*\*)[ \t]*(\S[^\r\n]*)/g;

/** rootline's Spanish spellings of its usual states. */
const ALIASES = new Map([["completada", "Completed"], ["activa", "In Progress"], ["activo", "In Progress"], [
  "pendiente",
  "Pending",
]]);

/** The values that a body states for a key, as `**Key**: value`. */
export function statedValues(document: Document, key: string): string[] {
  return [...document.text.matchAll(STATEMENT)]
    .filter(({ 1: name, index }) =>
      index >= document.bodyStart && name!.trim().toLowerCase() === key.toLowerCase() && !isVerbatim(document, index)
    )
    .map(([, , value]) => value!.trimEnd());
}

export const extractBody: Detector = (issue, record) => {
  const field = missingFieldOf(issue, record);
  const stated = field === undefined || issue.keyPath.length > 1 ? [] : statedValues(record.document, field.name);
  const from = stated.at(-1);
  if (field === undefined || from === undefined) return [];
  const allowed = field.type === "enum" ? allowedTexts(field) : undefined;
  const to = allowed === undefined || allowed.includes(from)
    ? from
    : nearestMatch(ALIASES.get(from.toLowerCase()) ?? from, allowed);
  if (to === undefined) return [];
  // Markup, or a second statement on the line, shows that the text is more than the value.
  const isSafe = to === from && new Set(stated).size === 1 && !/\*\*|`|\]\(|\|/.test(from);
  return [{ ...addition("extract_body", issue, to, isSafe), value: undefined, from, to }];
};
