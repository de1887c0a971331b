import { remember } from "../base/collections.ts";
import { dirname, isWithin, join } from "../base/paths.ts";
import { extendSchema, type Schema } from "../schema/schema.ts";
import { readStem, type Stem } from "../schema/stem.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import { readOptionalText } from "./read_text.ts";
import type { Source } from "./source.ts";

/** What a folder inherits from those above it. */
export interface Folder {
  schema: Schema | undefined;
  /** The nearest folder whose `.stem` says `root: true`. */
  markedRoot: string | undefined;
  gitTop: string | undefined;
}

const NOTHING: Folder = { schema: undefined, markedRoot: undefined, gitTop: undefined };

/** Finds and merges `.stem` files, each once. */
export class Folders {
  readonly #source: Source;
  readonly #cwd: string;
  readonly #known = new Map<string, Folder>();

  constructor(source: Source, cwd: string) {
    this.#source = source;
    this.#cwd = cwd;
  }

  /** `names`, the folder's listing, saves looking for files that are not there. */
  at(path: string, names?: ReadonlySet<string>): Folder {
    return this.#known.get(path) ?? remember(this.#known, path, () => {
      const above = dirname(path) === path ? NOTHING : this.at(dirname(path));
      const isGitTop = names?.has(".git") ?? this.#source.kindOf(join(path, ".git")) !== undefined;
      // A `.stem` outside a repository governs it only by saying that it is a root.
      const inherited = isGitTop ? { ...above.markedRoot === undefined ? NOTHING : above, gitTop: path } : above;
      const stem = names?.has(STEM_NAME) === false ? undefined : this.#readStem(join(path, STEM_NAME));
      if (stem === undefined) return inherited;
      const markedRoot = stem.isRoot ? path : inherited.markedRoot;
      return { schema: extendSchema(inherited.schema, stem), markedRoot, gitTop: inherited.gitTop };
    });
  }

  /** The folder that holds the lock and the journal, and that no write may leave. `named` is the path as given. */
  rootOf(folder: string, named: string): string {
    const { markedRoot, gitTop } = this.at(folder);
    return markedRoot ?? gitTop ??
      (isWithin(this.#cwd, folder) && dirname(this.#cwd) !== this.#cwd ? this.#cwd : named);
  }

  #readStem(path: string): Stem | undefined {
    const decoded = readOptionalText(this.#source, path);
    return decoded && readStem(path, decoded);
  }
}
