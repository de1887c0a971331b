import { showInvisible } from "./invisible.ts";

/** `3 files`, `1 file`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** A value in double quotes for a message, cut short if it is long, with its invisible characters shown. */
export function quoted(text: string): string {
  const shown = showInvisible(JSON.stringify(text.length > 80 ? `${text.slice(0, 77).toWellFormed()}...` : text));
  // A wide space is ordinary in Japanese prose, but in a value it passes for another space.
  return shown.replaceAll("\u3000", "\\u3000");
}

/** `a, b and c`; past `most` items, the rest are counted. */
export function listed(items: readonly string[], conjunction = "and", most = 12): string {
  if (items.length > most) return `${items.slice(0, most).join(", ")} ${conjunction} ${items.length - most} more`;
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

const IRREGULAR_PAST: Record<string, string> = { keep: "kept", make: "made", put: "put", write: "wrote" };

/** A phrase that starts with a verb, such as a fix's title, in the past tense. */
export function inPastTense(phrase: string): string {
  return phrase.replace(/^[a-z]+/, (verb) => IRREGULAR_PAST[verb] ?? verb.replace(/e?$/, "ed"));
}

/** Orders by code unit, so that output does not depend on the locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The same text, but no slice of a longer one, which it would keep in memory. To slice a joined string, V8 first copies its
 * parts; `structuredClone` gives a string back as it is.
 */
export function ownCopy(text: string): string {
  return ` ${text}`.slice(1);
}
