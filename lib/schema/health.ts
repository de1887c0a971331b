import type { Span } from "../base/lines.ts";

/** The checks of a `.stem` itself, with the severity of each. */
export const HEALTH_CHECKS = {
  "yaml-valid": "error",
  "schema-valid": "error",
  "field-declaration": "error",
  "rule-declaration": "error",
  "unknown-key": "warn",
} as const;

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
