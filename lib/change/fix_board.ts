import { remember } from "../base/collections.ts";
import { dirname } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { applyControls } from "../lint/controls/apply_controls.ts";
import type { RuleChoice } from "../lint/controls/choice.ts";
import { addedFindings, type Finding, isError, type RecordFile } from "../lint/finding.ts";
import type { Consensus, Fix } from "../lint/fix.ts";
import { CROSS_FILE_RULES } from "../lint/rule_list.ts";
import { enumValuesOf, findOutliers } from "../lint/rules/outlier.ts";
import { ChangeSet, type PlacedFinding, textsOf } from "./change_set.ts";
import type { Checked } from "./gate.ts";
import type { EditableProject } from "./project.ts";

/** A fix, with the file that it was made in. */
export interface PlacedFix {
  path: string;
  fix: Fix;
}

/** A finding that appeared only after a fix. */
export interface Uncovered extends PlacedFinding {
  /** The file's own fix, if the finding is not there without it, or else the last fix that the file's check relied on. */
  by: PlacedFix;
}

/** The records of one folder that are compared with each other. */
interface Siblings {
  enumValues: Map<string, [string, string][]>;
  /** Among the records as they are now. Finding them takes a pass over the folder. */
  outliers?: Map<string, Finding[]>;
  /** The outliers as they were last found, and the latest fix in the folder since. */
  former?: { outliers: Map<string, Finding[]>; by: PlacedFix };
}

/** The records under repair and their findings, kept current as fixes are made. A clean record's text is not held. */
export class FixBoard {
  readonly project: EditableProject;
  /** The rules whose findings are to be mended. A fix is still judged by all. */
  readonly choice: RuleChoice | undefined;
  readonly uncovered: Uncovered[] = [];
  readonly #consensus: Consensus;
  readonly #checked = new Map<string, Checked | undefined>();
  /** The records to check again, each with a step of the project that made it so. */
  readonly #stale = new Map<string, number>();
  readonly #fixByStep = new Map<number, PlacedFix>();
  /** The records that have been fixed since their last check, each as it was before that fix. */
  readonly #unchecked = new Map<string, { before: RecordFile; by: PlacedFix }>();
  readonly #siblingsByFolder = new Map<string, Siblings>();
  /** Each edited record as it was read. */
  readonly #originals = new Map<string, RecordFile>();

  constructor(project: EditableProject, consensus: Consensus, choice?: RuleChoice) {
    this.project = project;
    this.#consensus = consensus;
    this.choice = choice;
  }

  /** `withSiblings`: all of the record's folder is being added, so it can be compared with its neighbours. */
  add(file: RecordFile, withSiblings: boolean): void {
    const checked = this.#check(file);
    this.#checked.set(file.path, checked.findings.length > 0 ? checked : undefined);
    if (!withSiblings) return;
    const siblings = remember(this.#siblingsByFolder, dirname(file.path), (): Siblings => ({ enumValues: new Map() }));
    siblings.enumValues.set(file.path, enumValuesOf(file));
    siblings.outliers = undefined;
  }

  /** Undefined if the record has vanished since it was added. */
  get(path: string): Checked | undefined {
    const known = this.#checked.get(path);
    const step = this.#stale.get(path);
    if (step === undefined && known !== undefined) return known;
    const by = step === undefined ? undefined : this.#fixByStep.get(Math.max(step, this.project.lastStepFor(path)));
    const file = known?.file ?? this.project.view.read(path);
    const checked = file && this.#check(file);
    this.#stale.delete(path);
    this.#checked.set(path, checked);
    if (by !== undefined) this.#noteUncovered(path, addedFindings(known?.findings ?? [], checked?.findings ?? []), by);
    this.#unchecked.delete(path);
    return checked;
  }

  #noteUncovered(path: string, findings: readonly Finding[], last: PlacedFix): void {
    const own = this.#unchecked.get(path);
    const mayBeOwn = own !== undefined && own.by !== last && findings.length > 0;
    const byOwn = new Set(mayBeOwn ? addedFindings(this.project.tryOut(own.before).findings, findings) : []);
    for (const finding of findings) this.uncovered.push({ path, finding, by: byOwn.has(finding) ? own!.by : last });
  }

  /** Takes a fix in. What depends on it is checked again when it is next asked for, so an index is checked once a round. */
  accept({ changed }: ChangeSet, by: PlacedFix): void {
    const { step, stale } = this.project.advance(textsOf(changed));
    this.#fixByStep.set(step, by);
    for (const path of stale) {
      if (this.#checked.has(path)) this.#stale.set(path, step);
      const siblings = this.#siblingsByFolder.get(dirname(path));
      const outliers = siblings?.outliers ?? siblings?.former?.outliers;
      if (outliers !== undefined) Object.assign(siblings!, { outliers: undefined, former: { outliers, by } });
    }
    for (const { path, original, edited } of changed) {
      if (!this.#originals.has(path)) this.#originals.set(path, original!);
      if (this.#checked.has(path)) {
        this.#unchecked.set(path, { before: this.#checked.get(path)?.file ?? original!, by });
        this.#checked.set(path, { file: edited, findings: this.#checked.get(path)?.findings ?? [] });
      }
      const enumValues = this.#siblingsByFolder.get(dirname(path))?.enumValues;
      if (enumValues?.has(path)) enumValues.set(path, enumValuesOf(edited));
    }
  }

  /** Every finding, by path. */
  findings(): PlacedFinding[] {
    for (const path of this.#stale.keys()) this.get(path);
    const outliers = new Map(
      [...this.#siblingsByFolder.values()].flatMap((siblings) => [...siblings.outliers ??= this.#outliersOf(siblings)]),
    );
    const placed: PlacedFinding[] = [];
    this.#checked.forEach((checked, path) => {
      if (checked === undefined) return;
      const hidesOthers = checked.file.document.problem !== undefined;
      for (const finding of checked.findings.concat(outliers.get(path) ?? [])) {
        if (this.choice?.reports(finding.rule, hidesOthers) ?? true) placed.push({ path, finding });
      }
    });
    return placed.sort((a, b) => compareText(a.path, b.path));
  }

  /** All that the fixes so far have changed. */
  changes(): ChangeSet {
    const changes = new ChangeSet(this.project, this.#originals.values());
    changes.add(Array.from(this.#originals.keys(), (path) => ({ path, text: this.project.textOf(path)!.text })));
    return changes;
  }

  /** The errors that `changes` have uncovered in records that are not under repair. */
  uncoveredOutside({ changed }: ChangeSet): PlacedFinding[] {
    const { project } = this;
    const watched = changed.filter((file) => project.isWatched(file.edited, file.difference, CROSS_FILE_RULES));
    for (const file of watched) project.learnQuestions(file, CROSS_FILE_RULES);
    const errorsOf = (path: string): Finding[] => {
      const file = project.view.read(path);
      return file === undefined ? [] : project.tryOut(file, { rules: CROSS_FILE_RULES }).findings.filter(isError);
    };
    const texts = new Map(watched.map(({ path, before }) => [path, before!]));
    const before = project.supposeAtOnce(texts, CROSS_FILE_RULES, (askers) => {
      const outside = [...askers].filter((path) => !this.#checked.has(path)).sort(compareText);
      return outside.map((path) => ({ path, errors: errorsOf(path) }));
    });
    return before.flatMap(({ path, errors }) =>
      addedFindings(errors, errorsOf(path)).map((finding) => ({ path, finding }))
    );
  }

  /** It reads each record that has an outlier, so the board holds that one from now on. */
  #outliersOf({ enumValues, former }: Siblings): Map<string, Finding[]> {
    const compared = [...enumValues]
      .filter(([path, values]) => values.length > 0 && !this.#checked.get(path)?.findings.some(isError));
    return new Map(Array.from(findOutliers(compared, this.#consensus), ([path, outliers]) => {
      const file = this.get(path)?.file;
      const findings = file === undefined ? [] : applyControls(file, outliers, this.project.view).findings;
      for (const finding of former === undefined ? [] : addedFindings(former.outliers.get(path) ?? [], findings)) {
        this.uncovered.push({ path, finding, by: former!.by });
      }
      return [path, findings];
    }));
  }

  #check(file: RecordFile): Checked {
    return { file, findings: this.project.check(file).findings };
  }
}
