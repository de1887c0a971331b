import { findingKey, type RecordFile } from "../validate/finding.ts";
import type { Diagnostic } from "../validate/report.ts";
import { repairRecord } from "./repair_record.ts";

/** Marks the diagnostics that `darn fix` would mend, by trying it in memory, so that the mark is never a guess. */
export function markFixable(record: RecordFile, diagnostics: Diagnostic[]): void {
  const repaired = new Map(
    repairRecord(record).applied.map(({ finding, proposal }) => [findingKey(finding), proposal]),
  );
  for (const diagnostic of diagnostics) {
    const proposal = repaired.get(findingKey(diagnostic));
    if (proposal !== undefined) diagnostic.fix = { description: proposal.description, safe: true };
  }
}
