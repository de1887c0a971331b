import { groupBy } from "../base/collections.ts";
import { listed } from "../base/words.ts";
import { admits, describeRule, type Policy, type PolicyRule, rulesFor } from "./policy.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";
import type { Standing } from "./standing.ts";

/** The lower-case addresses of those who made the change to a file. */
export type AuthorsOf = (path: string) => readonly string[];

export const NO_AUTHORS: AuthorsOf = () => [];

/** Weighs the verdicts on one thing against the policy. */
export class Judge {
  readonly #policy: Policy;
  readonly #trusted: ReadonlySet<ReviewRecord>;
  readonly #authorsOf: AuthorsOf;

  /** `trusted` are the records whose signature a key of the policy has verified. */
  constructor(policy: Policy, trusted: ReadonlySet<ReviewRecord>, authorsOf: AuthorsOf) {
    this.#policy = policy;
    this.#trusted = trusted;
    this.#authorsOf = authorsOf;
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
      const standing = this.#weighUnder(rule, rule.signed ? signed : records, path);
      if (standing !== undefined) return standing;
    }
    return { status: "approved" };
  }

  /** Undefined if the rule is met. */
  #weighUnder(rule: PolicyRule, sorted: readonly ReviewRecord[], path: string): Standing | undefined {
    const latest = latestByReviewer(sorted).filter((record) => admits(rule, addressOf(record)));
    // An author's approval must not overrule a rejection either.
    const own = latest.filter((record) => isApproval(record) && this.isBarred(addressOf(record), rule, path));
    const eligible = latest.filter((record) => !own.includes(record));
    const veto = this.#blockingRejection(eligible);
    if (veto !== undefined) return rejectedBy(veto);
    const approvers = [...groupBy(eligible, (record) => this.#policy.people.leaderOf(addressOf(record))).values()]
      .filter((records) => isApproval(records.at(-1)!)).map((records) => records.filter(isApproval));
    if (approvers.length >= rule.approvals) return undefined;
    const names = (records: ReviewRecord[]): string => listed(records.map(addressOf).sort());
    const reasons = [
      `it needs ${describeRule(rule)}, and has ${approvers.length}`,
      ...own.length === 0 ? [] : [`an author's approval does not count (${names(own)})`],
      ...approvers.filter(({ length }) => length > 1).map((records) => `${names(records)} share a key, and count once`),
    ];
    return { status: "insufficient", reason: reasons.join("; ") };
  }

  /** Whether the rule refuses this lower-case address as that of an author. */
  isBarred(address: string, rule: PolicyRule, path: string): boolean {
    const { people } = this.#policy;
    return !rule.allowsSelfApproval &&
      this.#authorsOf(path).some((author) => people.leaderOf(author) === people.leaderOf(address));
  }

  /**
   * Whether `claims`, that a file just like the one at `path` was approved under another name, may lend it the approvals
   * from there. They must be proven as well as an approval, and come from neither an author nor an unlisted reviewer.
   */
  believes(claims: readonly ReviewRecord[], path: string): boolean {
    const proven = this.#needsSignatures(path) ? claims.filter((claim) => this.trusts(claim)) : claims;
    return rulesFor(this.#policy, path).every((rule) =>
      proven.map(addressOf).some((address) =>
        (rule.reviewers?.includes(address) ?? true) && !this.isBarred(address, rule, path)
      )
    );
  }

  /** The same for two files that are judged alike. */
  termsOf(path: string): string {
    const rules = rulesFor(this.#policy, path);
    return JSON.stringify([rules.map((rule) => this.#policy.rules.indexOf(rule)), this.#authorsOf(path)]);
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
    const weighsSignatures = this.#policy.rejectionBlocks || this.#needsSignatures(path);
    const signed = weighsSignatures ? records.filter((record) => this.#trusted.has(record)) : [];
    return [records, signed].flatMap(latestByReviewer).filter(({ verdict }) => verdict === "rejected");
  }

  #needsSignatures(path: string): boolean {
    return rulesFor(this.#policy, path).some(({ signed }) => signed);
  }
}

const addressOf = ({ reviewer }: ReviewRecord): string => reviewer.toLowerCase();
const isApproval = ({ verdict }: ReviewRecord): boolean => verdict === "approved";

function latestByReviewer(sorted: readonly ReviewRecord[]): ReviewRecord[] {
  return [...new Map(sorted.map((record) => [addressOf(record), record])).values()].sort(compareRecords);
}

function rejectedBy({ reviewer, note }: ReviewRecord): Standing {
  return { status: "rejected", reason: `by ${reviewer}${note ? `: ${note}` : ""}` };
}
