import { count } from "../../base/words.ts";
import type { StatsOutcome } from "../../jobs/review/stats.ts";
import { STATUSES } from "../../review/standing.ts";
import { escapeControls } from "../style.ts";

export function statsJson({ all, folders, files, faults, warnings }: StatsOutcome): object {
  return { version: 1, kind: "darn/review-stats", ...all, folders, files, errors: faults, warnings };
}

export function statsLines({ all, folders, files }: StatsOutcome): string[] {
  return [...files ?? folders, { path: "in all", ...all }].map((row) => {
    const rest = STATUSES.filter((status) => status !== "approved" && row[status] > 0)
      .map((status) => `, ${row[status]} ${status}`);
    const counts = `${row.approved} of ${count(row.total, "block")} approved${rest.join("")}`;
    return `${row.coverage.toFixed(1).padStart(5)}%  ${escapeControls(row.path)}: ${counts}`;
  });
}
