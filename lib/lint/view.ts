import { isScalar, type Mapping, type Node } from "../document/node.ts";
import type { FileView } from "../links/resolve.ts";
import type { Levels } from "../schema/levels.ts";
import type { Schema } from "../schema/schema.ts";
import type { DeclaredSite } from "../schema/stem.ts";
import type { SiteView } from "../sites/routes.ts";
import type { RecordFile } from "./finding.ts";
import type { Members } from "./members.ts";

/** What is kept of a record that another's checks depend on. */
export interface Summary {
  path: string;
  schema: Schema | undefined;
  values: Mapping;
  /** False if its frontmatter does not parse, so that its values are unknown. */
  isReadable: boolean;
}

/** A content folder that is a symbolic link, and the folder that it leads to. */
export interface LinkedFolder {
  link: string;
  real: string;
}

export interface SiteHome extends Pick<SiteView, "home" | "layout" | "stemFolder" | "top" | "files"> {
  linked: readonly LinkedFolder[];
}

/**
 * All that a rule may ask about other files. The project answers, and records each question, so that it knows whose
 * findings an edit makes stale. Nothing is read until a rule asks.
 */
export interface ProjectView extends FileView {
  /** Undefined if there is no such Markdown file within its root. */
  read(path: string): RecordFile | undefined;
  /** A caller that gives `keys` looks at no other values, and so is not stale when those change. */
  summaryOf(path: string, keys?: readonly string[]): Summary | undefined;
  anchorsOf(path: string): ReadonlySet<string> | undefined;
  /** The records of one schema that are in or below `folder`, sorted. */
  recordsBelow(schema: Schema, folder: string): readonly string[];
  /** The records that have `text` at the key path `names`, sorted. A list stands for each of its items. */
  holdersOf(schema: Schema, names: readonly string[], text: string): readonly string[];
  /** `holdersOf` for every value there is. It reads every record, and no check may rest on it. */
  holdersByValue(schema: Schema, names: readonly string[]): ReadonlyMap<string, readonly string[]>;
  /** Whether `holdersOf` has any record but `path`. Most changes to the holders leave this answer as it is. */
  isHeldElsewhere(schema: Schema, names: readonly string[], text: string, path: string): boolean;
  /** As `holdersOf`, for values that `textsOf` works out. `name` stands for that function. */
  holdersBy(schema: Schema, name: string, textsOf: (path: string) => string[], text: string): readonly string[];
  /** The holders of `text` at a top-level key, for an answer that is kept in parts. With `textsOf`, as in `holdersBy`. */
  groupOf(schema: Schema, name: string, text: string, textsOf?: (path: string) => string[]): Members;
  /** The values at `names` in any record that `text` may be a misspelling of, the nearest first. */
  nearValues(schema: Schema, names: readonly string[], text: string): string[];
  /** For an answer that `once` keeps, and that goes on asking afterwards: a change to these top-level keys makes it stale. */
  dependOnKeys(schema: Schema, keys: readonly string[]): void;
  /** Where the site that a `.stem` names has its config. */
  homeOf(site: DeclaredSite): SiteHome;
  /** What `rules:` says in a file's folder, even if no schema holds for the file. Undefined if no `.stem` is above it. */
  levelsAt(path: string): Levels | undefined;
  /** How often the baseline knows each finding of a file or folder, by `findingKey`. */
  baselineOf(path: string): ReadonlyMap<string, number>;
  /** Orders the last commits of two files; 0 if it is the same commit, or either file has none. */
  compareCommits(a: string, b: string): number;
  /** Shares work among the checks of many files. The answer is kept until something that `work` asked has changed. */
  once<T>(question: string, work: () => T): T;
  /** As `once`, but the answer is kept until a file is saved, comes or goes. Edits in memory leave it as it is. */
  survey<T>(question: string, work: () => T): T;
}

/** The text of each plain value at a key path, through any lists on the way. */
export function textsAt(node: Node | undefined, names: readonly string[]): string[] {
  if (node?.type === "sequence") return node.items.flatMap((item) => textsAt(item, names));
  if (node?.type === "mapping" && names.length > 0) return textsAt(node.pairs.get(names[0]!)?.value, names.slice(1));
  return node !== undefined && isScalar(node) && node.type !== "null" && names.length === 0 ? [node.text] : [];
}
