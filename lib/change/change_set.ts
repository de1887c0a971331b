import { remember } from "../base/collections.ts";
import { isRecordName } from "../base/paths.ts";
import type { Problem } from "../document/problem.ts";
import { partsWith } from "../lint/checks/shared_values.ts";
import { addedFindings, type Finding, isError, type RecordFile } from "../lint/finding.ts";
import type { FileEdit } from "../lint/fix.ts";
import { BREAKABLE_RULES, CROSS_FILE_RULES } from "../lint/rule_list.ts";
import { apply, applyInDialect } from "../patch/apply.ts";
import { OperationRefusedError } from "../patch/refusal.ts";
import { checksAnchors } from "../schema/link_settings.ts";
import { ChangedFile } from "./changed_file.ts";
import { addsNothingOnItsOwn } from "./on_its_own.ts";
import type { EditableProject } from "./project.ts";

/** Why an edit was not made. */
export interface Refusal {
  code: string;
  reason: string;
  help?: string;
}

export interface PlacedFinding {
  path: string;
  finding: Finding;
}

/** What a change set comes to for one of its records. */
export interface Effect {
  file: ChangedFile;
  /** All that it has afterwards. */
  findings: Finding[];
  /** Those of them that it did not have when it first parsed. */
  added: Finding[];
  /** The errors that its change gives to records outside the set. */
  broken: PlacedFinding[];
}

/** Each pass checks the whole set, and a chain of references loses one link a pass, so the checks have a limit. */
const MOST_CHECKS = { perFile: 10, besides: 20_000 };

export const CHAIN_TOO_LONG =
  "The run changes a long chain of files that depend on each other, and a part of it was refused";

/** Edits to any number of files, made in memory. Every command that edits goes through one. */
export class ChangeSet {
  readonly #project: EditableProject;
  readonly #files = new Map<string, ChangedFile>();

  constructor(project: EditableProject, records: Iterable<RecordFile> = []) {
    this.#project = project;
    for (const record of records) this.include(record);
  }

  /** Opens a record that has been read already. It is edited as it is given. */
  include(record: RecordFile): void {
    this.#files.set(record.path, new ChangedFile(record.path, record.document.text, record));
  }

  /** Opens a record that is not there yet. Its document is the empty text, as the file's tool reads it. */
  create(record: RecordFile): void {
    this.#files.set(record.path, new ChangedFile(record.path, null, record));
  }

  /** The files whose text differs now, in the order in which they were opened. */
  get changed(): ChangedFile[] {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  /** A file of the set, whether it has been changed or not. */
  get(path: string): ChangedFile | undefined {
    return this.#files.get(path);
  }

  /** Makes all of the edits, in order, or none. */
  add(edits: readonly FileEdit[]): Refusal | undefined {
    const drafts = new Map<ChangedFile, { text: string; isWidened: boolean }>();
    for (const edit of edits) {
      const file = this.#open(edit.path);
      if ("code" in file) return file;
      const draft = remember(drafts, file, () => ({ text: file.after ?? "", isWidened: file.isWidened }));
      try {
        const result = "text" in edit
          ? undefined
          : file.original === undefined
          ? apply(draft.text, edit.operations, { format: "yaml" })
          : applyInDialect(draft.text, edit.operations, file.original.document.dialect, () =>
            this.#project.framingFor(file.original!));
        draft.text = "text" in edit ? edit.text : result!.text;
        draft.isWidened ||= result !== undefined && result.report.widened.length > 0;
      } catch (error) {
        if (!(error instanceof OperationRefusedError)) throw error;
        const problem = file.original?.document.problem;
        return {
          code: error.code,
          reason: error.reason,
          help: error.code === problem?.code ? problem.help : undefined,
        };
      }
    }
    for (const [file, { text, isWidened }] of drafts) {
      if (text !== file.after) Object.assign(file, { after: text, isWidened });
    }
    return undefined;
  }

  /** Takes in what another set has changed. */
  merge(other: ChangeSet): void {
    for (const file of other.changed) this.#files.set(file.path, file);
  }

  /** Checks the changed records together, and the records that depend on them. The project is left as it was. */
  verify(): Effect[] {
    const project = this.#project;
    const files = this.changed.filter(({ original }) => original !== undefined);
    const watched = files.filter((file) => project.isWatched(file.edited, file.difference, BREAKABLE_RULES));
    const [lone] = watched.length === 0 && files.length === 1 ? files : [];
    if (lone !== undefined && addsNothingOnItsOwn(lone, project)) {
      return [{
        file: lone,
        added: [],
        broken: [],
        get findings(): Finding[] {
          return project.tryOut(lone.edited).findings;
        },
      }];
    }
    for (const file of watched) project.learnQuestions(file, BREAKABLE_RULES);
    // A rule leaves a file's own values out of what it asks about others, so a lone file can be checked as it is.
    const supposed = lone === undefined ? files : [];
    const errorsOf = (path: string): Finding[] => {
      const other = project.view.read(path);
      return other === undefined ? [] : project.tryOut(other, { rules: BREAKABLE_RULES }).findings.filter(isError);
    };
    const errorsAfter = new Map<string, Finding[]>();
    const { own, dependents } = project.suppose(textsOf(supposed), BREAKABLE_RULES, (askers) => {
      const dependents = new Map(
        watched.map((file) => [file, [...askers.get(file.path)!].filter((path) => !askers.has(path)).sort()]),
      );
      for (const paths of dependents.values()) {
        for (const path of paths) {
          remember(errorsAfter, path, () => errorsOf(path));
        }
      }
      return { own: files.map((file) => project.tryOut(file.edited).findings), dependents };
    });
    const errorsAdded = new Map(
      Array.from(
        errorsAfter,
        ([path, after]) => [path, after.length === 0 ? [] : addedFindings(errorsOf(path), after)],
      ),
    );
    return files.map((file, index): Effect => {
      const findings = own[index]!;
      const added = findings.length === 0 ? [] : addedFindings(project.tryOut(file.firstReadable).findings, findings);
      const broken = (dependents.get(file) ?? [])
        .flatMap((path) => errorsAdded.get(path)!.map((finding) => ({ path, finding })));
      return { file, findings, added, broken };
    });
  }

  /**
   * Takes out each record that `object` has objections to, and returns those. One may be right only with another's change,
   * so it goes on until the rest pass together. If that takes too long, the rest go too, with no objection of their own.
   */
  dropFailing<T>(object: (effect: Effect) => T[]): Map<string, T[]> {
    const dropped = new Map<string, T[]>();
    for (let checksLeft = MOST_CHECKS.perFile * this.#files.size + MOST_CHECKS.besides;;) {
      const judged = this.verify().map((effect) => ({ path: effect.file.path, objections: object(effect) }));
      const failing = judged.filter(({ objections }) => objections.length > 0);
      if (failing.length === 0) return dropped;
      checksLeft -= judged.length;
      for (const { path, objections } of checksLeft > 0 ? failing : judged) {
        dropped.set(path, objections);
        this.#files.delete(path);
      }
    }
  }

  /** Lets the checks that follow see the change. A text that bears on no other record is not held for that. */
  share(): void {
    const matters = (file: ChangedFile): boolean =>
      file.original !== undefined &&
      (pointsElsewhere(file) || this.#project.isWatched(file.edited, file.difference, CROSS_FILE_RULES));
    const shared = this.changed.filter(matters);
    if (shared.length > 0) this.#project.advance(textsOf(shared));
  }

  #open(path: string): ChangedFile | Refusal {
    const known = this.#files.get(path);
    const record = known?.original ??
      (known === undefined && isRecordName(path) ? this.#project.view.read(path) : undefined);
    const read = record?.document ?? (known === undefined ? this.#project.textOf(path) : undefined);
    if (read?.problem !== undefined && isStandIn(read.text, read.problem)) {
      return { code: read.problem.code, reason: read.problem.message, help: read.problem.help };
    }
    return remember(this.#files, path, () => new ChangedFile(path, read?.text ?? null, record));
  }
}

/** Whether a change may end a record's need of another, which that one's own change then has to know. */
function pointsElsewhere({ original, difference: { keys, hasOtherBody } }: ChangedFile): boolean {
  const { schema, document } = original!;
  const mayHaveOtherLinks = hasOtherBody || document.text.slice(0, document.bodyStart).includes("[[");
  return (schema !== undefined && checksAnchors(schema) && mayHaveOtherLinks) ||
    keys.some((key) => schema?.fields.has(key) && partsWith("references", schema.fields.get(key)!).length > 0);
}

export function textsOf(files: readonly ChangedFile[]): Map<string, string> {
  return new Map(files.map(({ path, after }) => [path, after!]));
}

/** The text of a file that cannot be read or decoded only stands in for it, so the patch core cannot see what is wrong. */
function isStandIn(text: string, { code }: Problem): boolean {
  return code === "unreadable" || code === "encoding" || text === "";
}
