// Which words differ between two texts. Where the lines break is no difference, so a rewrap hides nothing.
import { diffArrays } from "../deps/diff.ts";

/** Some text that both sides have, apart from its wrapping, or that was replaced. */
export interface Stretch {
  isChanged: boolean;
  before: string;
  after: string;
}

/** The search takes a step for each item and edit, so more items get fewer edits. */
const MOST_STEPS = 100_000_000;
const MOST_EDITS = 1000;
const LONGEST_TEXT = 2_000_000;

export function editLimitFor(items: number): number {
  return Math.min(MOST_EDITS, Math.ceil(MOST_STEPS / items));
}

/** `gaps` has the spacing before each word, and after the last. */
type Words = Record<"words" | "gaps", string[]>;

function cut(text: string, isQuote: boolean): Words {
  const gap = isQuote ? String.raw`(?:[ \t\n]|(?<=^[ >]{0,40})>)*` : String.raw`[ \t\n]*`;
  // These scripts put no space between words.
  const word = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_])+|[^]\p{M}*`;
  const parts = [...text.matchAll(new RegExp(`(${gap})(${word})?`, "gmu"))];
  const words = parts.flatMap((part) => part[2] ?? []);
  return { words, gaps: parts.slice(0, words.length + 1).map((part) => part[1]!) };
}

/** The stretches make up both texts. Undefined if the texts are too long, or too unlike, to compare. */
export function diffWords(before: string, after: string, isQuote = false): Stretch[] | undefined {
  if (before.length + after.length > LONGEST_TEXT) return undefined;
  const [old, now] = [cut(before, isQuote), cut(after, isQuote)];
  const parts = diffArrays(old.words, now.words, { maxEditLength: editLimitFor(old.words.length + now.words.length) });
  if (parts === undefined) return undefined;
  const stretches: Stretch[] = [];
  const add = (stretch: Stretch): void => {
    const last = stretches.at(-1);
    if (stretch.before + stretch.after === "") return;
    if (last?.isChanged !== stretch.isChanged) return void stretches.push(stretch);
    last.before += stretch.before;
    last.after += stretch.after;
  };
  // Each pair of indexes is where the last word in common ended, and how far the changed ones after it go.
  let [oldStart, oldEnd, nowStart, nowEnd] = [0, 0, 0, 0];
  const addGap = (): void => between(spaced(old, oldStart, oldEnd), spaced(now, nowStart, nowEnd)).forEach(add);
  for (const { added, removed, count, value } of parts) {
    if (removed) oldEnd += count;
    else if (added) nowEnd += count;
    else {
      for (const word of value) {
        addGap();
        add({ isChanged: false, before: word, after: word });
        [oldStart, nowStart] = [++oldEnd, ++nowEnd];
      }
    }
  }
  addGap();
  return stretches;
}

/** Some words, with the spacing around them. Without words there is only the `lead`. */
type Spaced = Record<"lead" | "core" | "trail", string>;

function spaced({ words, gaps }: Words, start: number, end: number): Spaced {
  const core = words.slice(start, end).map((word, at) => at === 0 ? word : gaps[start + at] + word).join("");
  return { lead: gaps[start]!, core, trail: end > start ? gaps[end]! : "" };
}

/** What stands between two words that both texts have. A word that comes or goes takes its spacing along unmarked. */
function between(old: Spaced, now: Spaced): Stretch[] {
  const isOneSided = (old.core === "") !== (now.core === "");
  const spacing = (before: string, after: string): Stretch => (
    { isChanged: !isOneSided && before !== after && !isRewrap(before, after), before, after }
  );
  return [
    spacing(old.lead, now.lead),
    { isChanged: true, before: old.core, after: now.core },
    spacing(old.trail, now.trail),
  ];
}

function isRewrap(before: string, after: string): boolean {
  return (before === " " && /^\n[ \t>]*$/.test(after)) || (after === " " && /^\n[ \t>]*$/.test(before));
}
