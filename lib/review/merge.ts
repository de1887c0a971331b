import { compareText } from "../base/words.ts";
import type { Ledger } from "./ledger.ts";
import type { LedgerLine } from "./record.ts";

/** The two files of a ledger, as lines. */
export interface LedgerFiles {
  current: string[];
  archive: string[];
}

export function joinLedger(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}

/** The same for both sides, so two clones end with the same bytes. What either side has archived stays archived. */
export function mergeLedgers(a: LedgerFiles, b: LedgerFiles): LedgerFiles {
  const archive = new Set([...a.archive, ...b.archive]);
  const current = new Set([...a.current, ...b.current].filter((line) => !archive.has(line)));
  // A record starts with its time, so this is the order in which they were made.
  return { current: [...current].sort(compareText), archive: [...archive].sort(compareText) };
}

/** Splits off the lines that no verdict rests on and that are older than `since`. `ledger` holds the same records. */
export function compactLedger(lines: readonly LedgerLine[], ledger: Ledger, since: string): LedgerFiles {
  const standing = ledger.standingRecords;
  const current = new Set(
    lines.filter(({ record }) => standing.has(record) || record.time >= since).map(({ text }) => text),
  );
  return {
    current: [...current],
    archive: [...new Set(lines.map(({ text }) => text))].filter((text) => !current.has(text)),
  };
}
