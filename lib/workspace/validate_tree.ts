import { count } from "../base/words.ts";
import { HEALTH_CHECKS } from "../schema/health.ts";
import { checkRecord } from "../validate/check_record.ts";
import { FILE_START, type Finding, type RecordFile } from "../validate/finding.ts";
import { type Diagnostic, type FileResult, locate, type Notice, type ValidationReport } from "../validate/report.ts";
import type { Selection, Target, Tree } from "./tree.ts";
import { dirname } from "../base/paths.ts";

export interface ValidationHooks {
  /** Adds to the diagnostics of a record that has some, while its text is at hand. */
  annotate?(record: RecordFile, diagnostics: Diagnostic[]): Promise<void> | void;
  progress?(done: number, total: number): void;
}

/** Checks the selected files one at a time, and keeps only their findings. */
export async function validateTree(
  tree: Tree,
  selection: Selection,
  hooks: ValidationHooks = {},
): Promise<ValidationReport> {
  const results: FileResult[] = [];
  for (const target of selection.targets) {
    hooks.progress?.(results.length, selection.targets.length);
    const { path } = target;
    if (isSkipped(target)) {
      results.push({ path, diagnostics: locate("", [skippedFinding(target)]) });
      continue;
    }
    const record = tree.read(target);
    const findings = checkRecord(record);
    const diagnostics = findings.length === 0 ? [] : locate(record.document.text, findings);
    if (findings.length > 0) await hooks.annotate?.(record, diagnostics);
    results.push({ path, diagnostics });
  }
  return { results, health: healthOf(selection), notices: noticesOf(tree, selection) };
}

export function isSkipped(target: Target): boolean {
  return target.exclusion !== undefined && target.obstacle === undefined;
}

function skippedFinding({ exclusion }: Target): Finding {
  const message = `Not checked: ${exclusion}`;
  return { rule: "skipped", keyPath: ["_document"], severity: "warn", message, source: "scope", ...FILE_START };
}

export function healthOf({ stems }: Selection): ValidationReport["health"] {
  return [...stems].flatMap(({ text, issues }) =>
    locate(
      text,
      issues.toSorted((a, b) => a.start - b.start).map((issue) => ({
        ...issue,
        severity: HEALTH_CHECKS[issue.check].severity,
      })),
    )
  );
}

export function noticesOf(tree: Tree, { targets, failures, isPartial }: Selection): Notice[] {
  const notices = failures.map(({ path, cause }): Notice => (
    { severity: "error", code: "scan_failed", message: `Cannot list the folder ${path}: ${cause}` }
  ));
  let [checked, ungoverned, blocked] = [0, 0, 0];
  for (const target of targets) {
    if (isSkipped(target)) continue;
    const { schema } = tree.folders.at(dirname(target.path));
    checked++;
    if (schema === undefined) ungoverned++;
    else if (!schema.usable) blocked++;
  }
  if (blocked > 0) {
    const message = `A .stem cannot be used, so only the syntax of ${count(blocked, "file")} was checked`;
    notices.push({ severity: "error", code: "schema_resolution_failed", message });
  }
  if (ungoverned > 0) {
    const which = ungoverned === checked ? "No .stem was found" : `No .stem governs ${count(ungoverned, "file")}`;
    const message = `${which}, so only syntax was checked (valid YAML, duplicate keys, encoding)`;
    notices.push({ severity: "info", code: "no_schema", message });
  }
  if (targets.length === 0 && !isPartial) {
    notices.push({ severity: "warn", code: "no_records", message: "No Markdown files were found" });
  }
  return notices;
}
