import type { Host } from "../../apply/transact.ts";
import { soundLines, transactOnLedger } from "../../ledger/locked_ledger.ts";
import { openReviews } from "../../ledger/reviews.ts";
import { ownFile } from "../../ledger/store.ts";
import type { Fault } from "../../review/fault.ts";
import { Ledger } from "../../review/ledger.ts";
import { compactLedger } from "../../review/merge.ts";
import { parseLedger } from "../../review/record.ts";

export interface CompactOptions {
  keepDays: number;
  dryRun: boolean;
  /** Hears of the lines that cannot be read, before the run is refused. */
  showFaults(faults: Fault[]): void;
}

export interface CompactOutcome {
  kept: number;
  archived: number;
}

/** Moves the old records that no verdict rests on to the archive. */
export async function archiveHistory(host: Host, folder: string, options: CompactOptions): Promise<CompactOutcome> {
  const { keepDays, dryRun, showFaults } = options;
  const since = keepDays === 0 ? "never" : new Date(Date.now() - keepDays * 86_400_000).toISOString();
  const reviews = await openReviews(host.openProject().tree, folder, {
    verifiesAll: true,
    keepsWriting: true,
    readsNoFiles: true,
  });
  const { files: { root }, policy, trusted } = reviews;
  const verified = new Set(reviews.lines.filter(({ record }) => trusted.has(record)).map(({ text }) => text));
  return await transactOnLedger(host, root, dryRun, async (locked) => {
    const texts = locked.readBoth();
    const { archive } = soundLines(texts, (name) => ownFile(root, name), showFaults);
    const { lines } = parseLedger(texts.current ?? "");
    const proven = new Set(lines.filter(({ text }) => verified.has(text)).map(({ record }) => record));
    const split = compactLedger(lines, new Ledger(lines.map(({ record }) => record), policy, proven), since);
    await locked.replace(texts, { current: split.current, archive: [...new Set([...archive, ...split.archive])] });
    return { kept: split.current.length, archived: split.archive.length };
  });
}
