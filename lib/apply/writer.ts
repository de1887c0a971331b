import { whyForbidden, whyUnmovable } from "./policy.ts";
import type { Wall } from "./wall.ts";
import type { Change, MoveFailure, RootedMove } from "./write_service.ts";

/** The journal is flushed once a batch, and no more than two batches are held in memory. */
const BATCH_FILES = 256;
const BATCH_CHARACTERS = 8_000_000;

/** Sends changes through the wall in batches. The caller prepares the next batch while one is being written. */
export class Writer {
  /** Why a file was not written, by its real path. Complete after `flush`. */
  readonly failures = new Map<string, string>();
  readonly #wall: Wall;
  readonly #command: string | null;
  #batch: Change[] = [];
  #characters = 0;
  #inFlight: Promise<void> = Promise.resolve();
  #isListening = false;
  /** Ctrl-C must then end a prompt, and on Deno 1 it never does again once it has had a listener. Each write is atomic. */
  #asksPerson = false;
  #isInterrupted = false;

  /** `command` names the run in the journal; with null, the run is not recorded. */
  constructor(wall: Wall, command: string | null) {
    this.#wall = wall;
    this.#command = command;
  }

  /** True after Ctrl-C. The batch under way is finished, and every later change fails. */
  get isInterrupted(): boolean {
    return this.#isInterrupted;
  }

  async write(change: Change): Promise<void> {
    if (change.before === change.after) return;
    const forbidden = whyUnwritable(change);
    if (forbidden !== undefined) return void this.failures.set(change.path, forbidden);
    this.#batch.push(change);
    this.#characters += change.after?.length ?? 0;
    if (this.#batch.length >= BATCH_FILES || this.#characters >= BATCH_CHARACTERS) await this.#send();
  }

  /** It must come before any other change of the run. `changes` are only looked at, and are to be written next. */
  async move(move: RootedMove, changes: readonly Change[]): Promise<MoveFailure | undefined> {
    const forbidden = [
      ...[move.from, move.to].map((path) => ({ path, reason: whyUnmovable(move.root, path) })),
      ...changes.map((change) => ({ path: change.path, reason: whyUnwritable(change) })),
    ].find((failure): failure is MoveFailure => failure.reason !== undefined);
    if (forbidden !== undefined) return forbidden;
    this.#listen();
    return await this.#wall.call("move", move, changes.map(({ path, before }) => ({ path, before })), this.#command);
  }

  async flush(): Promise<void> {
    await this.#send();
    await this.#inFlight;
  }

  /** Lets other runs in while `work` waits for a person. */
  async unlockedFor<T>(roots: string[], work: () => T): Promise<T> {
    await this.#wall.call("finish");
    this.#asksPerson = true;
    const result = work();
    await this.#wall.call("lock", roots);
    return result;
  }

  async forget(root: string, run: string): Promise<void> {
    await this.#wall.call("forget", root, run);
  }

  /** Waits for what is under way, and releases the locks. Changes that were not flushed are dropped. */
  async close(): Promise<void> {
    try {
      await this.#wall.call("finish");
    } finally {
      // The listener stays, so that Ctrl-C does not cut off the report of what was written.
      this.#wall.close();
    }
  }

  /** Until the first write there is nothing to finish, and Ctrl-C ends the process at once. Then it must not cut off the report. */
  #listen(): void {
    if (!this.#isListening && !this.#asksPerson) Deno.addSignalListener("SIGINT", this.#interrupt);
    this.#isListening = true;
  }

  readonly #interrupt = (): void => {
    this.#isInterrupted = true;
  };

  async #send(): Promise<void> {
    const batch = this.#batch;
    [this.#batch, this.#characters] = [[], 0];
    await this.#inFlight;
    if (batch.length === 0) return;
    if (this.#isInterrupted) return batch.forEach(({ path }) => this.failures.set(path, "darn was interrupted"));
    this.#listen();
    this.#inFlight = this.#wall.call("write", batch, this.#command).then((reasons) => {
      reasons.forEach((reason, index) => reason === null || this.failures.set(batch[index]!.path, reason));
    });
    // The rejection is seen by whoever awaits the batch next.
    this.#inFlight.catch(() => undefined);
  }
}

function whyUnwritable({ root, path, after }: Change): string | undefined {
  return after?.isWellFormed() === false ? "the new text is not valid Unicode" : whyForbidden(root, path);
}
