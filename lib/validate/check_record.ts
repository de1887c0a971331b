import { fieldAt } from "../schema/schema.ts";
import type { Finding, RecordFile } from "./finding.ts";
import { checkRule } from "./rules/declared_rules.ts";
import { checkValue, type Subject } from "./rules/field_value.ts";
import { missingField } from "./rules/required.ts";
import { syntaxFinding } from "./rules/syntax.ts";

/** Every finding of one record, in the order of its text. Values that cannot be read are not guessed at. */
export function checkRecord({ path, document, schema }: RecordFile): Finding[] {
  if (document.problem !== undefined) return [syntaxFinding(document, document.problem)];
  const findings: Finding[] = [];
  if (!schema?.usable) return findings;
  const lookUp = (name: string): Subject | undefined => {
    const pair = document.fields.pairs.get(name);
    return pair && { node: pair.value, keyPath: [name], key: pair.key };
  };
  for (const declared of schema.fields.values()) {
    const field = fieldAt(schema, declared, path);
    if (field === undefined || field.severity === "off") continue;
    const subject = lookUp(field.name);
    if (subject !== undefined) checkValue(subject, field, findings);
    else if (field.required) findings.push(missingField(document.fields, [field.name], field, schema.fields));
  }
  for (const rule of schema.rules) checkRule(rule, { path, schema, lookUp }, findings);
  return findings.sort((a, b) => a.start - b.start);
}
