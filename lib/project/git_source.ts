import { groupBy, remember } from "../base/collections.ts";
import { basename, dirname, isInGitFolder, isWithin, join, resolve } from "../base/paths.ts";
import { DISK } from "./disk.ts";
import { Git, type GitEntry, SUBMODULE_MODE } from "./git.ts";
import { type EntryKind, type FolderEntry, type Source, TooLargeError } from "./source.ts";

const LINK = "120000";
const MOST_LINKS = 40;

/** A file, and the repository that has its bytes. */
type StoredFile = GitEntry & { git: Git };

/** The index or a commit, seen at the work tree's paths. What lies outside the repository comes from the disk. */
export class GitSource implements Source {
  readonly #git: Git;
  readonly #files = new Map<string, StoredFile>();
  readonly #folders = new Map<string, Map<string, EntryKind>>();
  readonly #blobs = new Map<string, Uint8Array>();

  /** `withSubmodules` fills each submodule that is checked out with the files of the commit that is recorded for it. */
  constructor(git: Git, entries: readonly GitEntry[], { withSubmodules } = { withSubmodules: false }) {
    this.#git = git;
    this.#folders.set(git.top, new Map());
    this.#add(git, entries, withSubmodules);
  }

  #add(git: Git, entries: readonly GitEntry[], withSubmodules: boolean): void {
    this.#folder(git.top).set(".git", "folder");
    for (const entry of entries) {
      if (entry.mode === SUBMODULE_MODE) {
        this.#folder(entry.path);
        const inner = withSubmodules ? Git.ofSubmodule(entry.path) : undefined;
        if (inner?.findCommit(entry.id) !== undefined) this.#add(inner, inner.entriesAt(entry.id), true);
      } else {
        this.#files.set(entry.path, { ...entry, git });
        this.#folder(dirname(entry.path)).set(basename(entry.path), entry.mode === LINK ? "link" : "file");
      }
    }
  }

  /** Fetches many files at once. Any other file costs a git process when it is first read. */
  async preload(wanted: (path: string) => boolean): Promise<void> {
    const missing = [...this.#files.values()].filter(({ path, id }) => !this.#blobs.has(id) && wanted(path));
    for (const [git, files] of groupBy(missing, ({ git }) => git)) {
      for (const [id, bytes] of await git.blobs([...new Set(files.map(({ id }) => id))])) this.#blobs.set(id, bytes);
    }
  }

  isInGit(path: string): boolean {
    return !this.#isOutside(path);
  }

  list(folder: string): FolderEntry[] {
    const real = this.realPath(folder);
    if (this.#isOutside(real)) return DISK.list(real);
    return Array.from(this.#folders.get(real) ?? [], ([name, kind]) => ({ name, kind }));
  }

  kindOf(path: string): "file" | "folder" | "other" | undefined {
    const real = this.#follow(path);
    if (real === undefined || this.#isOutside(real)) return real === undefined ? undefined : DISK.kindOf(real);
    return this.#files.has(real) ? "file" : "folder";
  }

  realPath(path: string): string {
    const real = this.#follow(path);
    if (real === undefined) throw new Deno.errors.NotFound(path);
    return this.#isOutside(real) ? DISK.realPath(real) : real;
  }

  readLink(path: string): string | undefined {
    const entry = this.#files.get(path);
    return entry?.mode === LINK ? new TextDecoder().decode(this.#blobOf(entry)) : undefined;
  }

  read(path: string, limit: number): Uint8Array {
    const real = this.realPath(path);
    if (this.#isOutside(real)) return DISK.read(real, limit);
    const entry = this.#files.get(real);
    if (entry === undefined) throw new Error("it is a folder");
    const bytes = this.#blobOf(entry);
    if (bytes.length > limit) throw new TooLargeError();
    return bytes;
  }

  #isOutside(path: string): boolean {
    return !isWithin(this.#git.top, path) || isInGitFolder(path);
  }

  #follow(path: string, links = 0): string | undefined {
    if (this.#folders.has(path) || isInGitFolder(path) || dirname(path) === path) return path;
    if (this.#isOutside(path) && DISK.kindOf(path) !== undefined) {
      // A link, or another spelling on a disk that ignores case, may lead back into the repository.
      const real = DISK.realPath(path);
      return this.#isOutside(real) ? path : this.#follow(real, links + 1);
    }
    const folder = this.#follow(dirname(path), links);
    if (folder === undefined || links > MOST_LINKS) return undefined;
    if (folder !== dirname(path)) return this.#follow(join(folder, basename(path)), links + 1);
    const entry = this.#files.get(path);
    if (entry?.mode !== LINK) return entry?.path;
    return this.#follow(resolve(folder, new TextDecoder().decode(this.#blobOf(entry))), links + 1);
  }

  #blobOf({ id, git }: StoredFile): Uint8Array {
    return remember(this.#blobs, id, () => git.blob(id));
  }

  #folder(path: string): Map<string, EntryKind> {
    return remember(this.#folders, path, () => {
      this.#folder(dirname(path)).set(basename(path), "folder");
      return new Map();
    });
  }
}
