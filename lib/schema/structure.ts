import type { Declarations, Origin } from "./declarations.ts";
import { type DeclaredSeverity, SEVERITIES } from "./field.ts";

/** A `.stem`'s `structural.subdirs`. A bound of 0 is off, as in rootline. */
export interface Structure {
  origin: Origin;
  requireIndex: string | undefined;
  minChildren: number;
  maxChildren: number;
  severity: DeclaredSeverity;
}

export function readStructure(structural: Declarations | undefined): Structure | undefined {
  structural?.reportUnknownKeys(["subdirs"]);
  const declared = structural?.child("subdirs");
  if (declared === undefined || declared.pairs.size === 0) return undefined;
  declared.reportUnknownKeys(["require_index", "min_children", "max_children", "severity"]);
  const index = declared.node("require_index");
  if (index !== undefined && index.type !== "string") {
    declared.report("require_index", "require_index must be a file name, such as README.md");
  }
  return {
    origin: declared.origin,
    requireIndex: index?.type === "string" ? index.text || undefined : undefined,
    minChildren: declared.count("min_children") ?? 0,
    maxChildren: declared.count("max_children") ?? 0,
    severity: declared.choice("severity", SEVERITIES) ?? "error",
  };
}
