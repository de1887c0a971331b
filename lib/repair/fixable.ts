import { editBetween } from "../base/edits.ts";
import type { Corpus } from "../validate/corpus.ts";
import { findingKey, type RecordFile } from "../validate/finding.ts";
import { type Diagnostic, locate } from "../validate/report.ts";
import { repairRecord, tryProposal } from "./repair_record.ts";

/** Marks the diagnostics that `darn fix` would mend, by trying it in memory, so that the mark is never a guess. */
export function markFixable(record: RecordFile, corpus: Corpus, diagnostics: Diagnostic[], withEdits: boolean): void {
  const { text } = record.document;
  const repaired = new Map(
    repairRecord(record, corpus).applied.map(({ finding, proposal }) => [findingKey(finding), proposal]),
  );
  for (const diagnostic of diagnostics) {
    const proposal = repaired.get(findingKey(diagnostic));
    if (proposal === undefined) continue;
    const alone = withEdits ? tryProposal(proposal, diagnostic, record) : undefined;
    const edit = alone && locate(text, [editBetween(text, alone.document.text)])[0];
    diagnostic.fix = { description: proposal.description, safe: true, edit };
  }
}
