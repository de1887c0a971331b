// Which words differ between two texts. Where the lines break is no difference, so a rewrap hides nothing.
import { diffArrays } from "../deps/diff.ts";

/** Some text that both sides have, apart from its wrapping, or that was replaced. */
export interface Stretch {
  isChanged: boolean;
  before: string;
  after: string;
}

/** The search takes a step for each item and edit, so more items get fewer edits. */
const MOST_STEPS = 20_000_000;
const MOST_EDITS = 1000;
const LONGEST_TEXT = 2_000_000;

export function editLimitFor(items: number): number {
  return Math.min(MOST_EDITS, Math.ceil(MOST_STEPS / items));
}

/** `gaps` has the spacing before each word, and after the last. */
function cut(text: string, isQuote: boolean): Record<"words" | "gaps", string[]> {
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
  let [from, to, removed, added] = [0, 0, "", ""];
  const endGap = (): void => {
    between(removed + old.gaps[from]!, added + now.gaps[to]!, stretches.length === 0).forEach(add);
    [removed, added] = ["", ""];
  };
  for (const part of parts) {
    for (const word of part.value) {
      if (part.removed) removed += old.gaps[from++]! + word;
      else if (part.added) added += now.gaps[to++]! + word;
      else {
        endGap();
        add({ isChanged: false, before: word, after: word });
        from++, to++;
      }
    }
  }
  endGap();
  return stretches;
}

/** What stands between two words that both texts have. The spacing around changed words is not itself a change. */
function between(before: string, after: string, isFirst: boolean): Stretch[] {
  if (before === after || (!isFirst && isRewrap(before, after))) return [{ isChanged: false, before, after }];
  const [old, now] = [padded(before), padded(after)];
  if (old.core + now.core === "") return [{ isChanged: true, before, after }];
  return [
    { isChanged: false, before: old.lead, after: now.lead },
    { isChanged: true, before: old.core, after: now.core },
    { isChanged: false, before: old.trail, after: now.trail },
  ];
}

function isRewrap(before: string, after: string): boolean {
  return (before === " " && /^\n[ \t>]*$/.test(after)) || (after === " " && /^\n[ \t>]*$/.test(before));
}

function padded(text: string): Record<"lead" | "core" | "trail", string> {
  let [start, end] = [0, text.length];
  while (start < end && " \t\n".includes(text[start]!)) start++;
  while (start < end && " \t\n".includes(text[end - 1]!)) end--;
  return { lead: text.slice(0, start), core: text.slice(start, end), trail: text.slice(end) };
}
