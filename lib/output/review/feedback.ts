import { count, listed } from "../../base/words.ts";
import type { Feedback, FeedbackOutcome } from "../../jobs/review/feedback.ts";
import { type ContentNode, isBlock, textOf } from "../../review/content_tree.ts";
import { shownPlace, type ShownSide } from "../../review/shown_change.ts";
import { escapeControls } from "../style.ts";

/** Of a file or section. A block is always quoted whole. */
const MOST_LINES = 40;

const textAt = ({ file, block }: ShownSide): string => textOf(file, block).replaceAll("\r\n", "\n").replace(/\n$/, "");
const fingerprintOf = ({ change, side }: Feedback): string => (change ?? side.block).fingerprint;

function summaryOf(feedback: readonly Feedback[]): Record<"rejections" | "comments", number> {
  const comments = feedback.filter(({ record }) => record.verdict === "comment").length;
  return { rejections: feedback.length - comments, comments };
}

export function feedbackJson({ feedback, faults, warnings }: FeedbackOutcome): object {
  const [items, summary] = [feedback.map(itemJson), summaryOf(feedback)];
  return { version: 1, kind: "darn/review-feedback", items, summary, errors: faults, warnings };
}

function itemJson(item: Feedback): object {
  const { record: { verdict, note, reviewer, time }, side, change, remaining, others } = item;
  return {
    verdict,
    note: note ?? null,
    reviewer,
    time,
    ...shownPlace(side),
    kind: side.block.kind,
    label: side.block.label,
    fingerprint: fingerprintOf(item),
    change: change?.change,
    text: textAt(side),
    remaining: remaining?.map(({ line, endLine }) => ({ line, end_line: endLine })),
    also_at: others.map(shownPlace),
  };
}

export function feedbackMarkdown({ feedback }: FeedbackOutcome): string[] {
  const { rejections, comments } = summaryOf(feedback);
  const summary = feedback.length === 0
    ? "No rejection or comment is open."
    : `Open: ${count(rejections, "rejection")} and ${count(comments, "comment")}.`;
  return ["# Review feedback", "", summary, ...feedback.flatMap(itemLines)];
}

function itemLines(item: Feedback): string[] {
  const { record: { verdict, note, reviewer, time }, side, change, remaining, others } = item;
  const { block, section } = side;
  const of = change?.change === "removed" ? "the removal of " : change?.change === "moved" ? "the move of " : "";
  const lines = textAt(side).split("\n");
  const shown = isBlock(block) ? lines : lines.slice(0, MOST_LINES);
  return [
    "",
    `## ${verdict === "comment" ? "Comment on" : "Rejected:"} ${placeOf(side)}`,
    "",
    `- By ${span(reviewer)} at ${time}`,
    `- About ${of}this ${block.kind === "empty" ? "empty file" : block.kind}${
      section.length === 0 ? "" : ` in ${span(section.join(" > "))}`
    }`,
    ...remaining ? [`- It has been edited since; still rejected: line ${listed(remaining.map(linesOf))}`] : [],
    ...others.length === 0 ? [] : [`- Also at ${listed(others.map(placeOf))}`],
    `- Fingerprint ${span(fingerprintOf(item))}`,
    ...note ? ["", "Note:", "", ...fenced(note.split(/\r?\n/))] : [],
    "",
    shown.length < lines.length ? `Text, the first ${shown.length} of ${lines.length} lines:` : "Text:",
    "",
    ...fenced(shown),
  ];
}

function linesOf({ line, endLine }: ContentNode): string {
  return line === endLine ? `${line}` : `${line}-${endLine}`;
}

function placeOf({ path, block }: ShownSide): string {
  return span(block.kind === "file" ? path : `${path}:${linesOf(block)}`);
}

/** More backticks than any run of them in the text, so that nothing in it can end the code. */
function ticksAround(text: string, fewest: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}

function span(text: string): string {
  const [ticks, pad] = [ticksAround(text, 1), text.includes("`") ? " " : ""];
  return ticks + pad + escapeControls(text) + pad + ticks;
}

function fenced(lines: readonly string[]): string[] {
  const fence = ticksAround(lines.join("\n"), 3);
  return [`${fence}text`, ...lines.map(escapeControls), fence];
}
