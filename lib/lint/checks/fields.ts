import type { Span } from "../../base/lines.ts";
import type { Segment } from "../../document/key_path.ts";
import type { Mapping, Node } from "../../document/node.ts";
import type { Field } from "../../schema/field.ts";
import type { Document } from "../../document/document.ts";
import { selectFromBody } from "../../schema/body_source.ts";
import { fieldAt, isIndex, type Schema } from "../../schema/schema.ts";
import { fieldsWhere } from "../fields_where.ts";
import { fieldName, FILE_START, type Finding } from "../finding.ts";
import { type Check, governed } from "../rule.ts";
import { storedValues } from "../stored_values.ts";
import { findingFor, formFault, type Subject, subjectIn } from "./field_value.ts";
import { missingKey } from "./required.ts";
import { checkUnknownKeys } from "./unknown_field.ts";

const everyField = fieldsWhere(() => true);

/** The one walk over a record's declared fields. It finds what is missing, mistyped or past a constraint. */
export const checkFields: Check = governed((file, _view, { computed }) => {
  const { path, document, schema } = file;
  const findings: Finding[] = [];
  const values = storedValues(file);
  for (const declared of everyField(schema)) {
    const value = values.pairs.get(declared.name)?.value;
    if (value === undefined ? declared.required === false : isPlainlyRight(value, declared)) continue;
    const subject = subjectIn(values, declared.name);
    // Where a key is there, only `match` bears on it, and the globs that say whether it is required need not be tried.
    const field = subject !== undefined && declared.match === undefined ? declared : fieldAt(schema, declared, path);
    if (field === undefined || field.severity === "off") continue;
    if (subject !== undefined) {
      if (secondSource(document, field) === undefined) checkValue(subject, field, schema, findings);
    } else if (field.required) {
      const hasFormula = (schema.derive.has(field.name) && computed().derived.has(field.name)) ||
        (schema.aggregate.has(field.name) && isIndex(file));
      if (!hasFormula) findings.push(missingField(document.fields, [field.name], field, schema.fields, FILE_START));
    }
  }
  return findings;
});

/** The second place in the body that a field could be read from, if there is one. Its value is then unknown. */
export function secondSource(document: Document, { name, source }: Field): Span | undefined {
  return !source || document.fields.pairs.has(name) ? undefined : selectFromBody(document, source)[1];
}

/** Tells most values from those that need a closer look, without naming their places. */
function isPlainlyRight(node: Node, field: Field): boolean {
  const { type, items } = field;
  if (field.constraints.length > 0) return false;
  if (node.type !== "sequence") return node.type === type;
  return type === "list" && (items === undefined || node.items.every((item) => isPlainlyRight(item, items)));
}

/** Checks a value against its field, and its items or keys against theirs. */
function checkValue(subject: Subject, field: Field, schema: Schema, findings: Finding[]): void {
  const { node, keyPath, key } = subject;
  if (field.severity === "off" || (node.type === "null" && field.nullable)) return;
  const fault = formFault(subject, field);
  if (fault !== undefined) return void findings.push(findingFor(subject, field, fault));
  for (const { name, test } of field.constraints) {
    const complaint = test(node);
    if (complaint !== undefined) {
      findings.push(findingFor(subject, field, { rule: name, message: `${fieldName(keyPath)} ${complaint}` }));
    }
  }
  if (node.type === "sequence" && field.items !== undefined) {
    for (let index = 0; index < node.items.length; index++) {
      const item = node.items[index]!;
      const place = item.start < 0 ? key : { start: item.start, end: item.start };
      checkValue({ node: item, keyPath: [...keyPath, index], key: place }, field.items, schema, findings);
    }
  } else if (node.type === "mapping" && field.fields !== undefined) {
    for (const [name, child] of field.fields) {
      const pair = node.pairs.get(name);
      if (pair !== undefined) {
        checkValue({ node: pair.value, keyPath: [...keyPath, name], key: pair.key }, child, schema, findings);
      } else if (child.required && child.severity !== "off") {
        findings.push(missingField(node, [...keyPath, name], child, field.fields, key));
      }
    }
    checkUnknownKeys(node, keyPath, schema, findings, field.fields.keys());
  }
}

function missingField(
  holder: Mapping,
  keyPath: Segment[],
  field: Field,
  declared: ReadonlyMap<string, Field>,
  place: Span,
): Finding {
  const finding = { ...missingKey(holder, keyPath, declared, place), source: field.origin.path };
  const [heading] = field.source?.headings.slice(-1) ?? [];
  const help = field.source
    ? `Add ${heading === undefined ? "a level-1 heading" : `the section "${heading}"`}, or the key`
    : undefined;
  return { ...finding, help: finding.help ?? help, severity: field.severity === "warn" ? "warn" : "error" };
}
