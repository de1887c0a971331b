import { remember } from "../base/collections.ts";
import { isRecordName } from "../base/paths.ts";
import type { Move } from "../change/move/move.ts";
import type { EditableProject, RecordChange } from "../change/project.ts";
import type { Decoded } from "../document/decode.ts";
import type { Framing } from "../document/framing.ts";
import { childrenOf, isScalar, type Node } from "../document/node.ts";
import { check, type CheckOptions, type CheckResult } from "../lint/check.ts";
import type { RecordFile } from "../lint/finding.ts";
import type { Difference, Rule } from "../lint/rule.ts";
import { RULES } from "../lint/rule_list.ts";
import { storedValues } from "../lint/stored_values.ts";
import type { ProjectView } from "../lint/view.ts";
import type { Stem } from "../schema/stem.ts";
import { Probes } from "./answers.ts";
import { MovedSource } from "./moved_source.ts";
import { NewBlocks } from "./new_blocks.ts";
import { type Content, Overlay } from "./overlay.ts";
import { readOptionalText } from "./read_text.ts";
import type { Source } from "./source.ts";
import type { Selection, Target } from "./selection.ts";
import { Tree, type TreeOptions } from "./tree.ts";
import { TreeView } from "./tree_view.ts";

export interface ProjectOptions extends TreeOptions {
  /**
   * Takes only a file's own `.stem` files to say whether others may depend on it. That spares a walk of the whole tree,
   * and is enough where nothing is going to be written.
   */
  trustsOwnStems?: boolean;
}

/** Many rules are asked about each change. */
const spellings = new WeakMap<Difference, string>();

/** How far it is known who asks what, by one list of rules. */
interface Learning {
  probes: Probes;
  /** The schemas whose every record has been considered. */
  bases: Set<string>;
}

/**
 * One view of a tree, over the disk or git, with unsaved texts laid over it. It records what each check asked, so that it
 * can say whose findings a change makes stale.
 */
export class Project implements EditableProject {
  readonly #overlay: Overlay;
  readonly #options: ProjectOptions;
  #tree: Tree;
  #view: TreeView;
  #newBlocks: NewBlocks | undefined;
  /** Each file that has been checked, and whether that showed that it asks nothing, by any rule. */
  readonly #checked = new Map<string, boolean>();
  readonly #learnt = new Map<readonly Rule[], Learning>();
  #steps = 0;

  constructor(source: Source, cwd: string, options: ProjectOptions = {}) {
    this.#overlay = new Overlay(source);
    this.#options = options;
    this.#tree = new Tree(this.#overlay, cwd, options);
    this.#view = new TreeView(this.#tree);
  }

  /** Where the files are, with their roots and schemas. A change to a `.stem` replaces it. */
  get tree(): Tree {
    return this.#tree;
  }

  get view(): ProjectView {
    return this.#view;
  }

  /** Another project, with the files of this one, unsaved texts included, as a move would leave them. */
  fork(cwd: string, move?: Move): Project {
    const source = move === undefined ? this.#overlay : new MovedSource(this.#overlay, move);
    return new Project(source, cwd, this.#options);
  }

  select(paths: readonly string[]): Selection {
    const selection = this.#tree.select(paths);
    this.#view.listings.reuse(selection);
    return selection;
  }

  read(target: Target): RecordFile {
    return this.#view.open(target);
  }

  textOf(path: string): Decoded | undefined {
    const text = this.#overlay.get(path);
    return typeof text === "string" ? { text } : readOptionalText(this.#overlay, path);
  }

  framingFor(file: RecordFile): Framing {
    return (this.#newBlocks ??= new NewBlocks(this.#overlay)).framingFor(file, this.#view.rootOf(file.path));
  }

  check(file: RecordFile, options: CheckOptions = {}): CheckResult {
    const { answers } = this.#view;
    const result = answers.record(file.path, () => check(file, this.#view, options));
    const asks = answers.hasAsked(file.path);
    this.#checked.set(file.path, !asks && (options.rules ?? RULES) === RULES);
    return result;
  }

  tryOut(file: RecordFile, options?: CheckOptions): CheckResult {
    return check(file, this.#view, options);
  }

  /** Any file that is no Markdown may be a `.stem`, an ignore file or a schema, and then every finding is stale. */
  update(texts: ReadonlyMap<string, string | null>): Set<string> {
    for (const [path, text] of texts) this.#lay(path, text);
    return this.#noteChanges([...texts.keys()], (path) => texts.get(path) !== null);
  }

  advance(texts: ReadonlyMap<string, string>): { step: number; stale: Set<string> } {
    const { answers } = this.#view;
    const step = answers.step = ++this.#steps;
    try {
      return { step, stale: this.update(texts) };
    } finally {
      answers.step = undefined;
    }
  }

  lastStepFor(path: string): number {
    return this.#view.answers.lastStepFor(path);
  }

  /** Takes back `update`, so that the source shows again. */
  uncover(paths: readonly string[]): Set<string> {
    for (const path of paths) this.#lay(path, undefined);
    return this.refresh(paths);
  }

  /** For a project that lives long: drops the answers that have not been needed since the last call. */
  sweep(): void {
    this.#view.answers.sweep();
  }

  /** Drops the surveys that edits have outdated, which `update` does not. Returns the paths whose findings are stale. */
  forgetSurveys(): Set<string> {
    const { answers } = this.#view;
    const stale = new Set<string>();
    // One survey may rest on another.
    for (let outdated; (outdated = answers.takeOutdated()).length > 0;) {
      for (const path of answers.forget(outdated)) stale.add(path);
    }
    return stale;
  }

  /** As `update`, for files that have changed in the source. */
  refresh(paths: readonly string[]): Set<string> {
    this.#newBlocks = undefined;
    const stale = this.#noteChanges(paths, (path) => this.#overlay.kindOf(path) === "file");
    return new Set([...stale, ...this.forgetSurveys()]);
  }

  suppose<T>(
    texts: ReadonlyMap<string, string>,
    rules: readonly Rule[],
    look: (askers: ReadonlyMap<string, ReadonlySet<string>>) => T,
  ): T {
    return this.#supposing(
      texts,
      rules,
      (change) => look(new Map(Array.from(texts, (one) => [one[0], change(new Map([one]))]))),
    );
  }

  supposeAtOnce<T>(
    texts: ReadonlyMap<string, string>,
    rules: readonly Rule[],
    look: (askers: ReadonlySet<string>) => T,
  ): T {
    return this.#supposing(texts, rules, (change) => look(change(texts)));
  }

  isWatched(file: RecordFile, change: Difference, rules: readonly Rule[]): boolean {
    return this.#basesRound(file, change).some((base) => rules.some((rule) => this.#watches(rule, base, file, change)));
  }

  learnQuestions(change: RecordChange, rules: readonly Rule[]): void {
    const { edited, difference } = change;
    for (const base of this.#basesRound(edited, difference)) {
      const watching = rules.filter((rule) => this.#watches(rule, base, edited, difference));
      if (watching.length > 0) this.#learnIn(base, change, rules, watching.every(({ asksByValue }) => asksByValue));
    }
  }

  /** `work` is given a function that lays some of the texts, and returns who asks about them. All are taken back after it. */
  #supposing<T>(
    texts: ReadonlyMap<string, string>,
    rules: readonly Rule[],
    work: (change: (texts: ReadonlyMap<string, string>) => Set<string>) => T,
  ): T {
    const probes = this.#learnt.get(rules)?.probes;
    const earlier = new Map(Array.from(texts.keys(), (path) => [path, this.#overlay.get(path)]));
    const change = (some: ReadonlyMap<string, Content | undefined>): Set<string> => {
      for (const [path, text] of some) this.#lay(path, text);
      return this.#askersOf([...some.keys()], probes);
    };
    this.#view.answers.isSupposing = true;
    try {
      return work(change);
    } finally {
      if (earlier.size > 0) change(earlier);
      this.#view.answers.isSupposing = false;
    }
  }

  /** The schemas whose records may depend on a file. Values are compared within one, but a link may come from any. */
  #basesRound({ path, schema }: RecordFile, { mayHaveOtherAnchors }: Difference): string[] {
    const own = schema?.usable ? [schema.base] : [];
    if (!mayHaveOtherAnchors || this.#options.trustsOwnStems) return own;
    return [...new Set([...own, ...this.#view.listings.basesBelow(this.#view.rootOf(path))])];
  }

  #learnIn(
    base: string,
    { original, edited, difference }: RecordChange,
    rules: readonly Rule[],
    isByValue: boolean,
  ): void {
    const view = this.#view;
    const learning = remember(
      this.#learnt,
      rules,
      (): Learning => ({ probes: new Probes(), bases: new Set() }),
    );
    const { probes, bases } = learning;
    const probe = (path: string): void => {
      probes.outdated.delete(path);
      const file = view.read(path);
      if (file !== undefined) view.answers.record(path, () => check(file, view, { rules }), probes);
    };
    for (const path of [...probes.outdated]) probe(path);
    const mayAsk = (path: string): boolean => !probes.byPath.has(path) && !this.#checked.get(path);
    if (bases.has(base)) return;
    const texts = [original!, edited].map(storedValues)
      .flatMap(({ pairs }) => difference.keys.flatMap((key) => textsIn(pairs.get(key)?.value)));
    const concerned = isByValue ? view.mentionsOf(base, texts, () => true) : undefined;
    if (concerned === undefined) bases.add(base);
    const paths = concerned ?? view.listings.domainOf(base).paths;
    for (const path of view.readingAhead(base, paths.filter(mayAsk))) probe(path);
  }

  #watches(rule: Rule, base: string, file: RecordFile, change: Difference): boolean {
    if (rule.overlooks?.(file, change, this.#view)) return false;
    const watches = (stem: Stem): boolean => rule.watches?.(stem, change) ?? false;
    if (this.#options.trustsOwnStems) return file.schema!.stems.some(watches);
    const { stems, watched } = this.#view.listings.stemsOf(base);
    // One `.stem` may hold the formula that reads the file, and another the rule that sees its result.
    const runs = (stem: Stem): boolean => rule.isAskedFor?.(stem) ?? true;
    const byRule = remember(watched, remember(spellings, change, () => JSON.stringify(change)), () => new Map());
    return remember(byRule, rule, () => stems.some(watches) && stems.some(runs));
  }

  #lay(path: string, text: Content | undefined): void {
    const target = this.#view.targets.get(path);
    const isKnown = target !== undefined && target.obstacle === undefined;
    const wasHidden = this.#overlay.get(path) === null;
    this.#overlay.set(path, text, isKnown && !wasHidden);
    // A file is read by its real path.
    const realPath = isKnown ? target.realPath : text === null ? path : this.#tree.named(path).realPath;
    if (realPath !== path) this.#overlay.set(realPath, text, isKnown);
  }

  #noteChanges(paths: readonly string[], exists: (path: string) => boolean): Set<string> {
    if (!paths.every(isRecordName)) return this.#startAgain();
    const isEdited = (path: string): boolean =>
      exists(path) && this.#view.targets.get(path)?.obstacle === undefined &&
      this.#view.targets.has(path);
    const cameOrWent = paths.filter((path) => !isEdited(path));
    const { questions, records } = cameOrWent.length === 0
      ? { questions: [], records: [] }
      : this.#view.afterRelisting(cameOrWent);
    const changed = [...paths, ...records];
    const stale = new Set([...changed, ...this.#view.answers.forget(questions), ...this.#askersOf(changed)]);
    for (const path of cameOrWent.length === 0 ? [] : this.forgetSurveys()) stale.add(path);
    for (const path of changed) if (this.#checked.has(path)) this.#checked.set(path, false);
    return stale;
  }

  /** Tells the view of new texts, and returns the files whose checks, or else whose `probes`, relied on the old ones. */
  #askersOf(paths: readonly string[], probes?: Probes): Set<string> {
    const view = this.#view;
    const realPaths = paths.map((path) => view.targets.get(path)?.realPath ?? path);
    const names = new Set([...paths, ...realPaths.flatMap((real) => [real, ...view.secondNames.get(real) ?? []])]);
    const askers = view.answers.forget([...names].flatMap((name) => view.afterEdit(name)), probes);
    for (const name of names) {
      if (this.#checked.has(name) || probes?.byPath.has(name)) askers.add(name);
      if (!view.answers.isSupposing) { for (const learnt of this.#learnt.values()) learnt.probes.outdated.add(name); }
    }
    return askers;
  }

  #startAgain(): Set<string> {
    const stale = new Set(this.#checked.keys());
    this.#tree = new Tree(this.#overlay, this.#tree.cwd, this.#options);
    this.#view = new TreeView(this.#tree);
    for (const known of [this.#checked, this.#learnt]) known.clear();
    return stale;
  }
}

function textsIn(node: Node | undefined): string[] {
  return node === undefined ? [] : isScalar(node) ? [node.text] : childrenOf(node).flatMap(textsIn);
}
