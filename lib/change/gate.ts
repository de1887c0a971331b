import { basename } from "../base/paths.ts";
import { parseKeyPath } from "../document/key_path.ts";
import { KEPT_BY_COMMENT, Suppressions } from "../lint/controls/suppressions.ts";
import { addedFindings, type Finding, isError, type RecordFile } from "../lint/finding.ts";
import type { Fix } from "../lint/fix.ts";
import { CROSS_FILE_RULES } from "../lint/rule_list.ts";
import { ChangeSet, type Effect, textsOf } from "./change_set.ts";
import type { ChangedFile } from "./changed_file.ts";
import type { EditableProject } from "./project.ts";
import { isSyntaxRepair } from "./proposals/proposal.ts";

/** A record with its findings. */
export interface Checked {
  file: RecordFile;
  findings: Finding[];
}

export type Judgement =
  | { passed: ChangeSet }
  | {
    failed: string;
    /** The file cannot be edited at all, so no other fix would do better. */
    isRefusal?: boolean;
    /** No other record has a part in the failure, so it stands for as long as the file's text does. */
    isOwn?: boolean;
  };

/** Names a finding by file, rule and key path, never by line. All links have one key, so their targets tell them apart. */
export function nameOf(path: string, { rule, keyPath, value }: Finding): string {
  return JSON.stringify([path, rule, keyPath, rule.startsWith("link_") ? value : null]);
}

/** Tries one fix in memory. The project is left as it was, so a failed fix has nothing to revert. */
export function judge(fix: Fix, finding: Finding, { file, findings }: Checked, project: EditableProject): Judgement {
  const changes = new ChangeSet(project, [file]);
  const refusal = changes.add(fix.edits);
  if (refusal !== undefined) return { failed: refusal.reason, isRefusal: true };
  const edited = changes.get(file.path)!;
  const { problem } = edited.edited.document;
  if (problem !== undefined) return { failed: `the result would not parse: ${problem.message}` };
  if (changes.changed.some((changed) => touchesMore(changed, fix))) {
    return { failed: "it would touch more than was planned" };
  }
  if (
    changes.changed.some(({ original, edited }) =>
      original && Suppressions.of(original.document)?.areDisturbedIn(edited.document)
    )
  ) {
    return { failed: KEPT_BY_COMMENT, isRefusal: true };
  }

  const effects = changes.verify();
  const own = effects.find((effect) => effect.file === edited) ??
    effectOnUnedited(changes, { file, findings }, project);
  const count = (all: Finding[]): number => all.filter((other) => nameOf("", other) === nameOf("", finding)).length;
  // A record goes on disagreeing until the last of its peers is corrected too.
  const mayRemain = finding.rule === "outlier" || finding.rule === "agree";
  if (own === undefined || (!mayRemain && count(own.findings) >= count(findings))) {
    return { failed: "the finding would remain" };
  }
  const isCaused = (added: Finding): boolean =>
    !isUncovered(added, fix, finding) && !isInOpenedBranch(added, fix, finding, file);
  const error = own.added.filter(isError).find(isCaused);
  if (error !== undefined) {
    return { failed: `it would add an error: ${error.message}`, isOwn: isOwnMatter(error, file) };
  }
  const warning = own.added.filter(isCaused).find((added) =>
    (finding.severity === "suggestion" || (!finding.rule.startsWith("link_") && isAbout(added, finding))) &&
    !(finding.rule === "agree" && added.rule === "agree")
  );
  if (warning !== undefined) return { failed: `it would add a warning: ${warning.message}` };
  const elsewhere = effects.flatMap(({ file: { path }, added, broken }) => [
    ...path === file.path ? [] : added.filter(isError).map((finding) => ({ path, finding })),
    ...broken,
  ]).find((other) => isCaused(other.finding));
  if (elsewhere !== undefined) {
    return { failed: `it would add an error to ${basename(elsewhere.path)}: ${elsewhere.finding.message}` };
  }
  return { passed: changes };
}

/** By a formula, any rule may see a value that comes from other records. */
function isOwnMatter({ rule }: Finding, { schema }: RecordFile): boolean {
  return schema !== undefined && schema.derive.size + schema.aggregate.size === 0 &&
    !CROSS_FILE_RULES.some(({ id }) => id === rule);
}

/** What a fix that edits only other files comes to for the record with the finding. Undefined if it edits nothing. */
function effectOnUnedited(
  { changed }: ChangeSet,
  { file, findings: before }: Checked,
  project: EditableProject,
): Pick<Effect, "findings" | "added"> | undefined {
  if (changed.length === 0) return undefined;
  const { findings } = project.supposeAtOnce(textsOf(changed), [], () => project.tryOut(file));
  return { findings, added: addedFindings(before, findings) };
}

/** Whether a new finding was there all along, hidden by the fault that the fix mends. */
function isUncovered(added: Finding, { summary, applicability }: Fix, mended: Finding): boolean {
  const { type } = summary;
  if (isSyntaxRepair(summary) || (type === "rename_field" && isAbout(added, mended))) return true;
  if (mended.rule === "agree" && added.rule === "agree") return added.by === mended.by && isAbout(added, mended);
  if (mended.rule === "link_resolve" && added.rule === "link_anchor") return true;
  // An index follows what is below it, and has a fix of its own.
  if (added.rule === "aggregate") return true;
  // These give a key the value that its author meant, and what follows from that value was true before.
  const revealsValue = (type === "correct_value" && mended.rule === "enum") ||
    (applicability === "safe" && ["correct_value", "rename_field", "extract_body"].includes(type));
  return revealsValue && ["requires", "required", "exists", "non_empty", "agree"].includes(added.rule);
}

/** A key that tells a JSON Schema's branches apart hides the faults of its branch while it is misspelt. */
function isInOpenedBranch(
  added: Finding,
  { summary: { type } }: Fix,
  mended: Finding,
  { schema }: RecordFile,
): boolean {
  const isRespelling = mended.rule === "enum"
    ? type === "correct_value"
    : mended.rule === "required" && type === "rename_field";
  return isRespelling && !isAbout(added, mended) && added.source === mended.source &&
    schema!.jsonSchemas.some(({ path }) => path === added.source);
}

/** Whether a finding is about the other's key, or something inside it. */
function isAbout(finding: Finding, { keyPath }: Finding): boolean {
  return keyPath.every((segment, index) => finding.keyPath[index] === segment);
}

/** Whether the edit changed a key, or the body, that none of the fix's operations names. An alias can do that. */
function touchesMore(file: ChangedFile, { edits }: Fix): boolean {
  const operations = edits.flatMap((edit) => edit.path === file.path && "operations" in edit ? edit.operations : []);
  if (file.isWidened) return true;
  // A whole new text has been through a check of its own.
  const onKeys = operations.filter(({ op }) => op !== "sort");
  if (edits.some((edit) => "text" in edit) || onKeys.some((operation) => !("path" in operation))) return false;
  const named = onKeys.flatMap((operation) => {
    const { path } = operation as { path: string | readonly (string | number)[] };
    const [first] = typeof path === "string" ? parseKeyPath(path)! : path;
    return [String(first), ...operation.op === "rename" ? [operation.to] : []];
  });
  const { keys, hasOtherBody } = file.difference;
  return hasOtherBody || (file.original!.document.problem === undefined && keys.some((key) => !named.includes(key)));
}
