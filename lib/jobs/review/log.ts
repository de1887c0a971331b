import { verifySignatures } from "../../apply/verify_signatures.ts";
import { giveUpWriting } from "../../apply/wall.ts";
import { remember } from "../../base/collections.ts";
import { UsageError } from "../../base/errors.ts";
import { isWithin, join } from "../../base/paths.ts";
import { quoted } from "../../base/words.ts";
import { locate, openReviews, type Reviews } from "../../ledger/reviews.ts";
import { LEDGER_NAMES, ownFile, readOwnFile } from "../../ledger/store.ts";
import type { Tree } from "../../project/tree.ts";
import type { ContentFile } from "../../review/content_tree.ts";
import { ledgerFaults } from "../../review/fault.ts";
import { History, type State } from "../../review/history.ts";
import { InForce } from "../../review/in_force.ts";
import { checkUnique } from "../../review/prefix_index.ts";
import { compareRecords, parseLedger, type ReviewRecord } from "../../review/record.ts";
import { findByPrefix } from "./find_by_prefix.ts";
import { judgedFileAt, judgedFiles } from "./judged_files.ts";
import type { LookOptions, Obstacles } from "./look.ts";
import { blocksAt, FINGERPRINT, placeOf } from "./targets.ts";

export interface LogEntry {
  record: ReviewRecord;
  /** Where the verdict was given, as it is shown. Empty if the record does not say. */
  path: string;
  /** As other commands show it, if what it was given on is still there. */
  fingerprint: string;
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
  const place = placeOf(tree, typed)?.typed;
  // Only the signatures of the records that are found need checking, which takes a temporary folder.
  const reviews = await openReviews(tree, place, { keepsWriting: true });
  const logs = [await logIn(reviews, spell, (history, records) => gather(history, reviews, records, typed))];
  // The verdicts on a submodule's commit are in the ledger of the repository around it.
  const outerRoot = place === undefined ? reviews.files.root : locate(tree, place, true).files.root;
  if (outerRoot !== reviews.files.root) {
    const outer = await openReviews(tree, outerRoot, { keepsWriting: true, readsNoFiles: true });
    logs.push(await logIn(outer, spell, (history, records) => addGivenIn(reviews.place, history, records, outerRoot)));
  }
  giveUpWriting();
  return {
    entries: logs.flatMap(({ entries }) => entries).sort((a, b) => compareRecords(a.record, b.record)),
    faults: logs.flatMap(({ faults }) => faults),
  };
}

/** What `fill` finds in one review root. */
async function logIn(
  reviews: Reviews,
  spell: LookOptions["spell"],
  fill: (history: History, records: readonly ReviewRecord[]) => void,
): Promise<LogOutcome> {
  const { files, files: { tree, root }, lines, ledger, policy } = reviews;
  const archivePath = ownFile(root, LEDGER_NAMES.archive);
  const archive = parseLedger(readOwnFile(tree.source, archivePath) ?? "");
  const records = [...new Map([...archive.lines, ...lines].map(({ text, record }) => [text, record])).values()];
  const current = new Set(lines.map(({ record }) => record));
  const read = new Map<string, ContentFile | undefined>();
  const fileAt = (path: string): ContentFile | undefined => remember(read, path, () => judgedFileAt(files, path));
  const history = new History(records, new InForce([...current], ledger, reviews.trusted), fileAt);
  fill(history, records);
  const found = [...history.states.keys()];
  const trusted = await verifySignatures(found, policy);
  const entries = found.map((record): LogEntry => {
    const [state, isArchived] = [history.states.get(record)!, !current.has(record)];
    const path = history.pathOf(record);
    return {
      record,
      path: path && spell(join(root, path)),
      fingerprint: history.fingerprintOf(record),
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
  addGivenIn(tree.resolve(typed), history, records, root);
  if (place !== undefined) { for (const file of judgedFiles(reviews)) history.addNode({ file, node: file.root }); }
  if (place !== undefined || history.states.size > 0) return;
  if (!FINGERPRINT.test(typed)) throw new UsageError(`${quoted(typed)} is no file, folder, file:line or fingerprint`);
  const prefix = typed.toLowerCase();
  const nodes = findByPrefix(files, root, [prefix], []);
  const names = history.names.filter((name) => name.startsWith(prefix));
  checkUnique(typed, [...nodes.map(({ name }) => name), ...names], "Neither a file nor a record has it");
  for (const chosen of nodes) history.addNode(chosen);
  for (const name of names) history.addName(name);
}

function addGivenIn(place: string, history: History, records: readonly ReviewRecord[], root: string): void {
  for (const record of records) if (isWithin(place, join(root, history.pathOf(record)))) history.addRecord(record);
}
