import type { Host } from "../../apply/transact.ts";
import { type LockedLedger, transactOnLedger } from "../../ledger/locked_ledger.ts";
import { Recorder, type ReviewerOptions } from "../../ledger/recorder.ts";
import { openReviews } from "../../ledger/reviews.ts";
import type { ContentFile, ContentNode } from "../../review/content_tree.ts";
import type { Ledger } from "../../review/ledger.ts";
import type { Policy } from "../../review/policy.ts";
import type { ReviewRecord } from "../../review/record.ts";
import { type ReviewedBlock, reviewedBlock } from "../../review/reviewed_block.ts";
import type { Standing } from "../../review/standing.ts";
import { type Chosen, commentsOn, targetOf } from "../../review/verdict.ts";
import { type LookOptions, type Obstacles, obstaclesOf, shownPath } from "./look.ts";

const VERDICT_OF = { approve: "approved", reject: "rejected", comment: "comment" } as const;
const ANSWERS = ["quit", "approve", "reject", "comment", "skip", "descend"] as const;
type Answer = (typeof ANSWERS)[number];

/** A file with some open blocks, or one block or line. */
export type Topic = { path: string; open: number } | { kind: string };

/** The person who gives the verdicts. */
export interface Dialogue {
  showObstacles(obstacles: Obstacles): void;
  beginFile(): void;
  show(block: ReviewedBlock, chosen: Chosen): void;
  choose(topic: Topic, answers: Answer[]): Answer;
  /** Undefined if they have nothing to say. */
  askNote(): string | undefined;
}

export interface WalkOutcome {
  recorded: number;
  hasQuit: boolean;
}

/** Asks about each open block, and records each verdict at once. */
export async function walkBlocks(
  host: Host,
  dialogue: Dialogue,
  options: LookOptions & ReviewerOptions,
): Promise<WalkOutcome> {
  const reviews = await openReviews(host.openProject().tree, options.place, { keepsWriting: true });
  const { files, ledger, place } = reviews;
  const recorder = new Recorder(files.root, options);
  dialogue.showObstacles(obstaclesOf(reviews));
  return await transactOnLedger(host, files.root, false, async (locked) => {
    const walk = new Walk(dialogue, ledger, locked, recorder, reviews.policy);
    for (const file of files.in(place)) {
      await walk.throughFile(file, shownPath(reviews, options, file));
      if (walk.hasQuit) break;
    }
    return walk;
  });
}

class Walk implements WalkOutcome {
  recorded = 0;
  hasQuit = false;
  readonly #dialogue: Dialogue;
  readonly #ledger: Ledger;
  readonly #locked: LockedLedger;
  readonly #recorder: Recorder;

  constructor(
    dialogue: Dialogue,
    ledger: Ledger,
    locked: LockedLedger,
    recorder: Recorder,
    private readonly policy: Policy,
  ) {
    this.#dialogue = dialogue;
    this.#ledger = ledger;
    this.#locked = locked;
    this.#recorder = recorder;
  }

  async throughFile(file: ContentFile, path: string): Promise<void> {
    const judge = (block: ContentNode): Standing => this.#ledger.judgeBlock(file, block);
    const open = file.blocks.filter((block) => judge(block).status !== "approved").map((node) => ({ file, node }));
    if (open.length === 0) return;
    this.#dialogue.beginFile();
    for (const chosen of open) this.#show(path, chosen, judge(chosen.node));
    // A verdict on the file would also fall on blocks that were not shown.
    const shown = open.length === file.blocks.length ? [{ file, node: file.root }] : open;
    if (await this.#ask({ path, open: open.length }, shown) !== "descend") return;
    for (const chosen of open) {
      const standing = judge(chosen.node);
      if (this.hasQuit || standing.status === "approved") continue;
      this.#show(path, chosen, standing);
      if (await this.#ask(chosen.node, [chosen]) === "descend") await this.#throughLines(path, chosen);
    }
  }

  async #throughLines(path: string, { file, node: block }: Chosen): Promise<void> {
    const lines = this.#ledger.judgeLines(file, block);
    let approvals = 0;
    for (const { line, standing } of lines) {
      if (this.hasQuit || standing.status === "approved") continue;
      const chosen = { file, node: line, block };
      this.#show(path, chosen, standing);
      if (await this.#ask({ kind: "line" }, [chosen], false) === "approve") approvals++;
    }
    // Verdicts on lines do not survive a rewrap or a rename, and one on their block does.
    if (approvals === lines.length) await this.#record([{ file, node: block }], "approved");
  }

  #show(path: string, chosen: Chosen, standing: Standing): void {
    const { file, node } = chosen;
    this.#dialogue.show(reviewedBlock(path, node, standing, commentsOn(file, node, this.#ledger)), chosen);
  }

  /** Asks about the nodes until the answer is not a comment. */
  async #ask(topic: Topic, nodes: Chosen[], hasParts = true): Promise<Answer> {
    for (;;) {
      const { answer, note } = await this.#locked.unlockedFor(() => {
        const answer = this.#dialogue.choose(topic, ANSWERS.filter((answer) => hasParts || answer !== "descend"));
        return { answer, note: answer === "reject" || answer === "comment" ? this.#dialogue.askNote() : undefined };
      });
      this.hasQuit = answer === "quit";
      if (answer === "comment" && note === undefined) continue;
      if (answer !== "approve" && answer !== "reject" && answer !== "comment") return answer;
      this.recorded += await this.#record(nodes, VERDICT_OF[answer], note);
      if (answer !== "comment") return answer;
    }
  }

  async #record(nodes: Chosen[], verdict: ReviewRecord["verdict"], note?: string): Promise<number> {
    const records = await this.#recorder.record(
      this.#locked,
      nodes.map((chosen) => targetOf(chosen, false, this.policy)),
      verdict,
      note,
    );
    for (const record of records) this.#ledger.add(record);
    return records.length;
  }
}
