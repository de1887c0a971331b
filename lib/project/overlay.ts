import { remember } from "../base/collections.ts";
import { basename, dirname, join } from "../base/paths.ts";
import { type EntryKind, type FolderEntry, type Source, TooLargeError } from "./source.ts";

/** A file's text or bytes. Null hides the file. */
export type Content = string | Uint8Array | null;

/** A source with unsaved texts laid over it. Nothing is written to what lies beneath. */
export class Overlay implements Source {
  readonly #beneath: Source;
  readonly #texts = new Map<string, Content>();
  /** For each folder, the entries that only the overlay has. */
  readonly #added = new Map<string, Map<string, EntryKind>>();

  constructor(beneath: Source) {
    this.#beneath = beneath;
  }

  get(path: string): Content | undefined {
    return this.#texts.get(path);
  }

  /** Undefined uncovers what lies beneath. `isKnown` spares asking whether there is a file to cover. */
  set(path: string, text: Content | undefined, isKnown: boolean): void {
    if (text === undefined) this.#texts.delete(path);
    else this.#texts.set(path, text);
    if (text === undefined || text === null) return this.#forget(path);
    for (let at = path; !isKnown && this.#beneath.kindOf(at) === undefined && dirname(at) !== at; at = dirname(at)) {
      remember(this.#added, dirname(at), () => new Map()).set(basename(at), at === path ? "file" : "folder");
    }
  }

  list(folder: string): FolderEntry[] {
    if (this.#texts.size === 0) return this.#beneath.list(folder);
    const beneath = this.#addedKind(folder) === undefined ? this.#beneath.list(folder) : [];
    const added = this.#added.get(folder) ?? new Map<string, EntryKind>();
    return [
      ...beneath.filter(({ name }) => this.#texts.get(join(folder, name)) !== null && !added.has(name)),
      ...Array.from(added, ([name, kind]) => ({ name, kind })),
    ];
  }

  kindOf(path: string): ReturnType<Source["kindOf"]> {
    const text = this.#texts.get(path);
    if (text !== undefined) return text === null ? undefined : "file";
    return this.#addedKind(path) === "folder" ? "folder" : this.#beneath.kindOf(path);
  }

  realPath(path: string): string {
    if (this.#texts.get(path) === null) throw new Deno.errors.NotFound(path);
    return this.#addedKind(path) === undefined
      ? this.#beneath.realPath(path)
      : join(this.realPath(dirname(path)), basename(path));
  }

  read(path: string, limit: number): Uint8Array {
    const text = this.#texts.get(path);
    if (text === undefined) return this.#beneath.read(path, limit);
    if (text === null) throw new Deno.errors.NotFound(path);
    const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
    if (bytes.length > limit) throw new TooLargeError();
    return bytes;
  }

  readLink(path: string): string | undefined {
    return this.#beneath.readLink?.(path);
  }

  isOnDisk(path: string): boolean {
    return (this.#texts.size === 0 || !this.#texts.has(path)) && (this.#beneath.isOnDisk?.(path) ?? false);
  }

  isInGit(path: string): boolean {
    return this.#beneath.isInGit?.(path) ?? false;
  }

  dependsOn(paths: readonly string[]): void {
    this.#beneath.dependsOn?.(paths);
  }

  #addedKind(path: string): EntryKind | undefined {
    return this.#added.size === 0 ? undefined : this.#added.get(dirname(path))?.get(basename(path));
  }

  /** A folder that only the overlay had goes with its last file. */
  #forget(path: string): void {
    const siblings = this.#added.get(dirname(path));
    if (siblings?.delete(basename(path)) && siblings.size === 0) {
      this.#added.delete(dirname(path));
      this.#forget(dirname(path));
    }
  }
}
