import { escapeUnits, showInvisible } from "../base/invisible.ts";

/** How output is shown: where paths are relative to, and whether there is colour. */
export interface View {
  /** A path as the user should see it. */
  pathOf(path: string): string;
  paint: Paint;
}

export interface Paint
  extends Record<"bold" | "dim" | "inverse" | "red" | "yellow" | "green" | "cyan", (text: string) => string> {
  hasColour: boolean;
}

export function makePaint(hasColour: boolean): Paint {
  const code = (on: number, off: number) => (text: string): string =>
    hasColour ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  return {
    hasColour,
    bold: code(1, 22),
    inverse: code(7, 27),
    dim: code(2, 22),
    red: code(31, 39),
    yellow: code(33, 39),
    green: code(32, 39),
    cyan: code(36, 39),
  };
}

/** Printable ASCII, as nearly all text is. */
export function isPlain(text: string): boolean {
  return !/[^ -~]/.test(text);
}

/** Text from a document must not move the cursor, recolour the terminal or reorder the line, nor hide a character. */
export function escapeControls(text: string): string {
  if (isPlain(text)) return text;
  return showInvisible(text).replace(
    /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]/g,
    (character) => ({ "\n": "\\n", "\r": "\\r" })[character] ?? escapeUnits(character),
  );
}

const widePattern = (): RegExp =>
  /[\p{Emoji_Presentation}\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u3000-\u303f\u30fc\uff01-\uff60]/gu;

/** How many terminal cells the text takes, near enough to put a marker under it. */
export function displayWidth(text: string): number {
  if (isPlain(text)) return text.length;
  return [...text.replace(widePattern(), "  ").replace(/[\p{Mn}\p{Cf}]/gu, "")].length;
}

export function joinLines(lines: readonly string[]): string {
  return lines.length === 0 ? "" : `${lines.join("\n")}\n`;
}
