import { basename, isAbsolute, relative } from "../base/paths.ts";
import { listed, quoted } from "../base/words.ts";
import { parseKeyPath } from "../document/key_path.ts";
import { Suppressions } from "../lint/controls/suppressions.ts";
import { addedFindings, findingKey, isError, type RecordFile } from "../lint/finding.ts";
import type { Operation } from "../patch/operation.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import { CHAIN_TOO_LONG, type Effect, type PlacedFinding, type Refusal } from "./change_set.ts";
import type { ChangedFile } from "./changed_file.ts";
import type { EditableProject } from "./project.ts";

export const EDIT_STATUSES = ["changed", "unchanged", "skipped", "refused", "failed"] as const;

/** What became of a user's edit to one file. */
export interface EditResult extends Partial<Refusal> {
  path: string;
  status: (typeof EDIT_STATUSES)[number];
  widened?: boolean;
}

/** The errors that an edit adds, in its own file or in another. */
export function addedErrors({ file: { path, edited }, added, broken }: Effect): PlacedFinding[] {
  // Records that must agree are edited one after the other, so each would be refused for differing from the next.
  const own = edited.schema === undefined
    ? []
    : added.filter((finding) => isError(finding) && finding.rule !== "agree");
  return [...own.map((finding) => ({ path, finding })), ...broken];
}

/** Why the edit to `edited` is refused, given the errors that it adds. Other files are named by their paths from `folder`. */
export function refusalFor(edited: string, errors: readonly PlacedFinding[], folder: string): Refusal {
  if (errors.length === 0) return refusal(CHAIN_TOO_LONG, "Settle the other refusals first.");
  const { path, finding: { rule, message, suggestion, help } } = errors[0]!;
  if (path === edited) {
    const remedy = suggestion !== undefined && rule !== "required" ? `Did you mean ${quoted(suggestion)}?` : help;
    return refusal(`The edit would add an error: ${message} [${rule}]`, remedy?.replace(/(?<![.?])$/, "."));
  }
  const [first, ...others] = new Set(errors.map((error) => relative(folder, error.path)));
  const also = others.length === 0 ? "" : `, and to ${listed(others, "and", 5)}`;
  return refusal(
    `The edit would add an error to ${first}: ${message} [${rule}]${also}`,
    /^link_(?:resolve|anchor)$/.test(rule)
      ? "Keep the old URL as an alias, or mend the links after the edit with darn fix --unsafe-fixes."
      : "Change both ends in one run, or this end now and the other next; darn migrate --rename renames a key everywhere.",
  );
}

const ABOUT_NAMES = ["required", "requires", "exists", "non_empty", "unknown_field"];

/** As `refusalFor`, for the errors of an edit in its own file. Where it renames a key, the schema may have the old name. */
export function ownRefusal(
  errors: readonly PlacedFinding[],
  operations: readonly Operation[],
  folder: string,
): Refusal {
  const { path, finding: { rule, source, suggestion } } = errors[0]!;
  const usual = refusalFor(path, errors, folder);
  const renames = operations.some(({ op }) => op === "rename" || op === "move");
  if (!renames || !ABOUT_NAMES.includes(rule)) return usual;
  const isInStem = basename(source) === STEM_NAME;
  const remedy = [
    rule === "unknown_field" && suggestion !== undefined && `Did you mean ${quoted(suggestion)}?`,
    `Give the key its new name in ${isAbsolute(source) ? relative(folder, source) : "the schema"} first.`,
    isInStem && operations.every(isTopRename) && "darn migrate --rename changes the .stem and the files together.",
  ];
  return refusal(usual.reason, remedy.filter(Boolean).join(" "));
}

function isTopRename(operation: Operation): boolean {
  if (operation.op !== "rename") return false;
  return (typeof operation.path === "string" ? parseKeyPath(operation.path) : operation.path)?.length === 1;
}

/** A comment on a line of its own stays when its key is removed, and then stands above the next. */
export function strandedSuppression({ original, edited }: ChangedFile, project: EditableProject): Refusal | undefined {
  const countIn = ({ document }: RecordFile): number => Suppressions.of(document)?.all.length ?? 0;
  const after = countIn(edited);
  if (after === 0 || after > countIn(original!)) return undefined;
  const was = project.tryOut(original!);
  const reported = new Set(was.findings.map(findingKey));
  const hidden = addedFindings(was.silenced, project.tryOut(edited).silenced).find((one) =>
    reported.has(findingKey(one))
  );
  return hidden &&
    refusal(
      `A darn: ignore comment would be left above another key, and hide this: ${hidden.message} [${hidden.rule}]`,
      "Remove the comment first.",
    );
}

function refusal(reason: string, remedy: string | undefined): Refusal {
  const help = [remedy, "--no-validate makes the edit anyway"].filter(Boolean).join(" ");
  return { code: "validation_failed", reason, help };
}
