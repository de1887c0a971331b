import { BOM } from "../base/lines.ts";
import { dirname } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import type { Decoded } from "../document/decode.ts";
import { readBlock } from "../document/document.ts";
import { resolveMergeKeys } from "../document/merge_keys.ts";
import { emptyMapping } from "../document/node.ts";
import { Declarations } from "./declarations.ts";
import { type Field, readField } from "./field.ts";
import type { Glob } from "./glob.ts";
import type { HealthIssue } from "./health.ts";
import { readRule, type Rule } from "./rule.ts";

/** One `.stem` file, as far as it could be read. */
export interface Stem {
  path: string;
  folder: string;
  text: string;
  issues: HealthIssue[];
  isRoot: boolean;
  scope: Glob[] | undefined;
  fields: Map<string, Field>;
  rules: Rule[];
}

const KEYS = ["version", "root", "scope", "schema", "validate", "derive", "aggregate", "links", "structural"];

/** Never throws: every fault becomes one of the stem's `issues`. */
export function readStem(path: string, { text, problem: undecodable }: Decoded): Stem {
  const issues: HealthIssue[] = [];
  const start = text.startsWith(BOM) ? 1 : 0;
  const { root, problem } = undecodable
    ? { root: undefined, problem: undecodable }
    : readBlock(text.slice(start), start);
  const declared = new Declarations(
    resolveMergeKeys(root ?? emptyMapping()),
    { path, start, end: start },
    issues,
    "schema-valid",
  );
  if (problem === undefined) checkVersion(declared);
  else {
    const { start, end, message, help } = problem;
    issues.push({ path, check: "yaml-valid", start, end, message, help });
  }
  declared.reportUnknownKeys(KEYS);
  const scope = declared.child("scope");
  scope?.reportUnknownKeys(["match"]);
  return {
    path,
    folder: dirname(path),
    text,
    issues,
    // A typo elsewhere in the file must not move the root, and with it the lock and the journal.
    isRoot: root === undefined ? /^root:[ \t]+true\b/m.test(text) : declared.boolean("root") ?? false,
    scope: scope && (scope.globs("match") ?? []),
    fields: readFields(declared.child("schema")),
    rules: declared.children("validate", "rule-declaration").flatMap((rule) => readRule(rule) ?? []),
  };
}

function checkVersion(declared: Declarations): void {
  const version = declared.text("version");
  if (version === "2") return;
  if (version === undefined) declared.report(undefined, "The .stem has no version", "Add the line version: 2");
  else {
    const help = Number(version) > 2 ? "Upgrade darn" : "Write version: 2, and check each field's type";
    declared.report("version", `Version ${version} of the .stem format cannot be read`, help);
  }
}

function readFields(schema: Declarations | undefined): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const name of schema?.pairs.keys() ?? []) {
    if (schema!.node(name)?.type === "mapping") {
      fields.set(name, readField(name, schema!.child(name, "field-declaration", name)!));
    } else schema!.report(name, `The field ${quoted(name)} has no definition`, `Write ${name}: {type: string}`);
  }
  return fields;
}
