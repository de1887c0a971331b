import { describeRule, type Policy, rulesFor } from "./policy.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";
import type { Standing } from "./standing.ts";

/** Weighs the verdicts on one thing against the policy. */
export class Judge {
  readonly #policy: Policy;
  readonly #trusted: ReadonlySet<ReviewRecord>;

  /** `trusted` are the records whose signature a key of the policy has verified. */
  constructor(policy: Policy, trusted: ReadonlySet<ReviewRecord>) {
    this.#policy = policy;
    this.#trusted = trusted;
  }

  trusts(record: ReviewRecord): boolean {
    return this.#trusted.has(record);
  }

  weigh(records: ReviewRecord[], path: string): Standing {
    if (records.length === 0) return { status: "unreviewed" };
    records.sort(compareRecords);
    const signed = records.filter((record) => this.#trusted.has(record));
    const rejection = this.#blockingRejection(records) ??
      (this.#policy.rejectionBlocks ? this.#blockingRejection(signed) : undefined);
    if (rejection !== undefined) return rejectedBy(rejection);
    for (const rule of rulesFor(this.#policy, path)) {
      const eligible = (rule.signed ? signed : records).filter(({ reviewer }) =>
        rule.domain === undefined || reviewer.toLowerCase().endsWith(`@${rule.domain}`)
      );
      const veto = this.#blockingRejection(eligible);
      if (veto !== undefined) return rejectedBy(veto);
      const approvals = latestByReviewer(eligible).filter(({ verdict }) => verdict === "approved").length;
      if (approvals < rule.approvals) {
        return { status: "insufficient", reason: `it needs ${describeRule(rule)}, and has ${approvals}` };
      }
    }
    return { status: "approved" };
  }

  #blockingRejection(sorted: readonly ReviewRecord[]): ReviewRecord | undefined {
    return (this.#policy.rejectionBlocks ? latestByReviewer(sorted) : sorted.slice(-1)).findLast(({ verdict }) =>
      verdict === "rejected"
    );
  }

  /** Of the verdicts on one name. None if a later verdict has overruled them. */
  standingRejections(verdicts: readonly ReviewRecord[], path: string): ReviewRecord[] {
    const records = verdicts.toSorted(compareRecords);
    if (this.weigh(records, path).status !== "rejected") return [];
    const weighsSignatures = this.#policy.rejectionBlocks || this.needsSignatures(path);
    const signed = weighsSignatures ? records.filter((record) => this.#trusted.has(record)) : [];
    return [records, signed].flatMap(latestByReviewer).filter(({ verdict }) => verdict === "rejected");
  }

  needsSignatures(path: string): boolean {
    return rulesFor(this.#policy, path).some(({ signed }) => signed);
  }
}

function latestByReviewer(sorted: readonly ReviewRecord[]): ReviewRecord[] {
  return [...new Map(sorted.map((record) => [record.reviewer.toLowerCase(), record])).values()].sort(compareRecords);
}

function rejectedBy({ reviewer, note }: ReviewRecord): Standing {
  return { status: "rejected", reason: `by ${reviewer}${note ? `: ${note}` : ""}` };
}
