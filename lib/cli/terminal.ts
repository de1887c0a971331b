import { writeAll } from "../apply/files.ts";
import { makePaint, type Paint } from "../output/style.ts";

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;

/** Standard output and standard error. */
export class Terminal {
  readonly isTerminal: boolean = Deno.stdout.isTerminal();
  readonly paint: Paint = makePaint(this.isTerminal && !Deno.noColor);
  /** No question is asked unless a person can see it and answer. */
  readonly canAsk: boolean = Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
  readonly #showsProgress = Deno.stderr.isTerminal();
  #nextProgress = performance.now() + PROGRESS_AFTER_MS;
  #hasProgressLine = false;

  out(text: string | Uint8Array): void {
    this.#write(Deno.stdout, text);
  }

  err(text: string): void {
    this.#write(Deno.stderr, text);
  }

  /** One line from the user; undefined at the end of the input. */
  ask(question: string): string | undefined {
    this.err(`${question} `);
    const bytes: number[] = [];
    for (const byte = new Uint8Array(1); byte[0] !== 0x0a; bytes.push(byte[0]!)) {
      if (Deno.stdin.readSync(byte) === null) return void this.err("\n");
    }
    return new TextDecoder().decode(Uint8Array.from(bytes)).trim();
  }

  /** Asks until the answer is the start of one of `choices`. The end of the input means the first, so put a harmless one there. */
  choose<const T extends string>(question: string, choices: readonly T[]): T {
    const hints = [...choices.slice(1), choices[0]!].map((choice) => `[${choice[0]}]${choice.slice(1)}`).join(" ");
    for (;;) {
      const answer = this.ask(`${question} ${hints}`)?.toLowerCase();
      const choice = answer === undefined
        ? choices[0]
        : choices.find((choice) => answer !== "" && choice.startsWith(answer));
      if (choice !== undefined) return choice;
    }
  }

  progress(done: number, total: number): void {
    if (!this.#showsProgress || performance.now() < this.#nextProgress) return;
    this.#nextProgress = performance.now() + PROGRESS_EVERY_MS;
    this.err(`${done} of ${total} files`);
    this.#hasProgressLine = true;
  }

  #write(stream: typeof Deno.stdout, text: string | Uint8Array): void {
    if (this.#hasProgressLine) {
      this.#hasProgressLine = false;
      this.err("\r\x1b[K");
    }
    try {
      writeAll(stream, typeof text === "string" ? new TextEncoder().encode(text) : text);
    } catch (error) {
      // A reader such as `head` has seen enough. The work goes on, so that no run stops halfway for that.
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  }
}
