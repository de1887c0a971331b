import { readDocument } from "../document/document.ts";
import { apply } from "../patch/apply.ts";
import type { Operation } from "../patch/operation.ts";
import { OperationRefusedError } from "../patch/refusal.ts";
import { proposeFor } from "../propose/detectors.ts";
import type { Proposal } from "../propose/proposal.ts";
import { declaredField, typeText } from "../schema/typed_value.ts";
import { checkRecord } from "../validate/check_record.ts";
import type { Corpus } from "../validate/corpus.ts";
import { addedFindings, type Finding, findingKey, isError, type RecordFile } from "../validate/finding.ts";

export interface Repair {
  record: RecordFile;
  applied: { finding: Finding; proposal: Proposal }[];
  remaining: Finding[];
}

/** Makes every safe repair that mends its finding and adds no error. A repair may uncover findings, which get their turn. */
export function repairRecord(original: RecordFile, corpus: Corpus): Repair {
  const repair: Repair = { record: original, applied: [], remaining: checkRecord(original, corpus) };
  const tried = new Set<string>();
  const nameOf = (finding: Finding): string => findingKey(finding) + finding.keyPath.join();
  for (let finding; (finding = repair.remaining.find((finding) => !tried.has(nameOf(finding))));) {
    tried.add(nameOf(finding));
    const proposal = proposeFor(finding, repair.record).find((proposal) => proposal.applicability === "safe");
    const record = proposal && tryProposal(proposal, finding, repair.record);
    if (proposal === undefined || record === undefined) continue;
    const findings = checkRecord(record, corpus);
    const uncovers = proposal.type === "quote_scalar";
    const causes = addedFindings(repair.remaining, findings).filter((added) =>
      isError(added) && added.rule !== "requires"
    );
    if (!uncovers && causes.length > 0) continue;
    Object.assign(repair, { record, remaining: findings }).applied.push({ finding, proposal });
  }
  return repair;
}

export function tryProposal(
  proposal: Proposal,
  { keyPath: path }: Finding,
  record: RecordFile,
): RecordFile | undefined {
  const operations: Operation[] = proposal.fields?.map((path) => ({ op: "quote", path })) ?? [
    proposal.from_representation === undefined
      ? {
        op: "set",
        path,
        ...typeText(proposal.value ?? proposal.to!, declaredField(record.schema, record.path, path)),
      }
      : { op: "quote", path },
  ];
  try {
    return { ...record, document: readDocument(apply(record.document.text, operations).text) };
  } catch (error) {
    if (error instanceof OperationRefusedError) return undefined;
    throw error;
  }
}
