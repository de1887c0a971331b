import type { RecordFile } from "../validate/finding.ts";
import { addDefault, addPlaceholder, missingFieldOf } from "./add_field.ts";
import { correctLink } from "./correct_link.ts";
import { correctRepresentation, correctValue } from "./correct_value.ts";
import { extractBody, statedValues } from "./extract_body.ts";
import { inferFromSiblings } from "./infer_from_siblings.ts";
import { migrateValue } from "./migrate_value.ts";
import { correctOutlier } from "./outliers.ts";
import { propagateAggregate } from "./propagate_aggregate.ts";
import type { Detector, DetectorContext, Issue, Proposal } from "./proposal.ts";
import { quoteScalar } from "./quote_scalar.ts";
import { renameField } from "./rename_field.ts";
import { settleDisagreement } from "./settle_disagreement.ts";

/** What the author wrote comes first, then what the schema declares, then what the neighbours do. */
const fillMissing: Detector = (issue, record, context) => {
  const field = missingFieldOf(issue, record);
  if (field === undefined) return [];
  const defaults = addDefault(
    issue,
    field,
    issue.keyPath.length === 1 && statedValues(record.document, field.name).length > 0,
  );
  const founded = [
    ...extractBody(issue, record, context) as Proposal[],
    ...defaults.length > 0 ? defaults : inferFromSiblings(issue, field, record, context),
  ];
  // Were a placeholder offered as well, `--fill-missing` alone would write it against the evidence.
  return founded.length > 0 ? founded : [addPlaceholder(issue, field)];
};

/** The first detector that has anything to say speaks for the issue. */
const DETECTORS: readonly Detector[] = [
  quoteScalar,
  migrateValue,
  correctValue,
  correctRepresentation,
  renameField,
  fillMissing,
  correctLink,
  correctOutlier,
  propagateAggregate,
  settleDisagreement,
];

/** Every repair that might mend an issue, the likeliest first, or why there is none. */
export function proposeFor(issue: Issue, record: RecordFile, context: DetectorContext): Proposal[] | string {
  for (const detect of DETECTORS) {
    const proposals = detect(issue, record, context);
    if (proposals.length > 0) return proposals;
  }
  return "no repair is known for it";
}
