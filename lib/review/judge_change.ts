import { isFact } from "./build_tree.ts";
import { boundTo, nameOfFile } from "./content_tree.ts";
import { type BlockChange, nameOfLoss } from "./delta.ts";
import type { Ledger } from "./ledger.ts";
import type { FilePair } from "./matching.ts";
import type { Standing } from "./standing.ts";

/** Approving a file as it now is approves what was taken out of it, its mode, and where each block stands. */
export function judgeChange(change: BlockChange, ledger: Ledger): Standing {
  const { file, block, fingerprint, pair, isPlaced } = change;
  const judgeOwnName = (firstNames: string[] = []): Standing =>
    ledger.judgeNamed([fingerprint, ...pair.after ? [nameOfFile(pair.after)] : []], file.path, firstNames);
  if (change.change === "removed") {
    return judgeOwnName(ledger.hasFirstVersion ? [nameOfLoss(file, block), ...firstNamesOfEdited(pair)] : []);
  }
  if (isFact(block) || block.kind === "file") return judgeOwnName();
  const firstCounts = ledger.hasFirstVersion &&
    (isSeenInFirstVersion(change, ledger) || hasFirstVerdictAsEdited(pair, ledger));
  const content = ledger.judgeBlock(file, block, firstCounts);
  if (!isPlaced || content.status === "rejected") return content;
  const inPlace = judgeOwnName();
  return inPlace.status === "unreviewed" && content.status === "approved"
    ? { ...inPlace, reason: "its text is approved, but not in this place" }
    : inPlace;
}

/** Whether the verdicts of version 1 on the block's parts can be about this change, and not only about texts that it reuses. */
function isSeenInFirstVersion({ inFirstVersion }: BlockChange, ledger: Ledger): boolean {
  const { isNew = true, removals = [] } = inFirstVersion?.() ?? {};
  return isNew &&
    removals.every(({ file, block }) =>
      ledger.judgeNamed([], file.path, [nameOfLoss(file, block)]).status === "approved"
    );
}

/** What version 1 calls the file as it now is, unless it calls the file of the base the same. */
function firstNamesOfEdited({ before, after }: FilePair): string[] {
  const hash = after?.inFirstVersion().root.hash;
  return hash === undefined || hash === before?.inFirstVersion().root.hash ? [] : [boundTo(after!.path, hash)];
}

function hasFirstVerdictAsEdited(pair: FilePair, ledger: Ledger): boolean {
  return ledger.judgeNamed([], pair.after!.path, firstNamesOfEdited(pair)).status !== "unreviewed";
}
