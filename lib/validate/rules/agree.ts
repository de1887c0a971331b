import { relative } from "../../base/paths.ts";
import { quoted } from "../../base/words.ts";
import { type Node, textOf } from "../../document/node.ts";
import type { Rule } from "../../schema/rule.ts";
import { type Corpus, textsAt } from "../corpus.ts";
import { type Finding, type RecordFile, spanOf } from "../finding.ts";
import { storedValues } from "../stored_values.ts";

export interface Peer {
  path: string;
  node: Node;
}

/** The other records with the same `by` that have `field`, and that a rule binds in the same way. */
export function peersOf(record: RecordFile, field: string, by: string, corpus: Corpus): Peer[] {
  const holders = corpus.holdersOf(record.schema!, [by]);
  const paths = new Set(textsAt(storedValues(record), [by]).flatMap((text) => [...holders.get(text) ?? []]));
  return [...paths].sort().flatMap((path) => {
    const { schema, values } = corpus.summaryOf(path)!;
    const node = values.pairs.get(field)?.value;
    const isBound = schema?.rules.some((rule) => rule.rule === "agree" && rule.field === field && rule.by === by);
    return path === record.path || node === undefined || !isBound ? [] : [{ path, node }];
  });
}

export function checkAgreement(
  rule: Rule & { rule: "agree" },
  record: RecordFile,
  corpus: Corpus,
  findings: Finding[],
): void {
  const { field, by } = rule;
  const own = storedValues(record).pairs.get(field);
  const other = own && peersOf(record, field, by, corpus).find(({ node }) => textOf(node) !== textOf(own.value));
  if (own === undefined || other === undefined) return;
  const where = relative(record.schema!.base, other.path);
  findings.push({
    rule: "agree",
    keyPath: [field],
    severity: rule.severity === "warn" ? "warn" : "error",
    message: `${field} is ${quoted(textOf(own.value))} here, but ${
      quoted(textOf(other.node))
    } in ${where}, which has the same ${by}`,
    source: rule.origin.path,
    value: textOf(own.value),
    by,
    ...spanOf(own.value, own.key),
  });
}
