import { remember } from "../base/collections.ts";
import { type ContentFile, type ContentNode, linesOf } from "./content_tree.ts";
import { firstBlocksOf } from "./first_version.ts";
import { Judge, NO_AUTHORS } from "./judge.ts";
import type { Policy } from "./policy.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";
import { type Standing, worstOf } from "./standing.ts";
import { VerdictIndex } from "./verdict_index.ts";

export interface JudgedLine {
  line: ContentNode;
  standing: Standing;
  /** What the standing was weighed from. */
  verdicts: ReviewRecord[];
}

/**
 * What the records say of content. A record counts only for the names of its own hash version, since one name may stand for
 * more texts in version 1 than it does today.
 */
export class Ledger {
  /** The time of the latest record, which a new one has to follow. */
  latestTime = "";
  readonly #judge: Judge;
  readonly #current: VerdictIndex;
  readonly #first: VerdictIndex;
  readonly #comments = new Map<string, ReviewRecord[]>();

  /** `trusted` are the records whose signature a key of the policy has verified. */
  constructor(
    records: Iterable<ReviewRecord>,
    policy: Policy,
    trusted: ReadonlySet<ReviewRecord> = new Set(),
    authorsOf = NO_AUTHORS,
  ) {
    this.#judge = new Judge(policy, trusted, authorsOf);
    this.#current = new VerdictIndex(this.#judge);
    this.#first = new VerdictIndex(this.#judge);
    for (const record of records) this.add(record);
  }

  add(record: ReviewRecord): void {
    if (record.time > this.latestTime) this.latestTime = record.time;
    if (record.verdict === "comment") remember(this.#comments, record.target, () => []).push(record);
    else (record.hash_version === 2 ? this.#current : this.#first).add(record);
  }

  /** The records that some verdict rests on. All others are history. */
  get standingRecords(): Set<ReviewRecord> {
    return new Set([...this.#current.standingRecords(), ...this.#first.standingRecords()]);
  }

  get hasComments(): boolean {
    return this.#comments.size > 0;
  }

  get hasFirstVersion(): boolean {
    return !this.#first.isEmpty;
  }

  /** Those of today's hash version. */
  verdictsOn(fingerprint: string): readonly ReviewRecord[] {
    return this.#current.verdictsOn(fingerprint);
  }

  commentsOn(fingerprint: string): ReviewRecord[] {
    return (this.#comments.get(fingerprint) ?? []).toSorted(compareRecords);
  }

  /** The standing of something that goes by any of `names`, such as a proposal or a removal. */
  judgeNamed(names: readonly string[], path: string, firstNames = names): Standing {
    return this.#judge.weigh([
      ...names.flatMap((name) => this.#current.verdictsOn(name)),
      ...firstNames.flatMap((name) => this.#first.verdictsOn(name)),
    ], path);
  }

  /** A block that was several in version 1 stands as the worst of them. `firstCounts` is whether those records count. */
  judgeBlock(file: ContentFile, block: ContentNode, firstCounts = true): Standing {
    const olds = firstCounts && this.hasFirstVersion ? firstBlocksOf(file, block) : [];
    const hasJudgedLines = this.#current.hasJudgedLines(file, block) ||
      olds.some((old) => this.#first.hasJudgedLines(file.inFirstVersion(), old));
    if (hasJudgedLines) return worstOf(this.judgeLines(file, block, firstCounts).map(({ standing }) => standing));
    const older = olds.map((old) => this.#first.verdictsOnBlock(file.inFirstVersion(), old));
    return this.#weigh(file, this.#current.verdictsOnBlock(file, block), older);
  }

  /** A block is approved when each of its lines is, by a verdict on the line or on what holds it. */
  judgeLines(file: ContentFile, block: ContentNode, firstCounts = true): JudgedLine[] {
    const lines = linesOrWhole(file, block);
    const own = this.#current.verdictsOnLines(file, block, lines);
    const older = new Map<number, ReviewRecord[]>();
    for (const old of firstCounts && this.hasFirstVersion ? firstBlocksOf(file, block) : []) {
      const oldLines = linesOrWhole(file.inFirstVersion(), old);
      this.#first.verdictsOnLines(file.inFirstVersion(), old, oldLines)
        .forEach((records, at) => older.set(oldLines[at]!.line, records));
    }
    return lines.map((line, at) => {
      const first = older.has(line.line) ? [older.get(line.line)!] : [...older.values()];
      return { line, standing: this.#weigh(file, own[at]!, first), verdicts: own[at]!.concat(...first) };
    });
  }

  #weigh(file: ContentFile, own: ReviewRecord[], older: readonly ReviewRecord[][]): Standing {
    const standing = older.length === 0
      ? this.#judge.weigh(own, file.path)
      : worstOf(older.map((records) => this.#judge.weigh([...own, ...records], file.path)));
    const former = standing.status === "unreviewed" ? this.#current.formerGrammarOf(file) : undefined;
    if (former === undefined) return standing;
    return {
      ...standing,
      reason: `its file was reviewed as ${former} cut it, and ${file.grammar} may cut it otherwise`,
    };
  }
}

function linesOrWhole(file: ContentFile, block: ContentNode): ContentNode[] {
  const lines = linesOf(file, block);
  return lines.length === 0 ? [block] : lines;
}
