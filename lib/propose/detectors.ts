import type { Finding, RecordFile } from "../validate/finding.ts";
import { addDefault } from "./add_field.ts";
import { correctRepresentation, correctValue } from "./correct_value.ts";
import type { Detector, Proposal } from "./proposal.ts";
import { quoteScalar } from "./quote_scalar.ts";

const DETECTORS: readonly Detector[] = [quoteScalar, correctValue, correctRepresentation, addDefault];

/** Every repair that might mend a finding, the likeliest first. */
export function proposeFor(finding: Finding, record: RecordFile): Proposal[] {
  return DETECTORS.flatMap((detect) => detect(finding, record));
}
