import { dirname } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import { isScalar } from "../document/node.ts";
import { mentions } from "../schema/formula.ts";
import { isIndex } from "../schema/schema.ts";
import { correction } from "./correct_value.ts";
import type { Detector } from "./proposal.ts";

export const propagateAggregate: Detector = ({ rule, keyPath, value, suggestion }, record, { corpus }) => {
  if (rule !== "aggregate") return [];
  const name = String(keyPath[0]);
  const schema = record.schema!;
  if (!isScalar(record.document.fields.pairs.get(name)!.value)) return "a list or map is not rewritten from a formula";
  // A value that the formula does not know falls to its last branch, and the result would be an accident.
  for (const path of corpus.recordsBelow(schema, dirname(record.path))) {
    const node = isIndex({ path, schema }) ? undefined : corpus.summaryOf(path)?.values.pairs.get(name)?.value;
    const formula = schema.aggregate.get(name)!;
    if (node?.type === "string" && /["']/.test(formula.source) && !mentions(formula, node.text)) {
      return `the formula does not mention ${quoted(node.text)}, which a record below has`;
    }
  }
  return [correction("propagate_aggregate", name, value!, suggestion!, true)];
};
