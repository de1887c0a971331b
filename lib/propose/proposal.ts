import type { Finding, RecordFile, Severity } from "../validate/finding.ts";

export type ProposalType = "quote_scalar" | "correct_value" | "add_field";

/** A repair as reports hold it, in rootline's spelling. Every scalar in it is a string. */
export interface Proposal {
  type: ProposalType;
  field: string;
  description: string;
  /** `safe` repairs cannot change what the author meant. `unsafe` ones guess. */
  applicability: "safe" | "unsafe";
  severity: Severity;
  /** For `quote_scalar`, the key path of every value to quote: the block parses only once all of them are. */
  fields?: string[];
  value?: string;
  value_source?: "schema_default";
  from?: string;
  to?: string;
  from_representation?: string;
}

/** Proposes repairs for one finding, the likeliest first. */
export type Detector = (finding: Finding, record: RecordFile) => Proposal[];
