import { type Annotation, fullMessage } from "./annotation.ts";
import { escapeControls, joinLines } from "./style.ts";

const LABELS = { error: "error", warn: "warning", info: "note" };

/** One line a finding, in the form that editors and problem matchers read. */
export function concise(annotations: readonly Annotation[]): string {
  return joinLines(annotations.map((annotation) => {
    const { path, line, column, severity, rule, fix } = annotation;
    const place = path === undefined ? "" : `${path}:${line}:${column}: `;
    return escapeControls(
      `${place}${LABELS[severity]}[${rule}] ${fullMessage(annotation, " ")}${fix?.safe ? " [fixable]" : ""}`,
    );
  }));
}
