import { remember } from "../base/collections.ts";
import { stringifyJson } from "../base/json.ts";
import { ancestry, basename, dirname, isCursorRuleName, isRecordName, join } from "../base/paths.ts";
import { placeIn } from "../base/search.ts";
import { detached } from "../document/detached.ts";
import { emptyMapping, toPlain } from "../document/node.ts";
import { anchorsOf } from "../links/anchors.ts";
import type { Listing } from "../links/resolve.ts";
import type { RecordFile } from "../lint/finding.ts";
import { isTemplate } from "../lint/is_template.ts";
import { type Members, PART, type Stretch, stretchesRound } from "../lint/members.ts";
import { storedValues } from "../lint/stored_values.ts";
import { type ProjectView, type SiteHome, type Summary, textsAt } from "../lint/view.ts";
import type { Schema } from "../schema/schema.ts";
import type { DeclaredSite } from "../schema/stem.ts";
import { Answers } from "./answers.ts";
import { pathInBaseline, readBaseline } from "./baselines.ts";
import { commitOrder } from "./commits.ts";
import { Listings } from "./listings.ts";
import { type FieldTest, Mentions } from "./mentions.ts";
import type { Place, Target } from "./selection.ts";
import { findSiteHome } from "./site_home.ts";
import type { Tree } from "./tree.ts";
import { digitsOf, ValueIndex } from "./value_index.ts";

/** Up to this many values are looked for in the text of the records. Beyond it, parsing them all is quicker. */
const MOST_SEARCHES = 200;

/** The holders of one key's values. Until it is whole, it has only the records that a search has turned up. */
interface KeyIndex {
  index: ValueIndex;
  searched: Set<string> | "whole";
}

/** Answers the rules' questions from a tree. Each method notes its question, and `afterEdit` says which have new answers. */
export class TreeView implements ProjectView {
  readonly answers: Answers = new Answers();
  readonly listings: Listings;
  readonly compareCommits: ProjectView["compareCommits"];
  /** Each file that has been read, as it was found: that says where it really is, and whether a schema holds for it. */
  readonly targets: Map<string, Target> = new Map();
  /** The other names of each file that was read through a link. */
  readonly secondNames: Map<string, Set<string>> = new Map();
  readonly #tree: Tree;
  readonly #summaries = new Map<string, Summary | undefined>();
  readonly #anchors = new Map<string, Set<string> | undefined>();
  /** By schema base, and then by key path. */
  readonly #indexes = new Map<string, Map<string, KeyIndex>>();
  /** By schema base, and then by name. */
  readonly #workedOut = new Map<string, Map<string, { index: ValueIndex; renew(path: string): string[] }>>();
  readonly #mentions = new Map<string, Mentions>();
  readonly #watchedKeys = new Set<string>();
  /** Each list of keys that a summary has been asked for by, as JSON. */
  readonly #keyLists = new Set<string>();
  #searches = 0;
  readonly #baselines = new Map<string, Map<string, Map<string, number>>>();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.listings = new Listings(tree);
    this.compareCommits = commitOrder(tree.folders);
  }

  open(target: Target): RecordFile {
    const { path, realPath } = target;
    this.targets.set(path, target);
    if (realPath !== path) remember(this.secondNames, realPath, () => new Set()).add(path);
    return this.#tree.read(target);
  }

  read(path: string): RecordFile | undefined {
    this.answers.note(`text ${path}`);
    return this.#read(path);
  }

  summaryOf(path: string, keys?: readonly string[]): Summary | undefined {
    const named = keys && JSON.stringify(keys);
    if (named !== undefined) this.#keyLists.add(named);
    this.answers.note(named === undefined ? `values ${path}` : `values ${named} ${path}`);
    return this.#summaryOf(path);
  }

  anchorsOf(path: string): ReadonlySet<string> | undefined {
    this.answers.note(`anchors ${path}`);
    return this.#anchorsOf(path);
  }

  recordsBelow({ base }: Schema, folder: string): readonly string[] {
    this.answers.note(`below ${folder}`);
    const { paths } = this.listings.domainOf(base);
    const prefix = join(folder, "");
    // "0" is the character after "/".
    return paths.slice(placeIn(paths, prefix), placeIn(paths, `${prefix.slice(0, -1)}0`));
  }

  holdersOf({ base }: Schema, names: readonly string[], text: string): readonly string[] {
    this.answers.note(`holders ${base} ${JSON.stringify(names)} ${text}`);
    return this.#holdersOf(base, names, text);
  }

  holdersByValue({ base }: Schema, names: readonly string[]): ReadonlyMap<string, readonly string[]> {
    return this.#indexOf(base, names, "all").holders;
  }

  isHeldElsewhere({ base }: Schema, names: readonly string[], text: string, path: string): boolean {
    this.answers.note(`held ${base} ${JSON.stringify(names)} ${text}`);
    return this.#holdersOf(base, names, text).some((other) => other !== path);
  }

  holdersBy({ base }: Schema, name: string, textsOf: (path: string) => string[], text: string): readonly string[] {
    this.answers.note(`holders ${base} ${name} ${text}`);
    return this.#holdersBy(base, name, textsOf, text);
  }

  groupOf({ base }: Schema, name: string, text: string, textsOf?: (path: string) => string[]): Members {
    const question = `holders ${base} ${textsOf === undefined ? JSON.stringify([name]) : name} ${text}`;
    const holders = (asked: string): readonly string[] => {
      this.answers.note(asked);
      return textsOf === undefined ? this.#holdersOf(base, [name], text) : this.#holdersBy(base, name, textsOf, text);
    };
    // A record has the place that it has among all those of its schema.
    const records = (): readonly string[] => {
      this.answers.note(`below ${base}`);
      return this.listings.domainOf(base).paths;
    };
    return {
      all: () => holders(question),
      places: () => records().length,
      fewIn: (stretch) => {
        const [all, paths] = [holders(askedIn(stretch, question)), records()];
        const before = (place: number): number => place < paths.length ? placeIn(all, paths[place]!) : all.length;
        const [start, end] = [before(stretch.from), before(stretch.from + stretch.size)];
        return end - start > PART ? undefined : all.slice(start, end);
      },
    };
  }

  nearValues({ base }: Schema, names: readonly string[], text: string): string[] {
    const digits = digitsOf(text);
    this.answers.noteWording(`alike ${base} ${JSON.stringify(names)} ${digits}`);
    return this.#indexOf(base, names, `digits ${digits}`, (mentions, counts) => mentions.ofDigits(digits, counts))
      .near(text);
  }

  dependOnKeys({ base }: Schema, keys: readonly string[]): void {
    for (const key of keys) {
      this.#watchedKeys.add(key);
      this.answers.note(`key ${base} ${key}`);
    }
  }

  /** The records of a schema that may have one of the texts as a value; undefined if it is quicker to look at all. */
  mentionsOf(base: string, texts: readonly string[], counts: FieldTest): string[] | undefined {
    return this.#search(base, texts.length, (mentions) => texts.flatMap((text) => mentions.of(text, counts)));
  }

  /** Yields records of a schema, for a job that is going to read each. */
  *readingAhead(base: string, paths: readonly string[]): Generator<string> {
    const { targets } = this.listings.domainOf(base);
    for (const { path } of this.#tree.readingAhead(paths.map((path) => targets.get(path)!))) yield path;
  }

  list(folder: string, root: string): Listing {
    this.answers.note(`list ${folder}`);
    return this.listings.list(folder, root);
  }

  filesNamed(base: string, name: string): readonly string[] {
    this.answers.note(`named ${name.normalize()}`);
    return this.listings.filesNamed(base, name);
  }

  rootOf(path: string): string {
    const { folders } = this.#tree;
    const { markedRoot, gitTop, schema } = folders.at(dirname(path));
    // Where darn is run from must not decide whether a link resolves.
    return markedRoot ?? gitTop ?? schema?.base ?? folders.rootOf(dirname(path), dirname(path));
  }

  homeOf(site: DeclaredSite): SiteHome {
    return findSiteHome(this.#tree, site);
  }

  levelsAt(path: string): Schema["levels"] | undefined {
    return this.#tree.folders.at(dirname(path)).schema?.levels;
  }

  baselineOf(path: string): ReadonlyMap<string, number> {
    const tree = this.#tree;
    const place: Place = this.targets.get(path) ??
      (tree.source.kindOf(path) === "folder" ? tree.placeOfFolder(path) : tree.named(path));
    const byPath = remember(this.#baselines, place.root, () => readBaseline(tree.source, place.root).countsByPath());
    return byPath.get(pathInBaseline(place)) ?? new Map();
  }

  once<T>(question: string, work: () => T): T {
    return this.answers.once(`once ${question}`, work);
  }

  survey<T>(question: string, work: () => T): T {
    return this.answers.survey(`once ${question}`, work);
  }

  /** After files came or went: the questions with new answers, and the records that joined or left a schema. */
  afterRelisting(paths: readonly string[]): { questions: string[]; records: string[] } {
    for (const path of paths) this.targets.delete(path);
    const { folders, records } = this.listings.refresh();
    const questions = [
      ...folders.map((folder) => `list ${folder}`),
      ...paths.map((path) => `named ${basename(path).normalize()}`),
      ...records.flatMap((path) => Array.from(ancestry(dirname(path)), (folder) => `below ${folder}`)),
    ];
    return { questions, records };
  }

  /** After a file's text changed: the questions with new answers. What nobody has asked is not worked out. */
  afterEdit(path: string): string[] {
    const questions = [`text ${path}`];
    const differs = <T>(cache: Map<string, T>, now: () => T, spell: (answer: T) => string): boolean => {
      const old = cache.has(path) ? spell(cache.get(path)!) : undefined;
      return cache.delete(path) && spell(now()) !== old;
    };
    const base = this.#tree.folders.at(dirname(path)).schema?.base ?? "";
    const before = this.#summaries.get(path);
    if (differs(this.#summaries, () => this.#summaryOf(path), spellSummary)) {
      const keys = [...this.#watchedKeys].filter((key) =>
        spellKey(before, key) !== spellKey(this.#summaryOf(path), key)
      );
      questions.push(`values ${path}`, ...keys.map((key) => `key ${base} ${key}`));
      for (const named of this.#keyLists) {
        const spell = (summary: Summary | undefined): string => spellSummary(summary, JSON.parse(named));
        if (spell(before) !== spell(this.#summaryOf(path))) questions.push(`values ${named} ${path}`);
      }
    }
    if (
      differs(this.#anchors, () => this.#anchorsOf(path), (anchors) => JSON.stringify(anchors ? [...anchors] : null))
    ) {
      questions.push(`anchors ${path}`);
    }
    this.#mentions.get(base)?.noteEdit(path);
    for (const [key, { index }] of this.#indexes.get(base) ?? []) {
      const isRecord = this.listings.domainOf(base).targets.has(path);
      for (const text of index.set(path, isRecord ? textsAt(this.#summaryOf(path)?.values, JSON.parse(key)) : [])) {
        const { length } = index.holdersOf(text);
        questions.push(...this.#holdersQuestions(base, key, text, path), `key ${base} ${JSON.parse(key)[0]}`);
        if (length <= 2) questions.push(`held ${base} ${key} ${text}`);
        if (length <= 1) questions.push(`alike ${base} ${key} ${digitsOf(text)}`);
      }
    }
    for (const [name, { renew }] of this.#workedOut.get(base) ?? []) {
      this.answers.follow(`index ${name} ${path}`, () => renew(path));
      questions.push(`index ${name} ${path}`);
    }
    return questions;
  }

  #read(path: string): RecordFile | undefined {
    const target = this.targets.get(path) ?? this.listings.targetAt(path) ??
      (isRecordName(path) ? this.#tree.named(path) : undefined);
    return target === undefined || target.obstacle !== undefined ? undefined : this.open(target);
  }

  #summaryOf(path: string): Summary | undefined {
    return remember(this.#summaries, path, () => {
      const record = this.#read(path);
      return record &&
        {
          path,
          schema: record.schema,
          values: isTemplate(record) ? emptyMapping() : detached(storedValues(record)),
          isReadable: !record.document.problem || isTemplate(record),
        };
    });
  }

  /** Reads the summaries of many records together, and returns their paths. The default is all that the schema has. */
  #summarise(base: string, paths: readonly string[] = this.listings.domainOf(base).paths): readonly string[] {
    for (const path of this.readingAhead(base, paths.filter((path) => !this.#summaries.has(path)))) {
      this.#summaryOf(path);
    }
    return paths;
  }

  #anchorsOf(path: string): Set<string> | undefined {
    return remember(this.#anchors, path, () => {
      const record = isCursorRuleName(path) ? undefined : this.#read(path);
      return record && structuredClone(anchorsOf(record.document));
    });
  }

  #holdersOf(base: string, names: readonly string[], text: string): readonly string[] {
    return this.#indexOf(base, names, `text ${text}`, (mentions, counts) => mentions.of(text, counts)).holdersOf(text);
  }

  #holdersBy(base: string, name: string, textsOf: (path: string) => string[], text: string): readonly string[] {
    return remember(remember(this.#workedOut, base, () => new Map()), name, () => {
      const index = new ValueIndex();
      const changedBy = (path: string): string[] =>
        index.set(path, this.listings.domainOf(base).targets.has(path) ? textsOf(path) : []);
      const renew = (path: string): string[] =>
        changedBy(path).flatMap((text) => this.#holdersQuestions(base, name, text, path));
      for (const path of this.#summarise(base)) {
        this.answers.follow(`index ${name} ${path}`, () => renew(path));
        this.answers.workOn(`index ${name} ${path}`, () => changedBy(path));
      }
      return { index, renew };
    }).index.holdersOf(text);
  }

  /** The questions with new answers when a record gains or loses a value. */
  #holdersQuestions(base: string, name: string, text: string, path: string): string[] {
    const question = `holders ${base} ${name} ${text}`;
    const { paths } = this.listings.domainOf(base);
    return [question, ...stretchesRound(placeIn(paths, path), paths.length).map((part) => askedIn(part, question))];
  }

  /** The index of a key, with at least the records that `find` turns up, or else all. `wanted` stands for `find`. */
  #indexOf(
    base: string,
    names: readonly string[],
    wanted: string,
    find?: (mentions: Mentions, counts: FieldTest) => string[],
  ): ValueIndex {
    const known = remember(
      remember(this.#indexes, base, () => new Map<string, KeyIndex>()),
      JSON.stringify(names),
      (): KeyIndex => ({ index: new ValueIndex(), searched: new Set() }),
    );
    const { index, searched } = known;
    if (searched === "whole" || searched.has(wanted)) return index;
    const found = find && this.#search(base, 1, (mentions) => find(mentions, ({ name }) => name === names[0]));
    for (const path of this.#summarise(base, found)) index.set(path, textsAt(this.#summaryOf(path)?.values, names));
    known.searched = found === undefined ? "whole" : searched.add(wanted);
    return index;
  }

  #search(base: string, searches: number, find: (mentions: Mentions) => string[]): string[] | undefined {
    const { targets } = this.listings.domainOf(base);
    const { selected } = this.listings;
    if ((this.#searches += searches) > MOST_SEARCHES || selected > MOST_SEARCHES || selected >= targets.size) {
      return undefined;
    }
    const mentions = remember(this.#mentions, base, () => new Mentions(this.#tree, [...targets.values()]));
    return [...new Set(find(mentions))].filter((path) => targets.has(path)).sort();
  }
}

function askedIn({ from, size }: Stretch, question: string): string {
  return `${from} ${size} ${question}`;
}

function spellKey(summary: Summary | undefined, key: string): string {
  const value = summary?.values.pairs.get(key)?.value;
  return stringifyJson(value === undefined ? null : toPlain(value, ({ type, text }) => `${type} ${text}`));
}

/** Equal for two summaries that no rule can tell apart, or none that looks only at `keys`. */
function spellSummary(summary: Summary | undefined, keys?: readonly string[]): string {
  if (summary === undefined) return "";
  const entries = Object.entries(toPlain(summary.values, ({ type, text }) => `${type} ${text}`) as object);
  return stringifyJson([summary.isReadable, entries.filter(([key]) => keys?.includes(key) ?? true)]);
}
