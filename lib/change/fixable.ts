import { editBetween } from "../base/edits.ts";
import { ownCopy } from "../base/words.ts";
import type { RecordFile } from "../lint/finding.ts";
import { type Fix, fixContext } from "../lint/fix.ts";
import { fixesIfAny } from "../lint/fixes_for.ts";
import { locate, type LocatedFinding } from "../lint/report.ts";
import { type Checked, judge } from "./gate.ts";
import type { EditableProject } from "./project.ts";

/** Each mark costs a check of the whole record, so a record with thousands of findings gets marks on the first only. */
const MOST_MARKS = 100;

/** Marks the findings that `darn fix` would mend, by putting each fix through the gate, so that no mark is a guess. */
export function fixableMarker(
  project: EditableProject,
  options: { withEdits: boolean; veto(fix: Fix, path: string): string | undefined },
): (file: RecordFile, findings: LocatedFinding[]) => void {
  const context = fixContext(project.view);
  return (file, findings) => {
    const { path, document: { text } } = file;
    let checked: Checked | undefined;
    for (const finding of findings.slice(0, MOST_MARKS)) {
      for (const fix of fixesIfAny(finding, file, context)) {
        if (fix.applicability === "placeholder" || options.veto(fix, path) !== undefined) continue;
        if (fix.isProven && fix.applicability === "unsafe") {
          finding.fix = { description: ownCopy(fix.title), safe: false, edit: undefined };
          break;
        }
        const judgement = judge(fix, finding, checked ??= { file, findings: project.tryOut(file).findings }, project);
        if ("failed" in judgement) continue;
        const safe = fix.applicability === "safe";
        const after = judgement.passed.get(path)!.after!;
        const edit = options.withEdits && safe ? locate(text, [editBetween(text, after)])[0] : undefined;
        finding.fix = { description: ownCopy(fix.title), safe, edit };
        break;
      }
    }
  };
}
