import { count, quoted } from "../base/words.ts";
import type { EditResult } from "../change/edit_result.ts";
import type { RenameResult, ScaffoldResult } from "../jobs/migrate_edits.ts";
import { changedLines, refusalLines } from "./edit_report.ts";
import { escapeControls, type View } from "./style.ts";

/** What a migration that edits has to say, in each form. */
export interface MigrationOutput {
  /** For standard error, whatever the format. */
  warnings: string[];
  json: object;
  lines: string[];
  summary: string;
}

type MigrationView = View & { shortPath(path: string): string };
type Mode = { dryRun: boolean; diff: boolean };

export function renameOutput(result: RenameResult, { dryRun, diff }: Mode, view: MigrationView): MigrationOutput {
  const { renaming, records, written, unwritten, leftovers, isBlocked, isComplete } = result;
  const isPreview = dryRun || diff;
  const [files = [], stems = []] = [true, false].map((isRecord) =>
    written.filter(({ path }) => records.has(path) === isRecord).map(({ path }) => view.shortPath(path))
  );
  const [from, to] = [renaming.from, renaming.to].map((name) => escapeControls(quoted(name)));
  const where = `${count(files.length, "file")} and ${count(stems.length, "schema")}`;
  return {
    warnings: [
      ...refusalLines(unwritten, view),
      ...leftovers.map(({ path, message }) => `${view.pathOf(path)}: check by hand: ${escapeControls(message)}`),
      ...!isComplete && written.length > 0 ? ["The rename is incomplete; darn undo takes it back."] : [],
    ],
    json: {
      version: 1,
      kind: "rootline/migrate-rename",
      old_field: renaming.from,
      new_field: renaming.to,
      files_updated: files,
      stems_updated: stems,
      summary: { files_scanned: records.size, files_updated: files.length, stems_updated: stems.length },
      complete: isComplete,
      errors: errorsJson(unwritten, view),
      manual_edits: leftovers.map(({ path, message }) => ({ path: view.shortPath(path), message })),
      dry_run: dryRun,
    },
    lines: changedLines(written, isPreview, view),
    summary: isBlocked
      ? "Nothing was changed: a rename is made everywhere or nowhere."
      : written.length + unwritten.length === 0
      ? `No file or .stem has the top-level key ${from}.`
      : `${isPreview ? "Would rename" : "Renamed"} ${from} to ${to} in ${where}.`,
  };
}

export function scaffoldOutput(
  { written, unwritten, errors }: ScaffoldResult,
  { dryRun, diff }: Mode,
  view: MigrationView,
): MigrationOutput {
  const details = written.flatMap(({ path, headings }) =>
    headings.map((heading) => ({ file: view.shortPath(path), heading, dry_run: dryRun || undefined }))
  );
  const [verb, has] = dryRun || diff ? ["Would add", "would have"] : ["Added", "now has"];
  return {
    warnings: [
      ...refusalLines(unwritten, view),
      ...errors.map(({ path, finding: { message, rule } }) =>
        `${view.pathOf(path)}: ${has} an error: ${escapeControls(message)} [${rule}]`
      ),
      ...errors.length > 0 ? ["  help: Write each new section's own text"] : [],
    ],
    json: {
      version: 1,
      kind: "darn/migrate-scaffold",
      files_scaffolded: written.length,
      sections_added: details.length,
      details,
      errors: errorsJson(unwritten, view),
      added_errors: errors.map(({ path, finding: { rule, message } }) => ({
        path: view.shortPath(path),
        rule,
        message,
      })),
      dry_run: dryRun,
    },
    lines: details.map(({ file, heading }) => escapeControls(`${file}: ${verb.toLowerCase()} ${heading}`)),
    summary: `${verb} ${count(details.length, "section")} to ${count(written.length, "file")}.`,
  };
}

function errorsJson(results: readonly EditResult[], view: MigrationView): object[] {
  return results.map(({ path, status, code, reason }) => ({ path: view.shortPath(path), status, code, reason }));
}
