// Which single records are in force. The ledger itself only says what they come to together.
import { groupBy, remember } from "../base/collections.ts";
import { blocksOf, type ContentFile, type ContentNode, isBlock, linesOf, nameOfFile } from "./content_tree.ts";
import type { JudgedLine, Ledger } from "./ledger.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";
import { type Chosen, commentsOn } from "./verdict.ts";

/** The least thing that has a standing: a line, or something that has no lines. */
export type Part = Omit<JudgedLine, "line"> & Partial<Pick<JudgedLine, "line">>;

export interface Comment extends Chosen {
  record: ReviewRecord;
}

export class InForce {
  readonly #ledger: Ledger;
  readonly #trusted: Pick<ReadonlySet<ReviewRecord>, "has">;
  readonly #byTarget: Map<string, ReviewRecord[]>;
  readonly #lineComments: Map<string | undefined, ReviewRecord[]>;
  readonly #lines = new WeakMap<ContentNode, JudgedLine[]>();

  /** `records` are those that `ledger` holds. */
  constructor(records: readonly ReviewRecord[], ledger: Ledger, trusted: Pick<ReadonlySet<ReviewRecord>, "has">) {
    this.#ledger = ledger;
    this.#trusted = trusted;
    this.#byTarget = groupBy(records.filter(({ verdict }) => verdict !== "comment"), ({ target }) => target);
    this.#lineComments = groupBy(records.filter(({ verdict }) => verdict === "comment"), ({ block }) => block);
  }

  partsOf({ file, node, block }: Chosen): Part[] {
    const linesIn = (own: ContentNode): JudgedLine[] =>
      remember(this.#lines, own, () => this.#ledger.judgeLines(file, own));
    if (block !== undefined) return linesIn(block).filter(({ line }) => line.start === node.start);
    if (file.blocks.length > 0) return blocksOf(node).flatMap(linesIn);
    return [this.partNamed([nameOfFile(file, false), nameOfFile(file, true)], file.path)];
  }

  /** Something that verdicts name directly, such as a removal. */
  partNamed(names: readonly string[], path: string): Part {
    const verdicts = names.flatMap((name) => [...this.#byTarget.get(name) ?? [], ...this.#ledger.verdictsOn(name)]);
    return { verdicts, standing: this.#ledger.judgeNamed(names, path) };
  }

  /** The verdicts that their reviewer has not replaced. Anyone can write any name, so a proven one takes a proven one. */
  latestOn({ verdicts }: Part): ReviewRecord[] {
    const latestOf = (records: ReviewRecord[]): ReviewRecord[] => [
      ...new Map(records.map((record) => [record.reviewer.toLowerCase(), record])).values(),
    ];
    const sorted = verdicts.toSorted(compareRecords);
    return [...new Set([sorted, sorted.filter((record) => this.#trusted.has(record))].flatMap(latestOf))];
  }

  /** The latest verdicts, without those that someone else's has overruled. */
  verdictsOn(part: Part): ReviewRecord[] {
    return this.latestOn(part).filter(({ verdict }) =>
      (verdict === "rejected") === (part.standing.status === "rejected")
    );
  }

  /** A comment is closed once its author has approved all that it is about. */
  isClosed({ reviewer, time }: ReviewRecord, parts: readonly Part[]): boolean {
    return parts.every(({ verdicts }) =>
      verdicts.some((record) =>
        record.verdict === "approved" && record.time > time && record.reviewer.toLowerCase() === reviewer.toLowerCase()
      )
    );
  }

  /** The open comments on a node and on all that is in it. One on a text that has changed is found nowhere. */
  commentsIn(chosen: Chosen): Comment[] {
    if (!this.#ledger.hasComments) return [];
    const { file, node, block } = chosen;
    const own = commentsOn(file, node, this.#ledger).map((record) => ({ ...chosen, record }));
    const onLines = block === undefined && isBlock(node) ? this.#commentsOnLines(file, node) : [];
    return [
      ...[...own, ...onLines].filter((comment) => !this.isClosed(comment.record, this.partsOf(comment))),
      ...node.children.flatMap((child) => this.commentsIn({ file, node: child })),
    ];
  }

  /** A comment on a line that a rewrap has done away with stays with the block. */
  #commentsOnLines(file: ContentFile, block: ContentNode): Comment[] {
    const records = this.#lineComments.get(block.fingerprint);
    if (records === undefined) return [];
    const lines = new Map(linesOf(file, block).map((line) => [line.fingerprint, line]));
    return records.map((record) => {
      const line = lines.get(record.target);
      return line === undefined ? { file, node: block, record } : { file, node: line, block, record };
    });
  }
}
