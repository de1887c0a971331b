import { remember } from "../base/collections.ts";
import { KeptWith } from "../base/kept_with.ts";
import { boundTo, type ContentFile, type ContentNode, namesOfWhole } from "./content_tree.ts";
import type { Judge } from "./judge.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";

/** What a block takes on from the same block in the approved files that are just like its own. */
interface Inheritance {
  verdicts: ReviewRecord[];
  hasJudgedLines: boolean;
  rejectedLines: string[];
}

const NO_INHERITANCE: Inheritance = { verdicts: [], hasJudgedLines: false, rejectedLines: [] };

/** The verdicts of one hash version that stand, whatever the order in which the records are added. */
export class VerdictIndex {
  readonly #judge: Judge;
  /** For each fingerprint, each voice's latest verdict. */
  readonly #verdicts = new Map<string, ReviewRecord[]>();
  /** For each block, its lines that have verdicts. */
  readonly #judgedLines = new Map<string, Set<string>>();
  /** For each wholly approved file hash, and each path that it had, each voice's latest claim of that. */
  readonly #pathsOf = new Map<string, Map<string, ReviewRecord[]>>();
  /** Verdicts with a signature that is not verified. Any of them may come to count, once the policy has its key. */
  readonly #unproven: ReviewRecord[] = [];
  /** Identical files share the answer, which would otherwise take each of them a look at all the others. */
  readonly #inheritances = new Map<string, Inheritance>();

  /** For each source file, its latest verdict. */
  readonly #latestOnSource = new Map<string, ReviewRecord>();

  constructor(judge: Judge) {
    this.#judge = judge;
  }

  get isEmpty(): boolean {
    return this.#verdicts.size === 0;
  }

  add(record: ReviewRecord): void {
    if (this.#inheritances.size > 0) this.#inheritances.clear();
    if (this.#isUnproven(record)) this.#unproven.push(record);
    for (const name of [record.target, ...record.covers ?? [], ...record.places ?? []]) {
      const standing = this.#verdicts.get(name);
      if (standing === undefined) this.#verdicts.set(name, [record]);
      else this.#keepIfLatest(standing, record);
    }
    if (record.block !== undefined) remember(this.#judgedLines, record.block, () => new Set()).add(record.target);
    if (record.file !== undefined && record.verdict === "approved") {
      const paths = remember(this.#pathsOf, record.file, () => new Map());
      this.#keepIfLatest(remember(paths, record.path, () => []), record);
    }
    const latest = this.#latestOnSource.get(record.path);
    if (record.grammar !== undefined && (latest === undefined || compareRecords(record, latest) > 0)) {
      this.#latestOnSource.set(record.path, record);
    }
  }

  /** The records that some verdict rests on. All others are history. */
  *standingRecords(): Generator<ReviewRecord> {
    yield* this.#unproven;
    yield* this.#latestOnSource.values();
    for (const byName of [this.#verdicts, ...this.#pathsOf.values()]) {
      for (const records of byName.values()) yield* records;
    }
  }

  verdictsOn(fingerprint: string): readonly ReviewRecord[] {
    return this.#verdicts.get(fingerprint) ?? [];
  }

  /** The grammar that cut a source file when it last got a verdict, if that is not today's. */
  formerGrammarOf({ path, grammar }: ContentFile): string | undefined {
    const former = grammar && this.#latestOnSource.get(path)?.grammar;
    return former === grammar ? undefined : former;
  }

  /** The verdicts that bear on all of a block. */
  verdictsOnBlock(file: ContentFile, block: ContentNode): ReviewRecord[] {
    if (this.isEmpty) return [];
    const { hash, fingerprint } = block;
    const names = fingerprint === hash ? [fingerprint, boundTo(file.path, hash)] : [fingerprint];
    // A source file's own hash does not depend on how it is cut, so a verdict on all of it outlasts a new grammar.
    if (file.grammar !== undefined) names.push(...namesOfSource(file));
    return [...names.flatMap((name) => this.verdictsOn(name)), ...this.#inheritanceOf(file, block).verdicts];
  }

  hasJudgedLines(file: ContentFile, block: ContentNode): boolean {
    if (this.#judgedLines.size === 0) return false;
    return this.#judgedLines.has(block.fingerprint) || this.#inheritanceOf(file, block).hasJudgedLines;
  }

  /** The verdicts that bear on each of a block's lines, which are given. */
  verdictsOnLines(file: ContentFile, block: ContentNode, lines: readonly ContentNode[]): ReviewRecord[][] {
    const present = new Set(lines.map(({ fingerprint }) => fingerprint));
    // Rewrapping must not shake off a rejection, so that of a line which is gone falls on the whole block.
    const orphans = [
      ...this.#judgedLines.get(block.fingerprint) ?? [],
      ...this.#inheritanceOf(file, block).rejectedLines,
    ]
      .filter((name) => !present.has(name))
      .flatMap((name) => this.#judge.standingRejections(this.verdictsOn(name), file.path));
    const shared = [...this.verdictsOnBlock(file, block), ...orphans];
    return lines.map((line) => [...shared, ...this.verdictsOn(line.fingerprint)]);
  }

  /** A key's approval follows its file through a rename, and the verdicts on its lines come along. */
  #inheritanceOf({ root, path }: ContentFile, { hash }: ContentNode): Inheritance {
    const claims = this.#pathsOf.get(root.hash);
    if (claims === undefined || (claims.size === 1 && claims.has(path))) return NO_INHERITANCE;
    return remember(this.#inheritances, `${this.#judge.termsOf(path)} ${root.hash} ${hash}`, () => {
      const names = [...claims].filter(([, records]) => this.#judge.believes(records, path))
        .map(([former]) => boundTo(former, hash));
      const verdicts: ReviewRecord[] = [];
      for (const record of names.flatMap((name) => this.verdictsOn(name))) this.#keepIfLatest(verdicts, record);
      const lines = names.flatMap((name) => [...this.#judgedLines.get(name) ?? []]);
      const rejectedLines = lines.filter((name) => this.verdictsOn(name).some(({ verdict }) => verdict === "rejected"));
      return { verdicts, hasJudgedLines: lines.length > 0, rejectedLines };
    });
  }

  /** `standing` has one record for each voice. */
  #keepIfLatest(standing: ReviewRecord[], record: ReviewRecord): void {
    const at = standing.findIndex((other) => this.#isSameVoice(other, record));
    if (at < 0) standing.push(record);
    else if (compareRecords(record, standing[at]!) > 0) standing[at] = record;
  }

  /**
   * Anyone can write any name, so a record replaces another only if it is proven just as well. Of two unproven
   * signatures only one may be good, so neither replaces a different verdict.
   */
  #isSameVoice(a: ReviewRecord, b: ReviewRecord): boolean {
    if (a.reviewer.toLowerCase() !== b.reviewer.toLowerCase()) return false;
    if (this.#judge.trusts(a) !== this.#judge.trusts(b) || this.#isUnproven(a) !== this.#isUnproven(b)) return false;
    return !this.#isUnproven(a) || a.verdict === b.verdict;
  }

  #isUnproven(record: ReviewRecord): boolean {
    return record.signature !== undefined && !this.#judge.trusts(record);
  }
}

const sourceNames = new KeptWith<ContentFile, string[]>();

function namesOfSource(file: ContentFile): string[] {
  return remember(sourceNames, file, () => namesOfWhole(file));
}
