import { remember } from "../base/collections.ts";
import { UsageError } from "../base/errors.ts";
import type { ContentFile } from "../review/content_tree.ts";
import { Ledger } from "../review/ledger.ts";
import { ADDRESS } from "../review/people.ts";
import { NO_POLICY } from "../review/policy.ts";
import { compareRecords, formatRecord, parseLedger, type ReviewRecord } from "../review/record.ts";
import { isWhollyApproved, type Subject, type Target } from "../review/verdict.ts";
import type { LockedLedger } from "./locked_ledger.ts";
import { gitSetting, signerFor } from "./signing.ts";

export interface ReviewerOptions {
  /** The reviewer's address; the default is git's `user.email`. */
  as: string | undefined;
  sign: boolean;
}

/** Makes one reviewer's records, and appends them to the ledger. */
export class Recorder {
  readonly reviewer: string;
  readonly #sign: ((record: ReviewRecord) => Promise<ReviewRecord>) | undefined;

  constructor(root: string, options: ReviewerOptions) {
    const reviewer = options.as ?? gitSetting(root, "user.email");
    if (reviewer === undefined) {
      throw new UsageError("The reviewer is not known", "Give --as EMAIL, or set git's user.email");
    }
    if (!ADDRESS.test(reviewer)) {
      throw new UsageError(`The reviewer must be an email address, not ${JSON.stringify(reviewer)}`);
    }
    this.reviewer = reviewer;
    this.#sign = options.sign ? signerFor(root, reviewer) : undefined;
  }

  /** Returns the new records. A verdict that would only repeat this reviewer's standing one is left out. */
  async record(
    locked: LockedLedger,
    targets: readonly Target[],
    verdict: ReviewRecord["verdict"],
    note: string | undefined,
  ): Promise<ReviewRecord[]> {
    const before = locked.read("current");
    const earlier = parseLedger(before ?? "").lines.map(({ record }) => record);
    const ledger = new Ledger(earlier, NO_POLICY);
    // A rejection that someone else has overruled may still block, and then approving again is how it is withdrawn.
    const strict = earlier.some(({ verdict }) => verdict === "rejected")
      ? new Ledger(earlier, { ...NO_POLICY, rejectionBlocks: true })
      : ledger;
    // Someone else's clock may be ahead, and this verdict comes after theirs all the same.
    const time = new Date(Math.min(Math.max(Date.now(), (Date.parse(ledger.latestTime) || 0) + 1), LAST_INSTANT))
      .toISOString();
    const wasWhole = whollyApprovedIn(strict);
    const mayRepeat = verdict === "approved" && note === undefined && this.#sign === undefined;
    const ownComments = earlier.filter(({ verdict, reviewer }) => verdict === "comment" && reviewer === this.reviewer);
    // Approving is how a reviewer closes a comment of their own, so that is no repeat.
    const commentedAt = new Map(ownComments.sort(compareRecords).map(({ path, time }) => [path, time]));
    const repeats = ({ subject, file }: Target): boolean =>
      mayRepeat && file !== undefined && this.#hasApproved(subject, strict, commentedAt.get(file.path)) &&
      wasWhole(file);
    const drafts = targets.filter((target) => !repeats(target)).map(({ subject, file }) => (
      { file, record: { time, reviewer: this.reviewer, verdict, ...subject, note } satisfies ReviewRecord }
    ));
    for (const { record } of drafts) ledger.add(record);
    const isWhole = whollyApprovedIn(ledger);
    const records: ReviewRecord[] = [];
    for (const { file, record } of drafts) {
      const completes = verdict === "approved" && file !== undefined &&
        (record.target_kind === "file" || isWhole(file));
      const whole = completes ? { ...record, file: file.root.hash } : record;
      records.push(this.#sign === undefined ? whole : await this.#sign(whole));
    }
    await locked.append(before, records.map(formatRecord));
    return records;
  }

  /** Whether this reviewer's approval stands on all of the subject, with no rejection beside it. */
  #hasApproved(subject: Subject, ledger: Ledger, since = ""): boolean {
    const standing = [subject.target, ...subject.covers ?? [], ...subject.places ?? []].map((name) =>
      ledger.verdictsOn(name)
    );
    const isOwnApproval = ({ reviewer, verdict, time }: ReviewRecord): boolean =>
      reviewer === this.reviewer && verdict === "approved" && time > since;
    return standing.every((records) =>
      records.some(isOwnApproval) && records.every(({ verdict }) => verdict === "approved")
    );
  }
}

/** Later times have more digits in their year, and would not sort as text. */
const LAST_INSTANT = Date.UTC(9999, 11, 31, 23, 59, 59, 999);

/** Judges each file once, however many targets are in it. The ledger must not change after the first question. */
function whollyApprovedIn(ledger: Ledger): (file: ContentFile) => boolean {
  const answers = new Map<ContentFile, boolean>();
  return (file) => remember(answers, file, () => isWhollyApproved(file, ledger));
}
