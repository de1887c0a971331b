import { type Annotation, fullMessage } from "./annotation.ts";
import { fingerprintsOf } from "./fingerprints.ts";

const SEVERITIES = { error: "major", warn: "minor", info: "info" };

/** GitLab's code quality report. It has no place for a notice, so only one that fails the run is filed, under `.`. */
export function gitlab(all: readonly Annotation[]): string {
  const annotations = all.filter(({ path, severity }) => path !== undefined || severity === "error");
  const fingerprints = fingerprintsOf(annotations);
  const issues = annotations.map((annotation, index) => ({
    description: fullMessage(annotation, " "),
    check_name: annotation.rule,
    fingerprint: fingerprints[index],
    severity: SEVERITIES[annotation.severity],
    location: { path: annotation.path ?? ".", lines: { begin: annotation.line, end: annotation.endLine } },
  }));
  return `${JSON.stringify(issues)}\n`;
}
