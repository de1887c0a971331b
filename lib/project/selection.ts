import { firstIndex } from "../base/search.ts";
import { compareText } from "../base/words.ts";
import type { Stem } from "../schema/stem.ts";
import type { FolderEntry } from "./source.ts";

/** A file that a command is to work on. */
export interface Target {
  path: string;
  /** With links followed. This is what is read and written. */
  realPath: string;
  /** The real path of the file's root. */
  root: string;
  /** Whether it was given by name, not found in a folder. */
  named: boolean;
  /** Why a named file is not a record to check. */
  exclusion?: string;
  /** It was found in a dot-folder or is a Cursor rule, and is no record: no schema holds for it. */
  isSyntaxOnly?: boolean;
  /** Why it must not be opened. */
  obstacle?: string;
}

/** A file or folder with its root. */
export type Place = Pick<Target, "path" | "realPath" | "root">;

/** What a command's path arguments come to. */
export interface Selection {
  /** Sorted by path. */
  targets: Target[];
  /** The Cursor rules and the Markdown in dot-folders that are no records, sorted by path. */
  syntaxOnly: Target[];
  /** The Markdown files and the folders that were left out. */
  passedOver: PassedOver[];
  /** The folders that were named. */
  folders: string[];
  /** Every `.stem` in or above what was selected. */
  stems: Set<Stem>;
  /** What is in each folder that was walked, so that a link into it need not list it again. */
  listed: Map<string, FolderEntry[]>;
  failures: { path: string; cause: string }[];
  /** Whether files were filtered out, so that having none is no sign of a mistake. */
  isPartial?: boolean;
  /** Folders that a change deleted something from, whose structure is checked even if they hold no target. */
  shrunk?: string[];
}

export function emptySelection(): Selection {
  return {
    targets: [],
    syntaxOnly: [],
    passedOver: [],
    folders: [],
    stems: new Set(),
    listed: new Map(),
    failures: [],
  };
}

/** The records and the files that get only the syntax checks, sorted by path. */
export function everyFile({ targets, syntaxOnly }: Selection): Target[] {
  return syntaxOnly.length === 0 ? targets : [...targets, ...syntaxOnly].sort((a, b) => compareText(a.path, b.path));
}

/** Where a path is among sorted targets, or would go. */
export function placeAmong(targets: readonly Target[], path: string): number {
  return firstIndex(targets.length, (at) => targets[at]!.path >= path);
}

/** A file or folder that a walk left out. */
export interface PassedOver {
  path: string;
  isFolder: boolean;
  reason: string;
  /** There is no looking into the folder to count its files. */
  isClosed?: boolean;
  /** Why git could not be asked whether it is tracked. */
  gitTrouble?: string;
}

export function closedFolder(path: string, reason: string): PassedOver {
  return { path, isFolder: true, isClosed: true, reason };
}
