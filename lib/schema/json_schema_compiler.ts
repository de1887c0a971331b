import { remember } from "../base/collections.ts";
import { compileRegex, describeGivingUp, type Pattern } from "../base/regex.ts";
import { messageOf } from "../base/words.ts";
import { type ErrorObject, makeValidator, URL_FORMAT } from "../deps/ajv.ts";
import type { StemFinding } from "./health.ts";
import { type JsonSchema, UncheckedTextError, type Validator } from "./json_schema.ts";
import { draftOf, newestDraft, respell } from "./json_schema_drafts.ts";
import {
  fileReferences,
  isCopyOf,
  isRemote,
  type Located,
  referencedFile,
  type SchemaObject,
  schemasIn,
} from "./json_schema_references.ts";

/** Gives the schema its `validator`, and returns what is wrong with it. Nothing is ever fetched. */
export function compileJsonSchema(json: JsonSchema): StemFinding[] {
  const finding = (check: StemFinding["check"], message: string, help?: string): StemFinding => ({
    ...json.origin,
    check,
    message,
    help,
  });
  const [tooOld] = [...json.files].find(([, schema]) => (draftOf(schema) ?? 4) < 4) ?? [];
  if (tooOld !== undefined) {
    const message = `${tooOld} is written for ${json.files.get(tooOld)!.$schema}`;
    return [finding("schema-valid", message, "Use draft 4 or a later one")];
  }
  const warnings = new Set<string>();
  try {
    json.validator = compile(json, warnings);
    return Array.from(warnings, (warning) => finding("unknown-key", `${json.path}: ${warning}`));
  } catch (error) {
    const url = /can't resolve reference (https?:[^\s#]+)/.exec(messageOf(error))?.[1];
    const help = url &&
      `darn uses no network. Save a copy as ${referencedFile(json.path, url)}, with that URL as its $id`;
    return [finding("schema-valid", `${json.path} cannot be used: ${messageOf(error)}`, help)];
  }
}

/** Ajv takes only yes or no, and under `not` or `patternProperties` a no can be a pass. So giving up throws. */
function matches(pattern: Pattern, text: string, format?: string): boolean {
  const verdict = pattern.verdictOn(text);
  if (verdict !== "unknown") return verdict === "match";
  const reason = format === undefined ? describeGivingUp(pattern, text) : `the value is too long for ${format}`;
  throw new UncheckedTextError(reason, text);
}

/** Ajv tells patterns apart by `toString`. */
function patternForAjv(source: string): Pick<Pattern, "test" | "toString"> {
  const pattern = compileRegex(source);
  return { test: (text) => matches(pattern, text), toString: () => pattern.toString() };
}

const OPTIONS = {
  allErrors: true,
  verbose: true,
  strict: false,
  ownProperties: true,
  code: { regExp: Object.assign(patternForAjv, { code: "patternForAjv" }) },
};

/** For each draft, what holds schemas to it. Compiling a draft takes longer than compiling most schemas. */
const judges = new Map<number, ReturnType<typeof makeValidator>>();

function compile(json: JsonSchema, warnings: Set<string>): Validator {
  const files = [...json.files.values()];
  const draft = newestDraft(json.files.get(json.path)!, files);
  respell(files, draft);
  // A schema may use one unknown format in many places.
  const warn = (message: unknown): void => void warnings.add(String(message).replace(/ in schema at path .*/, ""));
  const judge = remember(judges, draft, () => makeValidator(draft, OPTIONS));
  const ajv = makeValidator(draft, {
    ...OPTIONS,
    validateSchema: false,
    // The library's own check takes quadratic time or worse on a text with many colons.
    formats: { url: (text: string) => matches(compileRegex(`(?i)${URL_FORMAT.source}`), text, "the format url") },
    logger: { log: warn, warn, error: warn },
  });
  const added = new Set<string>();
  /** Each file as the validator has it, with its address. */
  const filed: (Located & { id: string })[] = [];
  // A reference is resolved against its schema's `$id`, so each file is filed under the address it is asked for by.
  const add = (file: string, address: string): string => {
    const { $schema: _draft, $async: _async, $id, ...rest } = json.files.get(file)!;
    const id = typeof $id === "string" ? new URL($id, address).href.replace(/#.*/, "") : address;
    if (added.has(address)) return id;
    added.add(address);
    const isAlias = added.has(id) && id !== address;
    const schema = isAlias ? { $id: address, $ref: id } : { ...rest, $id: id };
    judge.validateSchema(schema, true);
    ajv.addSchema(schema, address);
    added.add(id);
    filed.push({ schema, file, id: schema.$id });
    for (const reference of fileReferences(rest)) {
      const other = referencedFile(file, reference);
      // A schema that is bundled into this one has its address already.
      const isWanted = json.files.has(other) &&
        (!isRemote(reference) || (isCopyOf(reference, json.files.get(other)!) && !(reference in ajv.refs)));
      if (isWanted) add(other, new URL(reference, id).href);
    }
    return id;
  };
  const url = `file:///${encodeURI(json.path.replace(/^\//, "")).replace(/[#?]/g, encodeURIComponent)}`;
  const whole = ajv.getSchema(add(json.path, new URL(url).href))!;
  const parts = new Map<string, typeof whole>();
  let places: Map<unknown, Place> | undefined;
  const placeOf = (schema: unknown): Place | undefined => (places ??= placesIn(json, filed)).get(schema);
  const errorsOf = (validate: typeof whole, data: unknown): ErrorObject[] =>
    validate(data) ? [] : validate.errors ?? [];
  return {
    errorsIn: (data) => errorsOf(whole, data),
    errorsAgainst(holder, steps, data) {
      const place = placeOf(holder);
      // The drafts' own schemas, which a `$ref` may name, are in no file.
      if (place === undefined) return [];
      const address = `${place.id}#${[...place.steps, ...steps].map(pointerStep).join("")}`;
      return errorsOf(remember(parts, address, () => ajv.getSchema(address)!), data);
    },
    holderOf: ({ parentSchema }) => ({
      schema: parentSchema as SchemaObject,
      file: placeOf(parentSchema)?.file ?? json.path,
    }),
  };
}

/** Where a schema is: in which file, under which address, and by which steps from the top. */
interface Place {
  file: string;
  id: string;
  steps: string[];
}

function placesIn({ files }: JsonSchema, filed: (Located & { id: string })[]): Map<unknown, Place> {
  const places = new Map<unknown, Place>();
  for (const { schema: top, file, id } of filed) {
    for (const [schema, steps] of schemasIn(top)) places.set(schema, { file, id, steps });
    remember(places, files.get(file), () => ({ file, id, steps: [] }));
  }
  return places;
}

function pointerStep(step: string | number): string {
  return `/${encodeURIComponent(String(step).replaceAll("~", "~0").replaceAll("/", "~1"))}`;
}
