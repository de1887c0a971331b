import { count } from "../../base/words.ts";
import type { Summary } from "../../jobs/review/look.ts";
import type { ReviewedBlock } from "../../review/reviewed_block.ts";
import type { ShownPlace } from "../../review/shown_change.ts";
import { escapeControls, type Paint } from "../style.ts";

/** Long enough to be unique among millions of blocks. */
export const SHORT_FINGERPRINT = 12;

export function blockLines(block: ReviewedBlock, paint: Paint): string[] {
  const { path, line, fingerprint, status, reason, change, kind, label, from, comments = [] } = block;
  const colour = status === "rejected" ? paint.red : status === "approved" ? paint.green : paint.yellow;
  const why = reason === undefined ? "" : ` (${escapeControls(reason)})`;
  const what = `${change === undefined ? "" : `${change} `}${kind}: ${escapeControls(label)}${why}`;
  const place = paint.bold(`${escapeControls(path)}:${line}`);
  const lines = [`${place} ${paint.dim(fingerprint.slice(0, SHORT_FINGERPRINT))} ${colour(status)} ${what}`];
  if (from) lines.push(escapeControls(`  ${change === "moved" ? "moved" : "copied"} from ${originOf(block, from)}`));
  for (const { reviewer, note } of comments) lines.push(escapeControls(`  ${reviewer}: ${note}`));
  return lines;
}

/** Where a block that was moved or copied came from. */
export function originOf({ kind }: ReviewedBlock, { path, line, section }: ShownPlace): string {
  return [kind === "file" ? path : `${path}:${line}`, ...section].join(" > ");
}

export function summaryLine({ open, total }: Summary, what: "block" | "change"): string {
  if (total === 0) return `There is no ${what} to approve.`;
  return open === 0
    ? `All ${count(total, what)} ${total === 1 ? "is" : "are"} approved.`
    : `${open} of ${count(total, what)} ${open === 1 ? "is" : "are"} not approved.`;
}
