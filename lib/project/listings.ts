import { groupBy, remember } from "../base/collections.ts";
import { basename, dirname, isInGitFolder, isWithin, join } from "../base/paths.ts";
import type { Listing } from "../links/resolve.ts";
import type { Stem } from "../schema/stem.ts";
import { everyFolder } from "./every_folder.ts";
import { withoutSecondNames } from "./second_names.ts";
import type { FolderEntry } from "./source.ts";
import type { Selection, Target } from "./selection.ts";
import type { Tree } from "./tree.ts";

/** The records that the schema based at one folder governs. */
export interface Domain {
  /** Sorted. */
  paths: string[];
  targets: Map<string, Target>;
}

/** The `.stem` files of a domain. */
export interface DomainStems {
  stems: Stem[];
  /** Whether any of the stems makes a kind of change matter to other records, for each kind that has been asked about. */
  watched: Map<string, Map<object, boolean>>;
}

interface Walk {
  selection: Selection;
  byBase?: Map<string | undefined, Target[]>;
  stemsByBase?: Map<string, Stem[]>;
}

/** Which files there are, as the rules ask it. Each folder is walked and listed once, until `refresh`. */
export class Listings {
  readonly #tree: Tree;
  readonly #domains = new Map<string, Domain>();
  readonly #stems = new Map<string, DomainStems>();
  readonly #walks = new Map<string, Walk>();
  readonly #listings = new Map<string, Map<string, Listing>>();
  readonly #namesakes = new Map<string, Map<string, string[]>>();
  readonly #bases = new Map<string, string[]>();
  #walked: Walk | undefined;
  /** How many files the command works on. */
  selected = 0;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** A command has walked the tree already, so a domain within that walk needs none of its own. */
  reuse(selection: Selection): void {
    this.#walked = { selection };
    this.selected = selection.targets.length;
  }

  domainOf(base: string): Domain {
    return remember(this.#domains, base, () => this.#findDomain(base));
  }

  stemsOf(base: string): DomainStems {
    return remember(this.#stems, base, () => {
      const walk = this.#walkOver(base);
      walk.stemsByBase ??= groupBy(walk.selection.stems, ({ folder }) => this.#tree.folders.at(folder).schema!.base);
      const stems = (walk.stemsByBase.get(base) ?? []).flatMap(({ folder }) =>
        this.#tree.folders.at(folder).schema!.stems
      );
      return { stems: [...new Set(stems)], watched: new Map() };
    });
  }

  /** The folder of each schema that governs a record in a root. */
  basesBelow(root: string): readonly string[] {
    return remember(this.#bases, root, () => {
      const schemas = Array.from(
        this.#tree.select([root]).stems,
        ({ folder }) => this.#tree.folders.at(folder).schema!,
      );
      return [...new Set(schemas.filter(({ usable }) => usable).map(({ base }) => base))];
    });
  }

  /** The target of a record in a domain that has been asked for. */
  targetAt(path: string): Target | undefined {
    return this.#domains.get(this.#baseOf(path) ?? "")?.targets.get(path);
  }

  list(folder: string, root: string): Listing {
    return remember(remember(this.#listings, root, () => new Map()), folder, () => this.#list(folder, root));
  }

  filesNamed(base: string, name: string): readonly string[] {
    const byName = remember(this.#namesakes, base, () => {
      const visits = [...everyFolder(this.#tree.source, base)];
      const paths = visits.flatMap(({ path, files }) => files.map(({ name }) => join(path, name)));
      return groupBy(paths, (path) => basename(path).normalize());
    });
    return byName.get(name.normalize()) ?? [];
  }

  /** Looks again after files came or went. Returns the folders that list otherwise, and the records that did. */
  refresh(): { folders: string[]; records: string[] } {
    this.#walked = undefined;
    for (const known of [this.#namesakes, this.#bases, this.#stems, this.#walks]) known.clear();
    const folders: string[] = [];
    for (const [root, listings] of this.#listings) {
      for (const [folder, old] of listings) {
        const now = this.#list(folder, root);
        if (now.size === old.size && [...now].every(([name, kind]) => old.get(name) === kind)) continue;
        listings.set(folder, now);
        folders.push(folder);
      }
    }
    const records = [...this.#domains].flatMap(([base, old]) => {
      const now = this.#domains.set(base, this.#findDomain(base)).get(base)!;
      return [
        ...old.paths.filter((path) => !now.targets.has(path)),
        ...now.paths.filter((path) => !old.targets.has(path)),
      ];
    });
    return { folders, records };
  }

  #baseOf(path: string): string | undefined {
    return this.#tree.folders.at(dirname(path)).schema?.base;
  }

  #walkOver(base: string): Walk {
    const own = this.#tree.folders.at(base).schema?.stems[0];
    const covers = ({ folders, stems }: Selection): boolean =>
      folders.some((folder) => isWithin(folder, base)) && own !== undefined && stems.has(own);
    return this.#walked && covers(this.#walked.selection)
      ? this.#walked
      : remember(this.#walks, base, () => ({ selection: this.#tree.select([base]) }));
  }

  #findDomain(base: string): Domain {
    const walk = this.#walkOver(base);
    walk.byBase ??= groupBy(walk.selection.targets, ({ path }) => this.#baseOf(path));
    const targets = withoutSecondNames(walk.byBase.get(base) ?? [])
      .filter(({ obstacle, exclusion }) => obstacle === undefined && exclusion === undefined);
    return { paths: targets.map(({ path }) => path), targets: new Map(targets.map((target) => [target.path, target])) };
  }

  #list(folder: string, root: string): Listing {
    const { source } = this.#tree;
    const listing = new Map<string, "file" | "folder" | "outside">();
    for (const { name, kind } of this.#walked?.selection.listed.get(folder) ?? this.#entriesOf(folder)) {
      const real = kind === "link" ? source.kindOf(join(folder, name)) : kind;
      if (real === undefined || isInGitFolder(name)) continue;
      const isOutside = kind === "link" && !isWithin(source.realPath(root), source.realPath(join(folder, name)));
      listing.set(name, isOutside ? "outside" : real === "folder" ? "folder" : "file");
    }
    return listing;
  }

  /** A folder that cannot be listed is reported by the walk; to a link it is empty. */
  #entriesOf(folder: string): FolderEntry[] {
    const { source } = this.#tree;
    try {
      return source.kindOf(folder) === "folder" ? source.list(folder) : [];
    } catch {
      return [];
    }
  }
}
