import type { Host } from "../../apply/transact.ts";
import { type LockedLedger, transactOnLedger } from "../../ledger/locked_ledger.ts";
import { inPolicy, uncountedApprovals } from "../../ledger/policy_warnings.ts";
import { Recorder, type ReviewerOptions } from "../../ledger/recorder.ts";
import { openReviews, type Reviews } from "../../ledger/reviews.ts";
import type { ReviewRecord } from "../../review/record.ts";
import { type ReviewedBlock, reviewedBlock } from "../../review/reviewed_block.ts";
import { commentsOn, targetOf } from "../../review/verdict.ts";
import { type LookOptions, type Obstacles, obstaclesOf } from "./look.ts";
import { type FileSteps, replacedSinceHead, type Step, stepsOfBlocks, stepsOfChanges } from "./walk_steps.ts";

const VERDICT_OF = { approve: "approved", reject: "rejected", comment: "comment" } as const;
const ANSWERS = ["quit", "approve", "reject", "comment", "skip", "descend"] as const;
type Answer = (typeof ANSWERS)[number];

/** A file with some open blocks or changes, or one of them, or a line. */
export type Topic = { path: string; open: number } | ReviewedBlock;

/** The person who gives the verdicts. */
export interface Dialogue {
  showObstacles(obstacles: Obstacles): void;
  beginFile(): void;
  show(block: ReviewedBlock, step: Step): void;
  choose(topic: Topic, answers: Answer[]): Answer;
  /** Empty if they have nothing to say, and undefined at the end of the input. */
  askNote(): string | undefined;
}

export interface WalkOutcome {
  recorded: number;
  hasQuit: boolean;
}

/** Asks about each open block, or with a base each open change, and records each verdict at once. */
export async function walkBlocks(
  host: Host,
  dialogue: Dialogue,
  options: LookOptions & ReviewerOptions & { base: string | undefined },
): Promise<WalkOutcome> {
  const { base } = options;
  const reviews = await openReviews(host.openProject().tree, options.place, { base, keepsWriting: true });
  const { root } = reviews.files;
  const recorder = new Recorder(root, options);
  const { faults, warnings } = obstaclesOf(reviews);
  const warn = (message: string): void => void warnings.push({ path: root, line: 1, message });
  const files = base === undefined
    ? stepsOfBlocks(reviews, options, await replacedSinceHead(reviews, warn))
    : stepsOfChanges(reviews, options);
  dialogue.showObstacles({ faults, warnings });
  return await transactOnLedger(host, root, false, async (locked) => {
    const walk = new Walk(dialogue, reviews, locked, recorder);
    for (const file of files) {
      await walk.throughFile(file);
      if (walk.hasQuit) break;
    }
    const uncounted = uncountedApprovals(reviews.policy, recorder.reviewer, [...walk.approvedPaths], reviews.authorsOf);
    // A file is read only when its turn comes, so there may be more faults by now.
    dialogue.showObstacles({ faults: reviews.faults().slice(faults.length), warnings: inPolicy(root, uncounted) });
    return walk;
  });
}

/** What a verdict is recorded for. */
type Subject = Pick<Step, "targetFor">;

class Walk implements WalkOutcome {
  recorded = 0;
  hasQuit = false;
  readonly approvedPaths = new Set<string>();
  readonly #dialogue: Dialogue;
  readonly #reviews: Reviews;
  readonly #locked: LockedLedger;
  readonly #recorder: Recorder;

  constructor(dialogue: Dialogue, reviews: Reviews, locked: LockedLedger, recorder: Recorder) {
    this.#dialogue = dialogue;
    this.#reviews = reviews;
    this.#locked = locked;
    this.#recorder = recorder;
  }

  async throughFile({ path, steps, whole }: FileSteps): Promise<void> {
    // A verdict in an earlier file holds for the same text in this one.
    const open = steps.filter((step) => step.look() !== undefined);
    if (open.length === 0) return;
    this.#dialogue.beginFile();
    for (const step of open) this.#dialogue.show(step.look()!, step);
    if (await this.#ask({ path, open: open.length }, whole ? [{ targetFor: () => whole }] : open) !== "descend") return;
    for (const step of open) if (!this.hasQuit) await this.#throughBlock(step, step.hasLines);
  }

  async #throughBlock(step: Step, hasLines: boolean): Promise<void> {
    const block = step.look();
    if (block === undefined) return;
    this.#dialogue.show(block, step);
    if (await this.#ask(block, [step], hasLines) === "descend") await this.#throughLines(step);
  }

  async #throughLines(step: Step): Promise<void> {
    const { ledger, policy } = this.#reviews;
    const { file, block, path } = step.after!;
    const lines = ledger.judgeLines(file, block);
    const open = lines.filter(({ standing }) => standing.status !== "approved");
    let approvals = 0;
    for (const { line, standing } of open) {
      if (this.hasQuit) return;
      const shown = reviewedBlock(path, line, standing, commentsOn(file, line, ledger));
      const side = { file, block: line, path, section: [] };
      const subject: Subject = { targetFor: () => targetOf({ file, node: line, block }, false, policy) };
      this.#dialogue.show(shown, { ...step, before: side, after: side });
      if (await this.#ask(shown, [subject], false) === "approve") approvals++;
    }
    // Verdicts on lines do not survive a rewrap or a rename, and one on their block does.
    if (approvals === lines.length) await this.#record([step], "approved");
    // Approved lines say nothing of the block's place, which may be all that is open now.
    else if (approvals === open.length && step.look()?.status === "unreviewed") await this.#throughBlock(step, false);
  }

  /** Asks about the subjects until the answer is not a comment. */
  async #ask(topic: Topic, subjects: Subject[], hasParts = true): Promise<Answer> {
    for (;;) {
      const { answer, note } = await this.#locked.unlockedFor(() => this.#listen(topic, hasParts));
      this.hasQuit = answer === "quit";
      if (answer === "comment" && note === undefined) continue;
      if (answer !== "approve" && answer !== "reject" && answer !== "comment") return answer;
      this.recorded += await this.#record(subjects, VERDICT_OF[answer], note);
      if (answer !== "comment") return answer;
    }
  }

  #listen(topic: Topic, hasParts: boolean): { answer: Answer; note?: string } {
    const answer = this.#dialogue.choose(topic, ANSWERS.filter((answer) => hasParts || answer !== "descend"));
    if (answer !== "reject" && answer !== "comment") return { answer };
    const note = this.#dialogue.askNote();
    return note === undefined ? { answer: "quit" } : { answer, note: note || undefined };
  }

  async #record(subjects: Subject[], verdict: ReviewRecord["verdict"], note?: string): Promise<number> {
    const targets = subjects.map(({ targetFor }) => targetFor(verdict));
    const records = await this.#recorder.record(this.#locked, targets, verdict, note);
    for (const record of records) this.#reviews.ledger.add(record);
    if (verdict === "approved") { for (const { path } of records) this.approvedPaths.add(path); }
    return records.length;
  }
}
