import type { Span } from "../base/lines.ts";

/** The checks of a `.stem` itself. A test runs each example as a `.stem`. */
export const HEALTH_CHECKS = {
  "yaml-valid": {
    severity: "error",
    summary: "The .stem is not valid YAML",
    explanation: "Only the syntax of the records below it is checked, and darn exits with 2.",
    example: { bad: "version: 2\nscope: {match: *.md}\n", good: 'version: 2\nscope: {match: "*.md"}\n' },
  },
  "schema-valid": {
    severity: "error",
    summary: "The .stem has no usable version, or a part of the wrong shape",
    explanation: "Only the syntax of the records below it is checked, and darn exits with 2.",
    example: stems("schema:\n  title:", "schema:\n  title: {type: string}"),
  },
  "field-declaration": {
    severity: "error",
    summary: "A field's declaration is incomplete or wrong",
    explanation: "A field needs a known `type`, an enum its `values`, and a sequence its `prefix` and `digits`.",
    example: stems("schema:\n  draft: {type: bool}", "schema:\n  draft: {type: boolean}"),
  },
  "rule-declaration": {
    severity: "error",
    summary: "An entry of `validate` is incomplete or names no known rule",
    explanation: "The entry checks nothing until it is mended.",
    example: stems("validate:\n  - {rule: requires}", "validate:\n  - {rule: requires, then: {fields: [title]}}"),
  },
  "unknown-key": {
    severity: "warn",
    summary: "The .stem has a key that means nothing",
    explanation: "It is ignored, so a misspelt constraint would otherwise go unenforced without a word.",
    example: stems(
      "schema:\n  title: {type: string, requird: true}",
      "schema:\n  title: {type: string, required: true}",
    ),
  },
} as const;

function stems(bad: string, good: string): { bad: string; good: string } {
  return { bad: `version: 2\n${bad}\n`, good: `version: 2\n${good}\n` };
}

export type HealthCheck = keyof typeof HEALTH_CHECKS;

/** A fault in a `.stem`. The span is in that file's text. */
export interface HealthIssue extends Span {
  path: string;
  check: HealthCheck;
  field?: string;
  message: string;
  help?: string;
}

/** After one of these, nothing that the `.stem` says can be relied on. */
export function makesUnusable({ check }: HealthIssue): boolean {
  return check === "yaml-valid" || check === "schema-valid";
}
