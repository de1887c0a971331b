// Where a reader of blocks may leave out a part of the body, when only the blocks at some offsets are wanted.
import { endOf } from "./destinations.ts";
import type { Flavour } from "./flavour.ts";
import { LONG_BLOCK_START } from "./html.ts";

/** What may open a block that goes on past a blank line: its first characters, and a pattern for the rest. */
interface Opener {
  mark: string;
  rest?: RegExp;
  /** Where it next stands. */
  at: number;
}

/**
 * A line that follows a blank one and is not indented is in no list, quote or paragraph of the lines above. So reading can
 * start afresh there, unless something above has opened code, math or a comment.
 */
export class Shortcuts {
  readonly #openers: Opener[];
  #nextWanted = 0;
  /** Every line up to here has to be read. */
  #readUpTo = -1;

  /** `wanted` is in order. `text` has no bare carriage return. */
  constructor(private readonly text: string, private readonly wanted: readonly number[], flavour: Flavour) {
    const marks = ["<", "```", "~~~", ...flavour.hasMath ? ["$$"] : [], ...flavour.isMdx ? ["{/*"] : []];
    this.#openers = marks.map((mark) => ({ mark, rest: mark === "<" ? LONG_BLOCK_START : undefined, at: -1 }));
  }

  /** The next line that has to be read, for a reader that has no leaf open at `start`. */
  from(start: number): number {
    const { text, wanted } = this;
    while (this.#nextWanted < wanted.length && wanted[this.#nextWanted]! < start) this.#nextWanted++;
    if (this.#nextWanted === wanted.length) return text.length;
    if (start <= this.#readUpTo) return start;
    let goal = wanted[this.#nextWanted]!;
    for (const opener of this.#openers) {
      if (opener.at < start) opener.at = this.#find(opener, start);
      goal = Math.min(goal, opener.at);
    }
    this.#readUpTo = goal;
    while (goal > start && !(text.charCodeAt(goal - 1) === 0x0a && this.#startsAfresh(goal))) goal--;
    return goal;
  }

  #find({ mark, rest }: Opener, from: number): number {
    let at = this.text.indexOf(mark, from);
    while (at >= 0 && rest !== undefined && endOf(rest, this.text, at) === undefined) {
      at = this.text.indexOf(mark, at + 1);
    }
    return at < 0 ? this.text.length : at;
  }

  #startsAfresh(lineStart: number): boolean {
    const { text } = this;
    const followsBlank = text[lineStart - 2] === "\n" || (text[lineStart - 2] === "\r" && text[lineStart - 3] === "\n");
    return followsBlank && text.charCodeAt(lineStart) > 0x20;
  }
}
