import { basename, isRecordName, join } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import type { Notice, ValidationReport } from "../lint/report.ts";
import { DISK } from "./disk.ts";
import type { Source } from "./source.ts";
import { NEVER_ENTERED, TOOL_FOLDERS } from "./tool_folders.ts";
import { type PassedOver, placeAmong, type Selection, type Target } from "./selection.ts";

/** How many entries are listed for the sake of the count, so that a huge ignored folder slows no run. */
const MOST_ENTRIES = { inFolder: 2000, inRun: 10_000 };

/** Names the Markdown files in each folder in its place. A folder that is too large for that stays, as a folder. */
function countPassedOver(source: Source, passedOver: readonly PassedOver[]): ValidationReport["passedOver"] {
  const counted: ValidationReport["passedOver"] = [];
  const isTools = ({ path }: PassedOver): number => Number(TOOL_FOLDERS.has(basename(path)));
  let allowance = MOST_ENTRIES.inRun;
  // Tools' folders are the largest and matter least, so they get what the others leave.
  for (const { path, isFolder, isClosed, reason } of passedOver.toSorted((a, b) => isTools(a) - isTools(b))) {
    if (!isFolder || isClosed) {
      counted.push({ path, isFolder, reason });
      continue;
    }
    // Going straight to the disk keeps `--watch` from watching what is ignored.
    const from = source.isInGit?.(path) ? source : DISK;
    const { files, cost } = markdownIn(from, path, Math.min(allowance, MOST_ENTRIES.inFolder));
    allowance -= cost;
    if (files === undefined) counted.push({ path, isFolder, reason });
    else for (const file of files) counted.push({ path: file, isFolder: false, reason });
  }
  return counted.sort((a, b) => compareText(a.path, b.path));
}

/** There are no `files` if the folder has more than `limit` entries, or if a part of it cannot be listed. */
function markdownIn(source: Source, folder: string, limit: number): { files?: string[]; cost: number } {
  const files: string[] = [];
  const pending = [folder];
  let cost = 0;
  for (let at; (at = pending.pop());) {
    if (cost >= limit) return { cost: limit };
    try {
      for (const { name, kind } of source.list(at)) {
        if (++cost > limit) return { cost: limit };
        if (kind !== "folder" && isRecordName(name)) files.push(join(at, name));
        if (kind === "folder" && !NEVER_ENTERED.has(name)) pending.push(join(at, name));
      }
    } catch {
      return { cost: limit };
    }
  }
  return { files, cost };
}

/** Paths may overlap, so that one walk leaves out what another takes in, or both leave out the same. */
export function netPassedOver(source: Source, selection: Selection): ValidationReport["passedOver"] {
  if (selection.passedOver.length === 0) return [];
  const isAmong = (sorted: readonly Target[], path: string): boolean => {
    const found = sorted[placeAmong(sorted, path)];
    return found?.path === path && found.exclusion === undefined;
  };
  const folders = new Set(selection.folders);
  const isChecked = (path: string): boolean =>
    folders.has(path) || isAmong(selection.targets, path) || isAmong(selection.syntaxOnly, path);
  const counted = countPassedOver(source, selection.passedOver);
  const closed = new Set(selection.passedOver.filter(({ isClosed }) => isClosed).map(({ path }) => path));
  return counted.filter(({ path }, index) =>
    path !== counted[index - 1]?.path && (!isChecked(path) || closed.has(path))
  );
}

/** A filter chooses among records, so it passes over the files that get only the syntax checks. */
export function recordsOnly(selection: Selection): Selection {
  const reason = "it is in a dot-folder or is an .mdc file, and --where sees only records";
  const others = selection.syntaxOnly.map(({ path }) => ({ path, isFolder: false, reason }));
  return { ...selection, syntaxOnly: [], passedOver: [...selection.passedOver, ...others] };
}

/** Says so if Markdown may have been left out of a work tree without git's word on it. */
export function gitNotices(source: Source, passedOver: readonly PassedOver[]): Notice[] {
  const doubtful = passedOver.filter(({ gitTrouble }) => gitTrouble !== undefined);
  return [...new Set(doubtful.map(({ gitTrouble }) => gitTrouble))]
    .filter((trouble) =>
      countPassedOver(source, doubtful.filter(({ gitTrouble }) => gitTrouble === trouble)).length > 0
    )
    .map((trouble) => ({
      severity: "info",
      code: "git_unavailable",
      message: `The ignore files decided what to pass over, tracked or not, because git could not be asked: ${trouble}`,
    }));
}
