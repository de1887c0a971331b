import { remember } from "../base/collections.ts";
import { boundTo, type ContentFile, type ContentNode, linesOf } from "./content_tree.ts";
import { describeRule, type Policy, rulesFor } from "./policy.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";

/** From the worst to the best. */
export const STATUSES = ["rejected", "unreviewed", "insufficient", "approved"] as const;
export type Status = (typeof STATUSES)[number];

export interface Standing {
  status: Status;
  /** Who rejected it and why, or what the policy still asks for. */
  reason?: string;
}

export function worstOf(standings: readonly Standing[]): Standing {
  return standings.reduce(
    (worst, other) => STATUSES.indexOf(other.status) < STATUSES.indexOf(worst.status) ? other : worst,
    { status: "approved" },
  );
}

/** The verdicts that stand, whatever the order in which the records are added. */
export class Ledger {
  /** The time of the latest record, which a new one has to follow. */
  latestTime = "";
  readonly #policy: Policy;
  readonly #trusted: ReadonlySet<ReviewRecord>;
  /** For each fingerprint, each voice's latest verdict. */
  readonly #verdicts = new Map<string, ReviewRecord[]>();
  readonly #comments = new Map<string, ReviewRecord[]>();
  /** For each block, its lines that have verdicts. */
  readonly #judgedLines = new Map<string, Set<string>>();
  /** For each wholly approved file hash, the latest record, and the latest trusted one, for each path that it had. */
  readonly #pathsOf = new Map<string, Map<string, ReviewRecord>>();

  /** `trusted` are the records whose signature a key of the policy has verified. */
  constructor(records: Iterable<ReviewRecord>, policy: Policy, trusted: ReadonlySet<ReviewRecord> = new Set()) {
    this.#policy = policy;
    this.#trusted = trusted;
    for (const record of records) this.add(record);
  }

  add(record: ReviewRecord): void {
    if (record.time > this.latestTime) this.latestTime = record.time;
    if (record.verdict === "comment") return void remember(this.#comments, record.target, () => []).push(record);
    for (const name of [record.target, ...record.covers ?? []]) {
      const standing = this.#verdicts.get(name);
      const at = standing?.findIndex((other) => this.#isSameVoice(other, record)) ?? -1;
      if (standing === undefined) this.#verdicts.set(name, [record]);
      else if (at < 0) standing.push(record);
      else if (compareRecords(record, standing[at]!) > 0) standing[at] = record;
    }
    if (record.block !== undefined) remember(this.#judgedLines, record.block, () => new Set()).add(record.target);
    if (record.file !== undefined && record.verdict === "approved") {
      const paths = remember(this.#pathsOf, record.file, () => new Map());
      const key = `${this.#trusted.has(record)} ${record.path}`;
      if (!paths.has(key) || compareRecords(record, paths.get(key)!) > 0) paths.set(key, record);
    }
  }

  /** The records that some verdict rests on. All others are history. */
  get standingRecords(): Set<ReviewRecord> {
    const standing = new Set<ReviewRecord>();
    for (const records of [...this.#verdicts.values(), ...this.#pathsOf.values()]) {
      for (const record of records.values()) {
        standing.add(record);
      }
    }
    return standing;
  }

  verdictsOn(fingerprint: string): readonly ReviewRecord[] {
    return this.#verdicts.get(fingerprint) ?? [];
  }

  commentsOn(fingerprint: string): ReviewRecord[] {
    return (this.#comments.get(fingerprint) ?? []).toSorted(compareRecords);
  }

  /** The standing of something that goes by any of `names`, such as a proposal or a removal. */
  judgeNamed(names: readonly string[], path: string): Standing {
    return this.#judge(names.flatMap((name) => this.verdictsOn(name)), path);
  }

  judgeBlock(file: ContentFile, block: ContentNode): Standing {
    if (this.#judgedLinesOf(file, block).length === 0) return this.#judge(this.#recordsOn(file, block), file.path);
    return worstOf(this.judgeLines(file, block).map(({ standing }) => standing));
  }

  /** A block is approved when each of its lines is, by a verdict on the line or on what holds it. */
  judgeLines(file: ContentFile, block: ContentNode): { line: ContentNode; standing: Standing }[] {
    const lines = linesOf(file, block);
    const present = new Set(lines.map(({ fingerprint }) => fingerprint));
    // Rewrapping must not shake off a rejection, so that of a line which is gone falls on the whole block.
    const orphans = this.#judgedLinesOf(file, block).filter((name) => !present.has(name))
      .flatMap((name) => this.#standingRejections(name, file.path));
    const shared = [...this.#recordsOn(file, block), ...orphans];
    return (lines.length === 0 ? [block] : lines).map((line) => ({
      line,
      standing: this.#judge([...shared, ...this.verdictsOn(line.fingerprint)], file.path),
    }));
  }

  /** A key's approval follows its file through a rename, so the verdicts on its lines have to come along. */
  #judgedLinesOf(file: ContentFile, { hash, fingerprint }: ContentNode): string[] {
    if (this.#judgedLines.size === 0) return [];
    const names = [fingerprint, ...this.#earlierPathsOf(file).map((path) => boundTo(path, hash))];
    return names.flatMap((name) => [...this.#judgedLines.get(name) ?? []]);
  }

  /** None if a later verdict has overruled them. */
  #standingRejections(name: string, path: string): ReviewRecord[] {
    const records = this.verdictsOn(name).toSorted(compareRecords);
    if (this.#judge(records, path).status !== "rejected") return [];
    const signed = this.#weighsSignatures(path) ? records.filter((record) => this.#trusted.has(record)) : [];
    return [records, signed].flatMap(latestByReviewer).filter(({ verdict }) => verdict === "rejected");
  }

  #weighsSignatures(path: string): boolean {
    return this.#policy.rejectionBlocks || this.#needsSignatures(path);
  }

  #needsSignatures(path: string): boolean {
    return rulesFor(this.#policy, path).some(({ signed }) => signed);
  }

  /** An unproven claim that a file was renamed must not lend it the signed approvals of another. */
  #earlierPathsOf({ root, path }: ContentFile): string[] {
    return [...this.#pathsOf.get(root.hash)?.values() ?? []]
      .filter((record) => record.path !== path && (this.#trusted.has(record) || !this.#needsSignatures(path)))
      .map((record) => record.path);
  }

  #recordsOn(file: ContentFile, { hash, fingerprint }: ContentNode): ReviewRecord[] {
    if (this.#verdicts.size === 0) return [];
    const isBound = fingerprint !== hash;
    const names = [
      fingerprint,
      ...isBound ? [] : [boundTo(file.path, hash)],
      ...this.#earlierPathsOf(file).map((path) => boundTo(path, hash)),
    ];
    return names.flatMap((name) => this.verdictsOn(name));
  }

  /** Anyone can write any name, so a record replaces another only if it is proven just as well. */
  #isSameVoice(a: ReviewRecord, b: ReviewRecord): boolean {
    if (a.reviewer.toLowerCase() !== b.reviewer.toLowerCase()) return false;
    return (this.#trusted.has(a) && this.#trusted.has(b)) ||
      a.signature?.value === b.signature?.value && this.#trusted.has(a) === this.#trusted.has(b);
  }

  #judge(records: ReviewRecord[], path: string): Standing {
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
}

function latestByReviewer(sorted: readonly ReviewRecord[]): ReviewRecord[] {
  return [...new Map(sorted.map((record) => [record.reviewer.toLowerCase(), record])).values()].sort(compareRecords);
}

function rejectedBy({ reviewer, note }: ReviewRecord): Standing {
  return { status: "rejected", reason: `by ${reviewer}${note ? `: ${note}` : ""}` };
}
