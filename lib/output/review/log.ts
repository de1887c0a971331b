import { count } from "../../base/words.ts";
import type { LogEntry, LogOutcome } from "../../jobs/review/log.ts";
import { escapeControls, type Paint } from "../style.ts";
import { SHORT_FINGERPRINT } from "./blocks.ts";

const STATE_WORDS: Record<LogEntry["state"], string> = {
  stands: "stands",
  overruled: "overruled by someone else",
  superseded: "superseded by the same reviewer",
  outdated: "its text is no longer here",
  archived: "no longer open",
};

export function logJson({ entries, faults }: LogOutcome, target: string): object {
  return { version: 1, kind: "darn/review-log", target, entries: entries.map(entryJson), errors: faults };
}

function entryJson({ record, path, fingerprint, signature, state, isArchived }: LogEntry): object {
  const { time, reviewer, verdict, note = null, target_kind, label, hash_version = 1 } = record;
  return {
    time,
    reviewer,
    verdict,
    note,
    on: { kind: target_kind, path, label, fingerprint },
    signature,
    stands: state === "stands",
    state,
    archived: isArchived,
    hash_version,
  };
}

export function logLines({ entries }: LogOutcome, paint: Paint): string[] {
  const standing = entries.filter(({ state }) => state === "stands").length;
  return [
    ...entries.flatMap((entry) => entryLines(entry, paint)),
    entries.length === 0
      ? "No verdict has been given on it."
      : `${count(entries.length, "verdict")}, of which ${standing} ${standing === 1 ? "stands" : "stand"}.`,
  ];
}

function entryLines({ record, path, fingerprint, signature, state, isArchived }: LogEntry, paint: Paint): string[] {
  const { time, reviewer, verdict, note, target_kind: kind, label } = record;
  const colour = { approved: paint.green, rejected: paint.red, comment: paint.yellow }[verdict];
  const facts = [signature, STATE_WORDS[state], ...isArchived ? ["archived"] : []].join(", ");
  const what = kind === "file" ? `file ${path}` : `${kind}${path && ` in ${path}`}${label && `: ${label}`}`;
  return [
    `${paint.bold(time)} ${colour(verdict)} by ${escapeControls(reviewer)} (${facts})`,
    `  ${paint.dim(fingerprint.slice(0, SHORT_FINGERPRINT))} ${escapeControls(what)}`,
    ...note ? [escapeControls(`  note: ${note}`)] : [],
  ];
}
