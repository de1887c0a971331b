import { type Host, transact, type Transaction } from "../apply/transact.ts";
import { RunError } from "../base/errors.ts";
import { type Fault, ledgerFaults } from "../review/fault.ts";
import { joinLedger, type LedgerFiles } from "../review/merge.ts";
import { parseLedger } from "../review/record.ts";
import { LEDGER_NAMES, ownFile, readOwnFile, UNION_MERGE } from "./store.ts";

/** The two files of a ledger; null for one that is not there. */
export type LedgerTexts = Record<keyof LedgerFiles, string | null>;

/** A review root's `.darn/`, locked. Verdicts are not undone with `darn undo`, but by later ones. */
export class LockedLedger {
  readonly #transaction: Transaction;
  readonly #root: string;

  constructor(transaction: Transaction, root: string) {
    this.#transaction = transaction;
    this.#root = root;
  }

  read(part: keyof LedgerFiles): string | null {
    return this.#readFile(LEDGER_NAMES[part]);
  }

  readBoth(): LedgerTexts {
    return { current: this.read("current"), archive: this.read("archive") };
  }

  async append(before: string | null, lines: readonly string[]): Promise<void> {
    await this.#write("current", before, appended(before, joinLedger(lines)));
  }

  /** The archive goes first, so that a kill in between loses no record. */
  async replace(before: LedgerTexts, lines: LedgerFiles): Promise<void> {
    for (const part of ["archive", "current"] as const) await this.#write(part, before[part], joinLedger(lines[part]));
  }

  /** Lets other runs in while a person thinks. Not for a dry run, which has no lock. */
  unlockedFor<T>(wait: () => T): Promise<T> {
    return this.#transaction.writer!.unlockedFor([this.#root], wait);
  }

  async #write(part: keyof LedgerFiles, before: string | null, after: string): Promise<void> {
    if (before === after || (before === null && after === "")) return;
    const attributes = this.#readFile(".gitattributes");
    const missing = attributes?.includes(`${LEDGER_NAMES.current} merge=union`) ? "" : UNION_MERGE;
    await this.#writeFile(".gitattributes", attributes, appended(attributes, missing));
    await this.#writeFile(LEDGER_NAMES[part], before, after);
  }

  #readFile(name: string): string | null {
    return readOwnFile(this.#transaction.project.tree.source, ownFile(this.#root, name));
  }

  /** Each file is on the disk before the next is begun. */
  async #writeFile(name: string, before: string | null, after: string): Promise<void> {
    await this.#transaction.write({ path: ownFile(this.#root, name), root: this.#root, before, after });
    for (const [path, reason] of await this.#transaction.finish()) {
      throw new RunError(`${path} was not written: ${reason}`);
    }
  }
}

function appended(text: string | null, lines: string): string {
  return (text ?? "") + (lines === "" || !text || text.endsWith("\n") ? "" : "\n") + lines;
}

export function transactOnLedger<Result>(
  host: Host,
  root: string,
  dryRun: boolean,
  work: (locked: LockedLedger) => Promise<Result>,
): Promise<Result> {
  const real = host.openProject().tree.source.realPath(root);
  return transact(
    host,
    { dryRun, recorded: false, onlyOwnFolder: true },
    () => ({ roots: [real] }),
    (transaction) => work(new LockedLedger(transaction, real)),
  );
}

/** Rewriting a ledger would have to drop a bad line or spread it, so a person mends it first. */
export function soundLines(
  texts: LedgerTexts,
  nameOf: (name: string) => string,
  showFaults: (faults: Fault[]) => void,
): LedgerFiles {
  const parsed = { current: parseLedger(texts.current ?? ""), archive: parseLedger(texts.archive ?? "") };
  const faults = (["current", "archive"] as const).flatMap((part) =>
    ledgerFaults(nameOf(LEDGER_NAMES[part]), parsed[part].bad)
  );
  showFaults(faults);
  if (faults.length > 0) throw new RunError("Nothing was changed", "Mend or remove those lines first");
  return {
    current: parsed.current.lines.map(({ text }) => text),
    archive: parsed.archive.lines.map(({ text }) => text),
  };
}
