import { basename, dirname, relative } from "../base/paths.ts";
import { type Field, type SequenceFormat, SEVERITIES } from "./field.ts";
import { deepestMatch, type Glob, matchesAnyComponent } from "./glob.ts";
import { makesUnusable } from "./health.ts";
import type { Rule } from "./rule.ts";
import type { Stem } from "./stem.ts";

/** What the `.stem` files above a folder say, taken together. */
export interface Schema {
  /** Outermost first. */
  stems: Stem[];
  /** The outermost stem's folder. Globs see paths from here, so a result does not depend on where darn is run. */
  base: string;
  /** False if one of the stems cannot be relied on. */
  usable: boolean;
  scope: Glob[] | undefined;
  fields: Map<string, Field>;
  rules: Rule[];
}

/** The schema of `stem`'s folder, given that of the folder above. */
export function extendSchema(above: Schema | undefined, stem: Stem): Schema {
  const parent = stem.isRoot ? undefined : above;
  const fields = new Map(parent?.fields);
  for (const [name, field] of stem.fields) fields.set(name, redeclare(fields.get(name), field));
  return {
    stems: [...parent?.stems ?? [], stem],
    base: parent?.base ?? stem.folder,
    usable: (parent?.usable ?? true) && !stem.issues.some(makesUnusable),
    scope: stem.scope ?? parent?.scope,
    fields,
    rules: [...parent?.rules ?? [], ...stem.rules],
  };
}

function redeclare(inherited: Field | undefined, field: Field): Field {
  if (inherited === undefined) return field;
  const isLaxer = SEVERITIES.indexOf(field.severity) < SEVERITIES.indexOf(inherited.severity);
  return { ...field, severity: isLaxer ? inherited.severity : field.severity };
}

export function isInScope({ scope, base }: Schema, path: string): boolean {
  if (scope === undefined || scope.length === 0) return true;
  return scope.some((glob) => glob.matches(glob.pattern.includes("/") ? relative(base, path) : basename(path)));
}

/** The field as it holds for one record: undefined where it does not apply, and `required` true or false. */
export function fieldAt(schema: Schema, field: Field, path: string): Field | undefined {
  if (field.match === undefined && field.excludes === undefined && typeof field.required === "boolean") return field;
  const local = relative(schema.base, path);
  let sequence: SequenceFormat | undefined;
  let depth = -1;
  for (const pattern of field.match ?? []) {
    const found = deepestMatch(pattern.glob, local);
    if (found > depth) [depth, sequence] = [found, pattern.sequence];
  }
  if (field.match !== undefined && depth < 0) return undefined;
  const fromOwnStem = relative(dirname(field.origin.path), path);
  const isExcluded = field.excludes?.some((glob) => glob.matches(local) || glob.matches(fromOwnStem));
  const required = typeof field.required === "boolean" ? field.required : matchesAnyComponent(field.required, local);
  return { ...field, sequence: sequence ?? field.sequence, required: required && !isExcluded };
}
