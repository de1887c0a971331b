// The changed words of some lines, in the notation of `git diff --word-diff`.
import { escapeUnits } from "../../base/invisible.ts";
import type { Stretch } from "../../review/word_diff.ts";
import { escapeControls } from "../style.ts";

/** How many characters are kept on each side of a change. */
const CONTEXT = 24;
const LONGEST_CHANGE = 120;
const SPACING: Record<string, string> = { " ": "·", "\t": "→", "\n": "¶" };

/** One excerpt for each group of changes that stand close together. */
export function excerptsOf(words: readonly Stretch[]): string[] {
  if (!words.some(({ isChanged }) => isChanged)) return ["only the line breaks differ"];
  const excerpts = [""];
  const add = (text: string): void => void (excerpts[excerpts.length - 1] += text);
  for (const [index, stretch] of words.entries()) {
    // A word that is gone has left its space on one side only.
    const text = ((/^\s/.test(stretch.before) ? " " : "") + stretch.after).replace(/[ \t\n]+/g, " ");
    const [isFirst, isLast] = [index === 0, index === words.length - 1];
    if (stretch.isChanged) add(marked(stretch));
    else if (text.length <= CONTEXT * (isFirst || isLast ? 1 : 2)) add(text);
    else {
      if (!isFirst) add(`${text.slice(0, CONTEXT).replace(/(?<=\S) \S*$/, "")} ...`);
      if (!isFirst && !isLast) excerpts.push("");
      if (!isLast) add(`... ${text.slice(-CONTEXT).replace(/^\S* (?=\S)/, "")}`);
    }
  }
  return excerpts.map((excerpt) => escapeControls(excerpt.trim().toWellFormed()));
}

/** Whether colour alone would leave a reader wondering what has changed. */
export function isHardToSee(words: readonly Stretch[]): boolean {
  const changes = words.filter(({ isChanged }) => isChanged);
  return changes.length === 0 || changes.some((change) => isSpacing(change) || looksAlike(change));
}

function isSpacing({ before, after }: Stretch): boolean {
  return !/[^ \t\n]/.test(before + after);
}

/** The same letters in another encoding, or a letter of another alphabet among Latin ones. */
function looksAlike({ before, after }: Stretch): boolean {
  return before.normalize("NFKC") === after.normalize("NFKC") ||
    /[a-z][\u0370-\u052f]|[\u0370-\u052f][a-z]/i.test(`${before} ${after}`);
}

function marked(change: Stretch): string {
  const spell = (whole: string): string => {
    const text = whole.length > LONGEST_CHANGE
      ? `${whole.slice(0, LONGEST_CHANGE / 2)} ... ${whole.slice(-LONGEST_CHANGE / 2)}`
      : whole;
    if (isSpacing(change)) return text.replace(/[ \t\n]/g, (blank) => SPACING[blank]!);
    return (looksAlike(change) ? text.replace(/[^\0-\x7f]/g, escapeUnits) : text).replace(/\n[ \t]*/g, " ");
  };
  const { before, after } = change;
  return (before && `[-${spell(before)}-]`) + (after && `{+${spell(after)}+}`);
}
