import { isAbsolute } from "../../base/paths.ts";
import type { CheckOutcome } from "../../jobs/review/check.ts";
import { isChangeName } from "../../review/content_tree.ts";
import type { ReviewedBlock } from "../../review/reviewed_block.ts";
import { type CiFinding, NOWHERE } from "../ci_finding.ts";
import type { Paint } from "../style.ts";
import { blockLines, originOf, SHORT_FINGERPRINT, summaryLine } from "./blocks.ts";

export function checkJson({ passed, blocks, summary, faults, warnings }: CheckOutcome): object {
  return { version: 1, kind: "darn/review-check", passed, blocks, summary, errors: faults, warnings };
}

export function checkLines({ blocks, summary, unit }: CheckOutcome, paint: Paint): string[] {
  return [...blocks.flatMap((block) => blockLines(block, paint)), summaryLine(summary, unit)];
}

export function checkFindings(
  { blocks, faults }: CheckOutcome,
  severity: CiFinding["severity"],
  spell: (path: string) => string,
): CiFinding[] {
  const unreadable = faults.map(({ path, line, message }): CiFinding => ({
    ...NOWHERE,
    path: isAbsolute(path) ? spell(path) : path,
    line,
    endLine: line,
    rule: "review_unreadable",
    severity,
    message,
    identity: message,
  }));
  return [...unreadable, ...blocks.map((block) => blockFinding(block, severity))];
}

function blockFinding(block: ReviewedBlock, severity: CiFinding["severity"]): CiFinding {
  const { path, line, end_line, fingerprint, status, reason, change, kind, label, from } = block;
  const subject = `${change === "removed" ? "The removal of the" : change === "moved" ? "The move of the" : "The"} ${
    kind === "empty" ? label : `${kind} ${JSON.stringify(label)}`
  }${from ? ` (from ${originOf(block, from)})` : ""}`;
  const state = {
    unreviewed: `has not been reviewed${reason === undefined ? "" : `: ${reason}`}`,
    rejected: `was rejected ${reason}`,
    insufficient: `is not approved yet: ${reason}`,
    approved: "",
  }[status];
  const place = change === "removed" ? { line: 1, endLine: 1 } : { line, endLine: end_line };
  const help = [
    `\`darn review approve ${
      isChangeName(fingerprint) ? fingerprint : fingerprint.slice(0, SHORT_FINGERPRINT)
    }\` approves it`,
  ];
  return {
    path,
    ...place,
    column: 1,
    endColumn: 1,
    rule: `review_${status}`,
    severity,
    message: `${subject} ${state}`,
    help,
    identity: fingerprint,
  };
}
