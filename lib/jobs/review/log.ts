import { verifySignatures } from "../../apply/verify_signatures.ts";
import { giveUpWriting } from "../../apply/wall.ts";
import { UsageError } from "../../base/errors.ts";
import { isWithin, join } from "../../base/paths.ts";
import { quoted } from "../../base/words.ts";
import { openReviews, type Reviews } from "../../ledger/reviews.ts";
import { LEDGER_NAMES, ownFile, readOwnFile } from "../../ledger/store.ts";
import type { Tree } from "../../project/tree.ts";
import { ledgerFaults } from "../../review/fault.ts";
import { History, type State } from "../../review/history.ts";
import { InForce } from "../../review/in_force.ts";
import { checkUnique } from "../../review/prefix_index.ts";
import { compareRecords, parseLedger, type ReviewRecord } from "../../review/record.ts";
import { findByPrefix } from "./find_by_prefix.ts";
import { judgedFiles } from "./judged_files.ts";
import type { LookOptions, Obstacles } from "./look.ts";
import { blocksAt, FINGERPRINT, placeOf } from "./targets.ts";

export interface LogEntry {
  record: ReviewRecord;
  /** Where the verdict was given, as it is shown. Empty if the record does not say. */
  path: string;
  signature: "verified" | "unverified" | "unsigned";
  state: State | "archived";
  isArchived: boolean;
}

export interface LogOutcome extends Pick<Obstacles, "faults"> {
  /** From the earliest. */
  entries: LogEntry[];
}

/** The verdicts that bear on a target, from the ledger and its archive. */
export async function logOf(tree: Tree, typed: string, { spell }: Pick<LookOptions, "spell">): Promise<LogOutcome> {
  // Only the signatures of the records that are found need checking, which takes a temporary folder.
  const reviews = await openReviews(tree, placeOf(tree, typed)?.typed, { keepsWriting: true });
  const { files: { root }, lines, ledger, policy } = reviews;
  const archivePath = ownFile(root, LEDGER_NAMES.archive);
  const archive = parseLedger(readOwnFile(tree.source, archivePath) ?? "");
  const records = [...new Map([...archive.lines, ...lines].map(({ text, record }) => [text, record])).values()];
  const current = new Set(lines.map(({ record }) => record));
  const history = new History(records, new InForce([...current], ledger, reviews.trusted));
  gather(history, reviews, records, typed);
  const found = [...history.states.keys()].sort(compareRecords);
  const trusted = await verifySignatures(found, policy);
  giveUpWriting();
  const entries = found.map((record): LogEntry => {
    const [state, isArchived] = [history.states.get(record)!, !current.has(record)];
    return {
      record,
      path: record.path && spell(join(root, record.path)),
      signature: record.signature === undefined ? "unsigned" : trusted.has(record) ? "verified" : "unverified",
      // A comment is archived for its age alone.
      state: isArchived && record.verdict === "comment" && state !== "outdated" ? "archived" : state,
      isArchived,
    };
  });
  return { entries, faults: [...reviews.faults(), ...ledgerFaults(archivePath, archive.bad)] };
}

function gather(history: History, reviews: Reviews, records: readonly ReviewRecord[], typed: string): void {
  const { files, files: { tree, root } } = reviews;
  const place = placeOf(tree, typed);
  if (place?.line !== undefined) {
    for (const chosen of blocksAt(files.read(reviews.place), place.line, place.typed)) history.addNode(chosen);
    return;
  }
  // The file may be gone, and its records still there.
  const path = tree.resolve(typed);
  const givenHere = records.filter((record) => isWithin(path, join(root, record.path)));
  for (const record of givenHere) history.addRecord(record);
  if (place !== undefined) { for (const file of judgedFiles(reviews)) history.addNode({ file, node: file.root }); }
  if (place !== undefined || givenHere.length > 0) return;
  if (!FINGERPRINT.test(typed)) throw new UsageError(`${quoted(typed)} is no file, folder, file:line or fingerprint`);
  const prefix = typed.toLowerCase();
  const nodes = findByPrefix(files, root, [prefix], []);
  const names = history.names.filter((name) => name.startsWith(prefix));
  checkUnique(typed, [...nodes.map(({ name }) => name), ...names], "Neither a file nor a record has it");
  for (const chosen of nodes) history.addNode(chosen);
  for (const name of names) history.addName(name);
}
