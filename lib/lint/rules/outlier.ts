import { groupBy } from "../../base/collections.ts";
import { quoted } from "../../base/words.ts";
import { isScalar, textOf } from "../../document/node.ts";
import { isIndex } from "../../schema/schema.ts";
import { declaredField } from "../../schema/typed_value.ts";
import { fieldsWhere } from "../fields_where.ts";
import { FILE_START, type Finding, type RecordFile } from "../finding.ts";
import type { Consensus } from "../fix.ts";
import { correction } from "../fixes/builders.ts";
import { agreedValue } from "../fixes/consensus.ts";
import type { Rule } from "../rule.ts";

export const outlier: Rule = {
  id: "outlier",
  severity: "suggestion",
  doc: {
    summary: "A valid value differs from what most of its folder has",
    explanation: "If four records of a folder say `status: done` and a fifth says `status: todo`, the report of " +
      "`darn fix` suggests the change. Only `darn fix --outliers` makes it, and `darn validate` does not report " +
      "it.",
  },
  fixes: (
    { keyPath, value, suggestion },
    file,
  ) => [correction(file, keyPath, { type: "correct_outlier", from: value!, to: suggestion!, applicability: "unsafe" })],
};

const ENUM_FIELDS = fieldsWhere(({ type }) => type === "enum");

/** A record's valid enum values. They are the schema's own strings, so keeping them keeps none of the file's text. */
export function enumValuesOf(record: RecordFile): [field: string, value: string][] {
  const { path, schema, document } = record;
  if (!schema?.usable || (ENUM_FIELDS(schema).length === 0 && schema.jsonSchemas.length === 0)) return [];
  const values: [string, string][] = [];
  for (const [name, { value: node }] of isIndex(record) ? [] : document.fields.pairs) {
    const mayBeEnum = schema.jsonSchemas.length > 0 || schema.fields.get(name)?.type === "enum";
    const field = mayBeEnum && isScalar(node) ? declaredField(schema, path, [name], document.fields) : undefined;
    const allowed = field?.type === "enum" && field.severity !== "off"
      ? field.values!.find(({ text }) => text === textOf(node))
      : undefined;
    if (allowed !== undefined) values.push([field!.name, allowed.text]);
  }
  return values;
}

/** The values that differ from a strong consensus among `records`, which are one folder's that have no errors. By path. */
export function findOutliers(
  records: Iterable<[path: string, values: [string, string][]]>,
  consensus: Consensus,
): Map<string, Finding[]> {
  const held = [...records].flatMap(([path, values]) => values.map(([field, value]) => ({ path, field, value })));
  const found = [...groupBy(held, ({ field }) => field).values()].flatMap((siblings) => {
    const agreed = agreedValue(siblings.map(({ value }) => value), consensus);
    return agreed === undefined
      ? []
      : siblings.filter(({ value }) => value !== agreed.value).map(({ path, field, value }) => {
        const message = `${field} is ${quoted(value)} here, and ${
          quoted(agreed.value)
        } in ${agreed.count} of the folder's ${siblings.length} records`;
        const finding: Finding = {
          rule: "outlier",
          keyPath: [field],
          severity: "suggestion",
          message,
          source: "siblings",
          value,
          suggestion: agreed.value,
          ...FILE_START,
        };
        return { path, finding };
      });
  });
  return new Map(
    Array.from(groupBy(found, ({ path }) => path), ([path, own]) => [path, own.map(({ finding }) => finding)]),
  );
}
