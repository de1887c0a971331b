import { basename, dirname, join, relative } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { type Field, type SequenceFormat, SEVERITIES } from "./field.ts";
import type { Formula } from "./formula.ts";
import { deepestMatch, type Glob, isBelowFolder, matchesAnyComponent } from "./glob.ts";
import { makesUnusable } from "./health.ts";
import type { JsonSchema } from "./json_schema.ts";
import { mergeLinkSettings } from "./link_settings.ts";
import type { Declared, Stem } from "./stem.ts";

/** What the `.stem` files above a folder say, taken together. Formulas are in name order, which they run in. */
export interface Schema extends Declared {
  /** Outermost first. */
  stems: Stem[];
  /** The outermost stem's folder. Globs see paths from here, so a result does not depend on where darn is run. */
  base: string;
  /** False if one of the stems cannot be relied on. */
  readonly usable: boolean;
  jsonSchemas: JsonSchema[];
}

/** The schema of `stem`'s folder, given that of the folder above. */
export function extendSchema(above: Schema | undefined, stem: Stem): Schema {
  const parent = stem.isRoot ? undefined : above;
  const fields = new Map(parent?.fields);
  for (const [name, field] of stem.fields) fields.set(name, redeclare(fields.get(name), field));
  const stems = [...parent?.stems ?? [], stem];
  const formulas = (kind: "derive" | "aggregate"): Map<string, Formula> =>
    new Map([...parent?.[kind] ?? [], ...stem[kind]].sort(([a], [b]) => compareText(a, b)));
  const schema: Omit<Schema, "usable"> = {
    stems,
    base: parent?.base ?? stem.folder,
    site: stem.site ?? parent?.site,
    scope: stem.scope ?? parent?.scope,
    fields,
    rules: [...parent?.rules ?? [], ...stem.rules],
    derive: formulas("derive"),
    aggregate: formulas("aggregate"),
    links: mergeLinkSettings(parent?.links, stem.links),
    structure: stem.structure ?? parent?.structure,
    unknownFields: stem.unknownFields ?? parent?.unknownFields,
    keyOrder: stem.keyOrder ?? parent?.keyOrder,
    levels: new Map([...parent?.levels ?? [], ...stem.levels]),
    maxRounds: stem.maxRounds ?? parent?.maxRounds,
    jsonSchemas: stems.flatMap(({ jsonSchema }) => jsonSchema ?? []),
  };
  return Object.defineProperty(schema, "usable", USABLE) as Schema;
}

/**
 * A JSON Schema is compiled later, and may turn out to be unusable then. All schemas share this getter, since with one
 * each they would differ in shape, and V8 would look up each of their properties slowly.
 */
const USABLE: PropertyDescriptor = {
  enumerable: true,
  get(this: Schema): boolean {
    return this.stems.every(isUsable);
  },
};

function isUsable({ findings }: Stem): boolean {
  return findings.length === 0 || !findings.some(makesUnusable);
}

function redeclare(inherited: Field | undefined, field: Field): Field {
  if (inherited === undefined) return field;
  const isLaxer = SEVERITIES.indexOf(field.severity) < SEVERITIES.indexOf(inherited.severity);
  return {
    ...keepingDescriptions(inherited, field),
    severity: isLaxer ? inherited.severity : field.severity,
    source: field.source ?? inherited.source,
  };
}

/** A child that narrows a key does not change what the key is for. */
function keepingDescriptions(inherited: Field | undefined, field: Field): Field {
  if (inherited === undefined) return field;
  const { description = inherited.description, items, fields } = field;
  return {
    ...field,
    description,
    items: items && keepingDescriptions(inherited.items, items),
    fields: fields &&
      new Map(Array.from(fields, ([name, inner]) => [name, keepingDescriptions(inherited.fields?.get(name), inner)])),
  };
}

export function isInScope(schema: Pick<Schema, "scope">, path: string): boolean {
  return scopeIn(schema, dirname(path))(basename(path));
}

/** Tells by its name whether a file of the folder is in scope. */
export function scopeIn({ scope }: Pick<Schema, "scope">, folder: string): (name: string) => boolean {
  if (scope === undefined) return () => true;
  const local = relative(dirname(scope.origin.path), folder);
  const prefix = local === "" ? "" : join(local, "");
  const isMatched = scope.match.length === 0 ? () => true : anyMatcher(scope.match, prefix);
  const isLeftOut = anyMatcher(scope.exclude, prefix);
  return (name) => isMatched(name) && !isLeftOut(name);
}

/** Whether `scope.exclude` names the file, whatever `scope.match` says. */
export function isExcluded({ scope }: Pick<Schema, "scope">, path: string): boolean {
  return scope !== undefined && !isInScope({ scope: { ...scope, match: [] } }, path);
}

/** `prefix` is what stands before a name in its path from the `.stem`. */
function anyMatcher(globs: readonly Glob[], prefix: string): (name: string) => boolean {
  if (globs.some((glob) => isBelowFolder(glob, prefix))) return () => true;
  return (name) => globs.some((glob) => glob.matches(glob.pattern.includes("/") ? prefix + name : name));
}

/** Only an index file aggregates. */
export function indexNameOf(schema: Schema | undefined): string {
  return schema?.structure?.requireIndex ?? "README.md";
}

export function isIndex({ path, schema }: { path: string; schema: Schema | undefined }): boolean {
  const name = indexNameOf(schema);
  return path.endsWith(name) && basename(path) === name;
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
  const isExcluded = field.excludes?.some((glob) =>
    [local, fromOwnStem].some((from) => glob.matches(from) || isBelowFolder(glob, from))
  );
  const required = typeof field.required === "boolean" ? field.required : matchesAnyComponent(field.required, local);
  return { ...field, sequence: sequence ?? field.sequence, required: required && !isExcluded };
}
