import { remember } from "../base/collections.ts";
import { ancestry, dirname, isWithin, join } from "../base/paths.ts";
import { checkLevels } from "../lint/controls/levels.ts";
import { checkInContext } from "../schema/inheritance.ts";
import { extendSchema, type Schema } from "../schema/schema.ts";
import { readStem, type Stem } from "../schema/stem.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import type { TemplateHome } from "../sites/site.ts";
import { loadJsonSchema, stemForJsonSchema } from "./json_schemas.ts";
import { readOptionalText } from "./read_text.ts";
import { isSiteNamedBelow, TEMPLATE_SIGNS, templateHomesAt } from "./site_templates.ts";
import type { Source } from "./source.ts";

/** What a folder inherits from those above it. */
export interface Folder {
  schema: Schema | undefined;
  /** The nearest folder whose `.stem` says `root: true`. */
  markedRoot: string | undefined;
  gitTop: string | undefined;
  /** The tools at or above it that have templates. There are none where no `.stem` names a site. */
  templateHomes: readonly TemplateHome[];
}

const NOTHING: Folder = { schema: undefined, markedRoot: undefined, gitTop: undefined, templateHomes: [] };

export interface FolderOptions {
  /** A JSON Schema that governs every file, besides any `.stem`. */
  jsonSchema?: string;
}

/** Finds and merges `.stem` files, each once. */
export class Folders {
  readonly #source: Source;
  readonly #cwd: string;
  readonly #known = new Map<string, Folder>();
  readonly #governed = new Map<Folder, Folder>();
  readonly #givenSchema: Stem | undefined;
  #last: { path: string; folder: Folder } | undefined;

  constructor(source: Source, cwd: string, { jsonSchema }: FolderOptions) {
    this.#source = source;
    this.#cwd = cwd;
    this.#givenSchema = jsonSchema === undefined ? undefined : stemForJsonSchema(source, jsonSchema);
  }

  /** `names`, the folder's listing, saves looking for files that are not there. */
  at(path: string, names?: ReadonlySet<string>): Folder {
    // Files come in order, and comparing two paths is quicker than hashing one.
    if (this.#last?.path !== path) this.#last = { path, folder: this.#byStems(path, names) };
    const { folder } = this.#last;
    const given = this.#givenSchema;
    if (given === undefined) return folder;
    // A JSON Schema says nothing of links, so on its own it turns on no check of them.
    return remember(this.#governed, folder, () => {
      const schema = extendSchema(folder.schema, given);
      if (folder.schema === undefined) {
        Object.assign(schema, { links: { ...schema.links, styles: [] }, base: this.#cwd });
      }
      return { ...folder, schema };
    });
  }

  #byStems(path: string, names?: ReadonlySet<string>): Folder {
    return this.#known.get(path) ?? remember(this.#known, path, () => {
      const above = dirname(path) === path ? NOTHING : this.#byStems(dirname(path));
      const isGitTop = names?.has(".git") ?? this.#source.kindOf(join(path, ".git")) !== undefined;
      // A `.stem` outside a repository governs it only by saying that it is a root.
      const inherited = isGitTop ? { ...above.markedRoot === undefined ? NOTHING : above, gitTop: path } : above;
      const stem = this.#readStem(join(path, STEM_NAME), names?.has(STEM_NAME) ?? true);
      const templateHomes = this.#templateHomes(path, names, inherited, stem);
      if (stem === undefined) {
        return templateHomes === inherited.templateHomes ? inherited : { ...inherited, templateHomes };
      }
      const schema = extendSchema(inherited.schema, stem);
      stem.levelsInForce = schema.levels;
      if (schema.usable) stem.findings.push(...checkInContext(stem, inherited.schema, schema), ...checkLevels(stem));
      return { schema, markedRoot: stem.isRoot ? path : inherited.markedRoot, gitTop: inherited.gitTop, templateHomes };
    });
  }

  /** The folder that holds the lock and the journal, and that no write may leave. `named` is the path as given. */
  rootOf(folder: string, named: string): string {
    const { markedRoot, gitTop } = this.at(folder);
    return markedRoot ?? gitTop ??
      (isWithin(this.#cwd, folder) && dirname(this.#cwd) !== this.#cwd ? this.#cwd : named);
  }

  #templateHomes(
    path: string,
    names: ReadonlySet<string> | undefined,
    inherited: Folder,
    stem: Stem | undefined,
  ): Folder["templateHomes"] {
    const source = this.#source;
    if (stem?.site !== undefined) {
      return [...ancestry(path)].filter((home) => isWithin(inherited.gitTop ?? home, home))
        .flatMap((home) => templateHomesAt(source, home));
    }
    const hasSign = TEMPLATE_SIGNS.some((name) => names?.has(name) ?? source.kindOf(join(path, name)) !== undefined);
    return hasSign && (inherited.schema?.site !== undefined || isSiteNamedBelow(source, path))
      ? [...inherited.templateHomes, ...templateHomesAt(source, path)]
      : inherited.templateHomes;
  }

  #readStem(path: string, mayExist: boolean): Stem | undefined {
    const decoded = mayExist ? readOptionalText(this.#source, path) : undefined;
    const stem = decoded && readStem(path, decoded);
    if (stem === undefined) return undefined;
    loadJsonSchema(this.#source, stem);
    return stem;
  }
}
