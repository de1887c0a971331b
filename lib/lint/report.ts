import type { Edit } from "../base/edits.ts";
import { lineEnd, LineIndex, type Position, type Span } from "../base/lines.ts";
import { ownCopy } from "../base/words.ts";
import type { StemFinding } from "../schema/health.ts";
import { type Finding, isError } from "./finding.ts";
import type { Drift } from "./rules/drift.ts";

/** A span as people count it, with enough of its line to show. The text itself is not kept. */
export interface Location extends Position {
  endLine: number;
  endColumn: number;
  excerpt: Span & { text: string };
}

/** A finding that is ready to be shown. */
export interface LocatedFinding extends Finding, Location {
  /** What `darn fix` would do about it. */
  fix?: { description: string; safe: boolean; edit?: Edit & Location };
}

/** How a finding is shown beside those of a `.stem`, where the mildest level is a note. */
export function levelOf({ severity }: Finding): "error" | "warn" | "info" {
  return severity === "suggestion" ? "info" : severity;
}

export interface FileResult {
  path: string;
  findings: LocatedFinding[];
}

export interface Notice {
  severity: "error" | "warn" | "info";
  code: "scan_failed" | "schema_resolution_failed" | "no_records" | "no_schema" | "git_unavailable" | "syntax_silenced";
  message: string;
}

export interface ValidationReport {
  results: FileResult[];
  /** The folders that structural rules govern. */
  structural: FileResult[];
  drift: (Drift & Location & { path: string })[];
  /** How many findings the baseline has taken out. */
  baselined: number;
  /** How many findings comments have taken out. */
  silenced: number;
  health: (StemFinding & Location & { severity: "error" | "warn" | "info" })[];
  notices: Notice[];
  /** How many Cursor rules and files in dot-folders got the syntax checks alone, though a schema governs the folder above. */
  syntaxOnly: number;
  /** Whether a Cursor rule is among them. */
  hasUngovernedRules: boolean;
  links: {
    /** Counted only on request, since telling a link from code takes a parse of each body. */
    checked: number | undefined;
    unchecked: (Position & { path: string; link: string; reason: string })[];
  };
  /** The files that were taken for templates, and so held to no schema. */
  templates: string[];
  /** The Markdown files that were not checked, and the folders whose files were not even counted. */
  passedOver: { path: string; isFolder: boolean; reason: string }[];
}

const EXCERPT_WIDTH = 100;
const QUOTING = ["message", "value", "suggestion", "help"] as const;

export function locate<T extends Span>(text: string, spans: readonly T[]): (T & Location)[] {
  const lines = new LineIndex(text);
  return spans.map((span) => {
    const start = Math.max(span.start, lines.startOf(1));
    const { line, column } = lines.positionOf(start);
    const from = Math.max(
      lines.startOf(line),
      start - EXCERPT_WIDTH / 2 - Math.max(0, lines.startOf(line) + EXCERPT_WIDTH - start),
    );
    const window = text.slice(from, Math.max(from + EXCERPT_WIDTH, start + EXCERPT_WIDTH / 2) + 1);
    const shown = window.slice(0, lineEnd(window, 0));
    const end = lines.positionOf(Math.max(start, span.end));
    const lead = from > lines.startOf(line) ? "..." : "";
    const isCut = shown.length === window.length && from + window.length < text.length;
    const excerpt = {
      text: ownCopy(lead + shown + (isCut ? "..." : "")).toWellFormed(),
      start: lead.length + start - from,
      end: lead.length + Math.min(Math.max(start, span.end) - from, shown.length),
    };
    return { ...span, line, column, endLine: end.line, endColumn: end.column, excerpt };
  });
}

/** Makes findings let go of their file's text, which what they quote is a slice of. */
export function detachFindings(findings: readonly LocatedFinding[]): void {
  for (const finding of findings) {
    for (const key of QUOTING) if (finding[key] !== undefined) finding[key] = ownCopy(finding[key]);
    finding.keyPath = finding.keyPath.map((segment) => typeof segment === "string" ? ownCopy(segment) : segment);
  }
}

/** 2 if a schema is unusable, 1 if anything is wrong, else 0. `strict` counts warnings too. */
export function exitStatusOf(report: ValidationReport, strict: boolean): number {
  if (report.notices.some((notice) => notice.code === "schema_resolution_failed")) return 2;
  const fails = (item: { severity: string }): boolean => isError(item) || (strict && item.severity === "warn");
  const hasFailure = ({ findings }: FileResult): boolean =>
    findings.some((finding) => finding.rule === "skipped" ? isError(finding) : fails(finding));
  // Having no schema is said, and is nothing to fail for.
  const others = [...report.health.filter(({ check }) => check !== "stem-files-exist"), ...report.notices];
  return report.results.some(hasFailure) || report.structural.some(hasFailure) || others.some(fails) ? 1 : 0;
}
