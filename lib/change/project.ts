import type { Decoded } from "../document/decode.ts";
import type { Framing } from "../document/framing.ts";
import type { CheckOptions, CheckResult } from "../lint/check.ts";
import type { RecordFile } from "../lint/finding.ts";
import type { Difference, Rule } from "../lint/rule.ts";
import type { ProjectView } from "../lint/view.ts";

/** What changing files needs of a project. It keeps this folder free of I/O; `project/` has the one that reads. */
export interface EditableProject {
  readonly view: ProjectView;
  /** Any file's text; undefined if there is no such file. */
  textOf(path: string): Decoded | undefined;
  /** How a record's first block is to be written. The record need not exist yet. */
  framingFor(file: RecordFile): Framing;
  /** Checks a file as it stands, and records what the check asked. */
  check(file: RecordFile, options?: CheckOptions): CheckResult;
  /** Checks a text that the file may not have, or by only some rules, and records nothing. */
  tryOut(file: RecordFile, options?: CheckOptions): CheckResult;
  /** From now on the files have these texts; null is no file. Returns the paths whose findings are stale. */
  update(texts: ReadonlyMap<string, string | null>): Set<string>;
  /** As `update`, for one step of many. `stale` may leave out what an earlier step made stale, if it is so still. */
  advance(texts: ReadonlyMap<string, string>): { step: number; stale: Set<string> };
  /** The last step that changed what a file's check asked about others; 0 if none did. */
  lastStepFor(path: string): number;
  /** Whether, by one of `rules`, such a change to the file can matter to another record. */
  isWatched(file: RecordFile, change: Difference, rules: readonly Rule[]): boolean;
  /** Finds out which records ask about the changed file by `rules`, so that `suppose` knows. */
  learnQuestions(change: RecordChange, rules: readonly Rule[]): void;
  /** Runs `look` as if the records had these texts. It is given, for each, the records that ask about it by `rules`. */
  suppose<T>(
    texts: ReadonlyMap<string, string>,
    rules: readonly Rule[],
    look: (askers: ReadonlyMap<string, ReadonlySet<string>>) => T,
  ): T;
  /** As `suppose`, but `look` is given the askers of all together. If each asks about each, that is far less work. */
  supposeAtOnce<T>(
    texts: ReadonlyMap<string, string>,
    rules: readonly Rule[],
    look: (askers: ReadonlySet<string>) => T,
  ): T;
}

export interface RecordChange {
  original: RecordFile | undefined;
  edited: RecordFile;
  difference: Difference;
}
