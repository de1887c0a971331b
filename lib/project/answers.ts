import { remember } from "../base/collections.ts";

/** A question, or a check of one file. It knows what it asked, and who asked it. */
interface Entry {
  asked?: Set<Entry>;
  /** The questions and the probes that asked it. */
  askers?: Set<Entry>;
  /** The checks that asked it. They are kept apart, because a change that is only supposed is nothing to them. */
  checks?: Set<Entry>;
  /** The askers and checks that a step has made stale, and that have not asked since. The next step passes them by. */
  told?: Set<Entry>;
  /** The last step that reached it. */
  step?: number;
  /** The file, if this is its check or its probe. */
  path?: string;
  /** The set that a probe belongs to. */
  probes?: Probes;
  /** Kept for a question that `once` answers, until it is stale. */
  answer?: { value: unknown };
  /** For a question that `follow` answers. */
  renew?: () => string[];
  /** It has not been asked since the last sweep. */
  isIdle?: boolean;
}

/** Checks by a few rules, made only to learn whom a change would concern. */
export class Probes {
  readonly byPath: Map<string, Entry> = new Map();
  /** The files that might ask something else now. */
  readonly outdated: Set<string> = new Set();
}

/** Records who asked which question, so that a changed answer leads to exactly the checks that relied on it. */
export class Answers {
  readonly #questions = new Map<string, Entry>();
  readonly #checks = new Map<string, Entry>();
  readonly #outdated = new Set<string>();
  #asker: Entry | undefined;
  /** While a change is only supposed, what was asked before it still counts. */
  isSupposing = false;
  /** Set while a change is one step of many. Telling each asker again at each would take time with the square of the files. */
  step: number | undefined;

  /** Notes that whoever is asking now relies on the answer to `question`. */
  note(question: string): void {
    const asker = this.#asker;
    if (asker === undefined) return;
    const entry = this.#entryOf(question);
    (asker.asked ??= new Set()).add(entry);
    (isCheck(asker) ? entry.checks ??= new Set() : entry.askers ??= new Set()).add(asker);
  }

  /** As `note`, for an answer that only words a finding, and so cannot break a file. */
  noteWording(question: string): void {
    if (this.#asker?.probes === undefined) this.note(question);
  }

  /** The answer that `work` gives, worked out again only after something that it asked has changed. */
  once<T>(question: string, work: () => T): T {
    this.note(question);
    const entry = this.#entryOf(question);
    if (entry.answer === undefined && entry.step !== undefined) entry.step = lastStepBelow(entry);
    return (entry.answer ??= { value: this.#as(entry, work) }).value as T;
  }

  /** As `once`, but a change only marks the answer as outdated. It is kept until `takeOutdated` is given to `forget`. */
  survey<T>(question: string, work: () => T): T {
    return this.once(question, () => {
      const grounds = `grounds of ${question}`;
      this.follow(grounds, () => {
        this.#outdated.add(question);
        return [];
      });
      return this.#as(this.#entryOf(grounds), work);
    });
  }

  takeOutdated(): string[] {
    const questions = [...this.#outdated];
    this.#outdated.clear();
    return questions;
  }

  /**
   * Has `forget` run `renew` whenever it reaches `question`. It goes on only to the questions that `renew` returns, so a
   * change that comes to the same thing stops here.
   */
  follow(question: string, renew: () => string[]): void {
    this.#entryOf(question).renew = renew;
  }

  /** Runs `work` for a question that is followed, which from now on relies on what that asks. */
  workOn(question: string, work: () => void): void {
    this.#as(this.#entryOf(question), work);
  }

  /** Runs the check of a file, or one of its `probes`. Its questions take the place of those that it asked before. */
  record<T>(path: string, check: () => T, probes?: Probes): T {
    const entries = probes?.byPath ?? this.#checks;
    const entry = entries.get(path) ?? { path, probes };
    const result = this.#as(entry, check);
    // Most checks ask nothing, and need no entry.
    if (entry.asked !== undefined || probes !== undefined) entries.set(path, entry);
    return result;
  }

  hasAsked(path: string): boolean {
    return this.#checks.get(path)?.asked !== undefined;
  }

  /** The last step that changed an answer which the file's check relied on; 0 if none did. */
  lastStepFor(path: string): number {
    const check = this.#checks.get(path);
    return check === undefined ? 0 : lastStepBelow(check);
  }

  /** Drops every answer that rests on one of these. Returns the files whose checks do, or else whose `probes` do. */
  forget(questions: Iterable<string>, probes?: Probes): Set<string> {
    const paths = new Set<string>();
    for (let next = [...questions]; next.length > 0;) {
      const reached = new Set(next.flatMap((question) => this.#questions.get(question) ?? []));
      for (const entry of reached) {
        entry.answer = undefined;
        for (const asker of entry.askers ?? []) reached.add(asker);
        for (const { path } of this.isSupposing ? [] : entry.checks ?? []) paths.add(path!);
        if (this.step !== undefined) noteTold(entry, this.step);
        else if (!this.isSupposing) {
          for (const asker of entry.told ?? []) {
            if (isCheck(asker)) paths.add(asker.path!);
            else reached.add(asker);
          }
        }
        if (entry.probes === undefined) continue;
        if (entry.probes === probes) paths.add(entry.path!);
        if (this.isSupposing) continue;
        entry.probes.outdated.add(entry.path!);
        withdraw(entry);
      }
      next = [...reached].flatMap((entry) => entry.renew === undefined ? [] : this.#as(entry, entry.renew));
    }
    return paths;
  }

  /** Drops the questions that nothing relies on, and that nobody has asked since the last call. */
  sweep(): void {
    for (const [question, entry] of this.#questions) {
      if (
        entry.isIdle && !entry.askers?.size && !entry.checks?.size && !entry.told?.size && entry.renew === undefined
      ) {
        withdraw(entry);
        this.#questions.delete(question);
      }
      entry.isIdle = true;
    }
  }

  #entryOf(question: string): Entry {
    const entry = remember(this.#questions, question, (): Entry => ({}));
    if (entry.isIdle) entry.isIdle = false;
    return entry;
  }

  #as<T>(asker: Entry, work: () => T): T {
    if (!this.isSupposing) withdraw(asker);
    const outer = this.#asker;
    this.#asker = asker;
    try {
      return work();
    } finally {
      this.#asker = outer;
    }
  }
}

function isCheck({ path, probes }: Entry): boolean {
  return path !== undefined && probes === undefined;
}

function withdraw(asker: Entry): void {
  if (asker.asked === undefined) return;
  for (const entry of asker.asked) {
    (isCheck(asker) ? entry.checks : entry.askers)?.delete(asker);
    entry.told?.delete(asker);
  }
  asker.asked = undefined;
}

function noteTold(entry: Entry, step: number): void {
  for (const asker of [...entry.askers ?? [], ...entry.checks ?? []]) (entry.told ??= new Set()).add(asker);
  entry.askers = entry.checks = undefined;
  entry.step = step;
}

/** Later steps pass by an answer that has been dropped, so this looks at what it rested on. */
function lastStepBelow(top: Entry): number {
  let last = 0;
  const reached = new Set([top]);
  for (const { step = 0, answer, renew, asked = [] } of reached) {
    last = Math.max(last, step);
    if (answer === undefined && renew === undefined) { for (const entry of asked) reached.add(entry); }
  }
  return last;
}
