import { isObject, isOneOf } from "../base/collections.ts";
import { compareText } from "../base/words.ts";
import { HASH_VERSION, type HashVersion } from "./content_tree.ts";

const VERSION = 1;
const KIND = "darn/review";

export const VERDICTS = ["approved", "rejected", "comment"] as const;
const SIGNATURE_FORMATS = ["openpgp", "ssh"] as const;

/** One line of the ledger. */
export interface ReviewRecord {
  /** ISO 8601, in UTC with milliseconds, so that times sort as text. */
  time: string;
  reviewer: string;
  verdict: (typeof VERDICTS)[number];
  /** The fingerprint of the node or proposal. */
  target: string;
  target_kind: string;
  path: string;
  label: string;
  /** The blocks below the target. The verdict stays with them when the target changes. */
  covers?: string[];
  /** For a line, its block. */
  block?: string;
  /** The hash of a file that is wholly approved with this record; what is bound to `path` follows it through a rename. */
  file?: string;
  note?: string;
  /** Of the names in this record. Without it, they are of version 1. */
  hash_version?: HashVersion;
  /** Under `moves: review`, the names of the places that the blocks had. */
  places?: string[];
  /** What cut the file into blocks, for a source file. */
  grammar?: string;
  signature?: { format: (typeof SIGNATURE_FORMATS)[number]; value: string };
}

export interface LedgerLine {
  record: ReviewRecord;
  /** As it is stored. Lines are moved and merged as text, so keys that a later version adds survive. */
  text: string;
  number: number;
}

export interface BadLine {
  text: string;
  number: number;
  reason: string;
}

/** A new key goes last, and is absent from older records, whose signatures then still hold. */
const SIGNED_KEYS = [
  ...["time", "reviewer", "verdict", "target", "target_kind", "path", "label", "covers", "block", "file", "note"],
  ...["hash_version", "places", "grammar"],
] as (keyof ReviewRecord)[];

/** What a signature is made over: all that bears on the record's meaning, in a fixed order. */
export function signedText(record: ReviewRecord): string {
  const signed = SIGNED_KEYS.map((key) => [key, record[key]]);
  return JSON.stringify({ version: VERSION, kind: KIND, ...Object.fromEntries(signed) });
}

export function formatRecord(record: ReviewRecord): string {
  return JSON.stringify({ ...JSON.parse(signedText(record)), signature: record.signature });
}

/** A total order that does not depend on the order of lines. Of two verdicts at one instant, the rejection wins. */
export function compareRecords(a: ReviewRecord, b: ReviewRecord): number {
  return compareText(a.time, b.time) || Number(a.verdict === "rejected") - Number(b.verdict === "rejected") ||
    (a === b ? 0 : compareText(tieBreakerOf(a), tieBreakerOf(b)));
}

/** One run's records all have one time, and each is compared once for every block that it covers. */
const tieBreakers = new WeakMap<ReviewRecord, string>();

function tieBreakerOf(record: ReviewRecord): string {
  if (!tieBreakers.has(record)) tieBreakers.set(record, formatRecord(record));
  return tieBreakers.get(record)!;
}

export function parseLedger(text: string): { lines: LedgerLine[]; bad: BadLine[] } {
  const lines: LedgerLine[] = [];
  const bad: BadLine[] = [];
  text.replace(/^\uFEFF/, "").split(/\r?\n/).forEach((text, index) => {
    const record = text.trim() === "" ? undefined : parseRecord(text);
    if (typeof record === "string") bad.push({ text, number: index + 1, reason: record });
    else if (record !== undefined) lines.push({ record, text, number: index + 1 });
  });
  return { lines, bad };
}

const isText = (value: unknown): boolean => typeof value === "string";
const isHash = (value: unknown): boolean => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
const isHashList = (value: unknown): boolean => Array.isArray(value) && value.every(isHash);
const optional = (test: (value: unknown) => boolean) => (value: unknown): boolean => value === undefined || test(value);

const CHECKS: Record<keyof ReviewRecord, (value: unknown) => boolean> = {
  time: (value) =>
    typeof value === "string" && /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(value) &&
    !Number.isNaN(Date.parse(value)),
  reviewer: (value) => isText(value) && value !== "",
  verdict: (value) => isOneOf(VERDICTS, value),
  target: isHash,
  target_kind: isText,
  path: isText,
  label: isText,
  covers: optional(isHashList),
  block: optional(isHash),
  file: optional(isHash),
  note: optional(isText),
  hash_version: optional((value) => value === 1 || value === 2),
  places: optional(isHashList),
  grammar: optional(isText),
  signature: optional((value) => isObject(value) && isOneOf(SIGNATURE_FORMATS, value.format) && isText(value.value)),
};

function parseRecord(text: string): ReviewRecord | string {
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    return "it is not JSON";
  }
  if (!isObject(record) || record.kind !== KIND) return "it is not a review record";
  if (record.version !== VERSION) return `it has format version ${JSON.stringify(record.version)}; upgrade darn`;
  if (typeof record.hash_version === "number" && record.hash_version > HASH_VERSION) {
    return `it has hash version ${record.hash_version}; upgrade darn`;
  }
  const wrong = Object.entries(CHECKS).find(([key, test]) => !test(record[key]));
  return wrong === undefined ? record as unknown as ReviewRecord : `its "${wrong[0]}" is missing or malformed`;
}

/** Keeps an SSH signature over a review from being taken for one over anything else. */
export const SSH_NAMESPACE = "darn-review";
