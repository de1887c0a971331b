import { remember } from "../base/collections.ts";
import { editBetween } from "../base/edits.ts";
import { LineIndex } from "../base/lines.ts";
import { count } from "../base/words.ts";
import { type Finding, isError, type RecordFile, SEVERITIES } from "../lint/finding.ts";
import type { Fix, FixContext, Fixes } from "../lint/fix.ts";
import { fixesFor } from "../lint/fixes_for.ts";
import type { PlacedFinding } from "./change_set.ts";
import type { FixBoard } from "./fix_board.ts";
import { type Checked, judge, nameOf } from "./gate.ts";
import { isSyntaxRepair } from "./proposals/proposal.ts";
import { type Standing, standingOf } from "./score.ts";

/** Which fixes may be made. */
export interface Allowance {
  unsafe: boolean;
  outliers: boolean;
  placeholders: boolean;
}

export const FLAG_FOR: Record<keyof Allowance, string> = {
  unsafe: "--unsafe-fixes",
  outliers: "--outliers",
  placeholders: "--fill-missing",
};

/** What must be allowed for a fix to be made; undefined for a safe one. */
function needsOf(fix: Fix): keyof Allowance | undefined {
  if (fix.applicability === "placeholder") return "placeholders";
  if (fix.summary.type === "correct_outlier") return "outliers";
  return fix.applicability === "safe" ? undefined : "unsafe";
}

export interface LoopOptions {
  allowance: Allowance;
  /** How many rounds may work on warnings and suggestions. The default is each file's `.stem`'s, or else three. */
  maxRounds?: number;
  /** Why a fix must not be made at all, if there is a reason. */
  veto?(fix: Fix, path: string): string | undefined;
  /** Asked about each fix that has passed the gate. */
  confirm?(attempt: Attempt, before: string, after: string): "yes" | "no" | "quit";
  /** Asked at the cap. Without it, the loop stops there. */
  goOn?(remaining: number): boolean;
}

export interface Attempt extends PlacedFinding {
  fix: Fix;
  round: number;
  status: "applied" | "reverted" | "declined" | "not_written";
  /** The first and last line of the change, or the finding's line. */
  lines: [number, number];
  reason?: string;
  isRefusal?: boolean;
}

/** How many findings of each severity one round worked on. */
export type Round = Omit<Standing, "score">;

/** The cap on rounds was reached. */
export interface Escalation {
  afterRound: number;
  /** How many fixes were waiting. */
  remaining: number;
  /** `ceiling`: the user had gone on as often as one run allows, and was not asked again. */
  answer: "yes" | "no" | "not_asked" | "ceiling";
}

interface Queued extends PlacedFinding {
  isGuess: boolean;
}

export const DEFAULT_MAX_ROUNDS = 3;
const CYCLE = "the fixes form a cycle";
const MOST_FAILURES = 3;
const MOST_CONTINUATIONS = 3;
/** Several rounds may each move one aggregate, but no honest finding comes back this often. */
const MOST_FIXES_OF_ONE_FINDING = 10;

/** Mends findings one at a time, each through the gate, until none that it may mend is left. It always ends. */
export class FixLoop {
  readonly log: Attempt[] = [];
  readonly rounds: Round[] = [];
  readonly escalations: Escalation[] = [];
  /** Why the loop stopped early, if it did. */
  stopped: string | undefined;
  readonly #board: FixBoard;
  readonly #context: FixContext;
  readonly #retired = new Map<string, string>();
  readonly #failures = new Map<string, Map<string, string>>();
  readonly #fixCounts = new Map<string, number>();
  /** The fixes that the gate turned down for a reason that another fix may remove, by finding. */
  readonly #blocked = new Map<string, Set<string>>();
  /** The fixes that failed by a record's own text. An edit makes a new record, which is not here. */
  readonly #hopeless = new WeakMap<RecordFile, Set<string>>();
  /** Each record's fixes that stand, in order, with the text that each was made to. */
  readonly #history = new Map<string, { before: string; attempt: Attempt }[]>();

  constructor(board: FixBoard, context: FixContext) {
    this.#board = board;
    this.#context = context;
  }

  /** May be run again with a wider allowance, to go on from where it ended. */
  run(options: LoopOptions): void {
    let [lesserRounds, continuations] = [0, 0];
    this.stopped = undefined;
    for (let waiting; (waiting = this.#nextQueue(options)).length > 0;) {
      let queue = waiting.filter((placed) => isError(placed.finding) || lesserRounds < this.#capFor(placed, options));
      if (queue.length === 0) {
        if (!this.#escalate(waiting.length, continuations++, options)) return;
        [lesserRounds, queue] = [0, waiting];
      }
      if (!queue.every(({ finding }) => isError(finding))) lesserRounds++;
      const { errors, warnings, suggestions } = standingOf(queue.map(({ finding }) => finding));
      this.rounds.push({ errors, warnings, suggestions });
      for (const [index, placed] of queue.entries()) {
        // The safe fixes have changed what the siblings say.
        if (placed.isGuess && !queue[index - 1]?.isGuess) this.#context.siblingValues.clear();
        this.#mend(placed, options);
        if (this.stopped !== undefined) return;
      }
    }
  }

  #capFor({ path }: PlacedFinding, { maxRounds }: LoopOptions): number {
    return maxRounds ?? this.#board.get(path)?.file.schema?.maxRounds ?? DEFAULT_MAX_ROUNDS;
  }

  /** Whether to go on past the cap. */
  #escalate(remaining: number, continuations: number, { goOn }: LoopOptions): boolean {
    const afterRound = this.rounds.length;
    const answer = continuations >= MOST_CONTINUATIONS
      ? "ceiling"
      : goOn === undefined
      ? "not_asked"
      : goOn(remaining)
      ? "yes"
      : "no";
    this.escalations.push({ afterRound, remaining, answer });
    if (answer !== "yes") {
      this.stopped = `it stopped at the cap, after ${
        count(afterRound, "round")
      }; --max-rounds or fix.max_rounds raises it`;
    }
    return answer === "yes";
  }

  /** Why a finding is still there. */
  reasonFor(placed: PlacedFinding, options: LoopOptions): string {
    const key = nameOf(placed.path, placed.finding);
    if (!this.#isChosen(placed.finding)) return "--select leaves its rule out";
    const checked = this.#board.get(placed.path);
    const all: Fixes = checked === undefined
      ? "the file has vanished"
      : fixesFor(placed.finding, checked.file, this.#context);
    if (this.#retired.has(key) || typeof all === "string") return this.#retired.get(key) ?? all as string;
    if (this.#candidates(placed, options).length > 0) return this.stopped!;
    const failures = this.#failures.get(key);
    const withheld = all.find((fix) => !failures?.has(fix.title) && !options.veto?.(fix, placed.path));
    if (withheld === undefined) return failures?.values().next().value ?? options.veto!(all[0]!, placed.path)!;
    return failures?.values().next().value ??
      `${FLAG_FOR[needsOf(withheld)!]} would try to ${withheld.title}`;
  }

  /** Before the loop ends, a fix whose obstacle has gone since gets another turn, or a second run would find work. */
  #nextQueue(options: LoopOptions): Queued[] {
    const queue = this.#queue(options);
    if (queue.length > 0 || this.#blocked.size === 0 || this.#history.size === 0) return queue;
    for (const { path, finding } of this.#board.findings()) {
      const key = nameOf(path, finding);
      const blocked = this.#blocked.get(key);
      const checked = blocked && this.#board.get(path);
      const all = checked === undefined ? [] : fixesFor(finding, checked.file, this.#context);
      for (const fix of typeof all === "string" ? [] : all) {
        if (!blocked!.has(fix.title) || this.#hopeless.get(checked!.file)?.has(key + fix.title)) continue;
        if ("failed" in judge(fix, finding, checked!, this.#board.project)) continue;
        blocked!.delete(fix.title);
        this.#failures.get(key)!.delete(fix.title);
        this.#retired.delete(key);
      }
    }
    return this.#queue(options);
  }

  /** Errors, then warnings, then suggestions; in each, confirmed before guessed, and causes before symptoms. */
  #queue(options: LoopOptions): Queued[] {
    this.#context.siblingValues.clear();
    const ranked = this.#board.findings().flatMap((placed) => {
      const { rule, severity } = placed.finding;
      const [best] = this.#candidates(placed, options);
      if (best === undefined) return [];
      const stage = isSyntaxRepair(best.summary) ? 0 : rule === "aggregate" ? 2 : 1;
      const depth = rule === "aggregate" ? placed.path.split("/").length : 0;
      const isGuess = best.applicability !== "safe";
      return [{ placed: { ...placed, isGuess }, rank: [SEVERITIES.indexOf(severity), Number(isGuess), stage, -depth] }];
    });
    return ranked.sort((a, b) => a.rank.reduce((order, part, index) => order || part - b.rank[index]!, 0)).map((
      { placed },
    ) => placed);
  }

  #candidates({ path, finding }: PlacedFinding, { allowance, veto }: LoopOptions): Fix[] {
    const key = nameOf(path, finding);
    const checked = this.#retired.has(key) || !this.#isChosen(finding) ? undefined : this.#board.get(path);
    const all = checked === undefined ? [] : fixesFor(finding, checked.file, this.#context);
    const isAllowed = (fix: Fix): boolean => {
      const needs = needsOf(fix);
      return needs === undefined || allowance[needs];
    };
    return typeof all === "string"
      ? []
      : all.filter((fix) => isAllowed(fix) && !this.#failures.get(key)?.has(fix.title) && !veto?.(fix, path));
  }

  #mend({ path, finding: queued }: PlacedFinding, options: LoopOptions): void {
    const key = nameOf(path, queued);
    const checked = this.#board.get(path)!;
    // An earlier fix of this round may have moved the finding, or mended it.
    const finding = queued.rule === "outlier"
      ? queued
      : checked.findings.find((finding) => nameOf(path, finding) === key);
    for (const fix of finding === undefined ? [] : this.#candidates({ path, finding }, options)) {
      const attempt = this.#attempt(fix, path, finding!, checked, options);
      if (attempt === undefined) return;
      this.log.push(attempt);
      if (attempt.status === "applied") {
        const times = this.#fixCounts.set(key, (this.#fixCounts.get(key) ?? 0) + 1).get(key)!;
        if (times >= MOST_FIXES_OF_ONE_FINDING && finding!.rule === "aggregate") {
          this.#retireForGood(key, `it keeps coming back: ${CYCLE}`);
        }
        return;
      }
      if (attempt.reason === CYCLE) return this.#retireForGood(key, CYCLE);
      const failures = remember(this.#failures, key, () => new Map<string, string>()).set(
        fix.title,
        attempt.reason!,
      );
      if (attempt.isRefusal) return this.#retireForGood(key, attempt.reason!);
      if (attempt.status === "reverted") remember(this.#blocked, key, () => new Set()).add(fix.title);
      if (failures.size >= MOST_FAILURES) {
        return void this.#retired.set(key, `three fixes failed; the last because ${attempt.reason}`);
      }
    }
  }

  #isChosen({ rule }: Finding): boolean {
    return this.#board.choice?.includes(rule) ?? true;
  }

  #retireForGood(key: string, reason: string): void {
    this.#retired.set(key, reason);
    this.#blocked.delete(key);
  }

  /** Undefined if the user has quit. */
  #attempt(
    fix: Fix,
    path: string,
    finding: Finding,
    checked: Checked,
    options: LoopOptions,
  ): Attempt | undefined {
    const before = checked.file.document.text;
    const line = new LineIndex(before).lineOf(
      checked.file.document.fields.pairs.get(String(finding.keyPath[0]))?.key.start ?? finding.start,
    );
    const attempt: Attempt = { path, finding, fix, round: this.rounds.length, status: "reverted", lines: [line, line] };
    const judgement = judge(fix, finding, checked, this.#board.project);
    if ("failed" in judgement) {
      if (judgement.isOwn) {
        remember(this.#hopeless, checked.file, () => new Set()).add(nameOf(path, finding) + fix.title);
      }
      return { ...attempt, reason: judgement.failed, isRefusal: judgement.isRefusal };
    }
    const after = judgement.passed.get(path)!.after!;
    const history = remember(this.#history, path, () => []);
    // An aggregate may rightly go back to an earlier value, once the records below it have changed again.
    const cycleStart = finding.rule === "aggregate" ? -1 : history.findIndex((step) => step.before === after);
    if (cycleStart >= 0) {
      // To stop anywhere but where the cycle began would make each run move the file one step on.
      for (const { attempt: earlier } of history.splice(cycleStart)) {
        Object.assign(earlier, { status: "reverted", reason: CYCLE });
        this.#retireForGood(nameOf(path, earlier.finding), CYCLE);
      }
      this.#board.accept(judgement.passed, { path, fix });
      return { ...attempt, reason: CYCLE };
    }
    const { start, text } = editBetween(before, after);
    const lines = new LineIndex(after);
    const applied: Attempt = {
      ...attempt,
      status: "applied",
      lines: [lines.lineOf(start), lines.lineOf(start + Math.max(0, text.length - 1))],
    };
    const answer = options.confirm?.(applied, before, after) ?? "yes";
    if (answer === "quit") return void (this.stopped = "you stopped the run");
    if (answer === "no") return { ...applied, status: "declined", reason: "you declined the fix" };
    history.push({ before, attempt: applied });
    this.#board.accept(judgement.passed, { path, fix });
    return applied;
  }
}
