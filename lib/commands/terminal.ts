import { writeAll } from "../apply/files.ts";
import { makePaint, type Paint } from "../output/style.ts";

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;

/** Standard output and standard error. */
export class Terminal {
  readonly isTerminal: boolean = Deno.stdout.isTerminal();
  readonly paint: Paint = makePaint(this.isTerminal && !Deno.noColor);
  readonly #showsProgress = Deno.stderr.isTerminal();
  #nextProgress = performance.now() + PROGRESS_AFTER_MS;
  #hasProgressLine = false;

  out(text: string): void {
    this.#write(Deno.stdout, text);
  }

  err(text: string): void {
    this.#write(Deno.stderr, text);
  }

  progress(done: number, total: number): void {
    if (!this.#showsProgress || performance.now() < this.#nextProgress) return;
    this.#nextProgress = performance.now() + PROGRESS_EVERY_MS;
    this.err(`${done} of ${total} files`);
    this.#hasProgressLine = true;
  }

  #write(stream: typeof Deno.stdout, text: string): void {
    if (this.#hasProgressLine) {
      this.#hasProgressLine = false;
      this.err("\r\x1b[K");
    }
    try {
      writeAll(stream, new TextEncoder().encode(text));
    } catch (error) {
      // A reader such as `head` has seen enough. The work goes on, so that no run stops halfway for that.
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  }
}
