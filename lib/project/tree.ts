import { remember } from "../base/collections.ts";
import { causeOf, UsageError } from "../base/errors.ts";
import { basename, dirname, isInGitFolder, isRecordName, isWithin, join, relative, resolve } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { type Decoded, decodeText } from "../document/decode.ts";
import { readDocument, unreadableDocument } from "../document/document.ts";
import { dialectOf } from "../schema/dialect_of.ts";
import { isExcluded, type Schema, scopeIn } from "../schema/schema.ts";
import type { RecordFile } from "../lint/finding.ts";
import { toInternalPath } from "./disk.ts";
import { hidingFolders, isFoundAsRecord, isTakenAsRecord } from "./dot_folders.ts";
import { type FolderOptions, Folders } from "./folders.ts";
import { GitIgnores } from "./git_ignores.ts";
import type { Ground } from "./ground.ts";
import { type IgnoreRules, IN_STEMIGNORE, isIgnored, rulesDownTo, STEMIGNORE } from "./ignore_rules.ts";
import { readAhead } from "./read_ahead.ts";
import { readText, unreadable } from "./read_text.ts";
import { closedFolder, emptySelection, type Place, type Selection, type Target } from "./selection.ts";
import type { Source } from "./source.ts";
import { walk } from "./walk.ts";

export const OUT_OF_SCOPE = "it is outside the scope of its .stem";

/** The one folder in `/dev` that holds ordinary files. Deno opens it only for a program that has every permission. */
const SHARED_MEMORY = "/dev/shm";

export interface TreeOptions extends FolderOptions {
  /** Whether naming a file makes it no more of a record than a walk from the working directory does. */
  asFound?: boolean;
}

/** The files of one source, with their roots and schemas. It keeps what it learns, so a fresh look takes a new one. */
export class Tree implements Ground {
  readonly source: Source;
  readonly cwd: string;
  readonly folders: Folders;
  readonly gitIgnores: GitIgnores = new GitIgnores(() => this.folders.at(this.cwd).gitTop);
  readonly #asFound: boolean;
  readonly #realFolders = new Map<string, string>();
  readonly #stemIgnores = new Map<string, IgnoreRules>();
  #readEarly: { item: Target; bytes: Uint8Array | undefined } | undefined;

  constructor(source: Source, cwd: string, options: TreeOptions = {}) {
    this.#asFound = options.asFound ?? false;
    this.source = source;
    this.cwd = cwd;
    this.folders = new Folders(source, cwd, options);
  }

  /** A path as the user typed it, made absolute. */
  resolve(typed: string): string {
    const path = resolve(this.cwd, toInternalPath(typed));
    if (isWithin(SHARED_MEMORY, path) && this.source.kindOf(SHARED_MEMORY) === undefined) {
      throw new UsageError(
        `Cannot open ${path}: the runtime keeps darn out of /dev`,
        "Copy the files to another folder",
      );
    }
    return path;
  }

  /** The real root of a folder that was given by name. */
  rootOf(folder: string): string {
    return this.#realFolder(this.folders.rootOf(folder, folder));
  }

  placeOfFolder(path: string): Place {
    return { path, realPath: this.source.realPath(path), root: this.rootOf(path) };
  }

  select(paths: readonly string[]): Selection {
    const selection = emptySelection();
    const found: Target[] = [];
    for (const path of new Set(paths.map((typed) => this.resolve(typed)))) {
      if (this.source.kindOf(path) === "folder") {
        selection.folders.push(path);
        this.#walk(path, selection, found);
      } else {
        for (const stem of this.folders.at(dirname(path)).schema?.stems ?? []) selection.stems.add(stem);
        found.push(this.named(path));
      }
    }
    for (
      const target of (paths.length > 1 ? withoutRepeats(found) : found).sort((a, b) => compareText(a.path, b.path))
    ) {
      (target.isSyntaxOnly ? selection.syntaxOnly : selection.targets).push(target);
      if (target.exclusion !== undefined && target.obstacle === undefined && isRecordName(target.path)) {
        selection.passedOver.push({ path: target.path, isFolder: false, reason: target.exclusion });
      }
    }
    return selection;
  }

  /** One file as a target. `root` defaults to the file's own. */
  named(path: string, root = this.rootOf(dirname(path))): Target {
    const isRecord = !this.#asFound || isFoundAsRecord(this, this.cwd, path);
    const target = { ...this.#follow(path, root), named: true, exclusion: this.#exclusionOf(path, isRecord) };
    return isRecord || target.exclusion !== undefined ? target : { ...target, isSyntaxOnly: true };
  }

  read(target: Target): RecordFile {
    const { text, problem } = this.textOf(target);
    const { path } = target;
    const folder = this.folders.at(dirname(path));
    const schema = target.isSyntaxOnly ? undefined : folder.schema;
    const document = problem === undefined
      ? readDocument(text, dialectOf(path, schema))
      : unreadableDocument(text, problem);
    return { path, document, schema, templateHomes: folder.templateHomes };
  }

  textOf({ realPath, obstacle }: Target): Decoded {
    if (obstacle !== undefined) return unreadable(obstacle);
    const early = this.#readEarly;
    return early?.bytes !== undefined && early.item.realPath === realPath && this.source.isOnDisk!(realPath)
      ? decodeText(early.bytes)
      : readText(this.source, realPath);
  }

  /** Yields the targets. On a large tree, the file of each has been read by the time that it comes. */
  *readingAhead(targets: readonly Target[]): Generator<Target> {
    const pathOf = ({ obstacle, exclusion, realPath }: Target): string | undefined =>
      (obstacle ?? exclusion) === undefined && this.source.isOnDisk?.(realPath) ? realPath : undefined;
    try {
      for (const early of readAhead(targets, pathOf)) yield (this.#readEarly = early).item;
    } finally {
      this.#readEarly = undefined;
    }
  }

  /** Calls `visit` with each target in turn, reading ahead. */
  async forEach(
    targets: readonly Target[],
    visit: (target: Target, index: number) => Promise<void> | void,
  ): Promise<void> {
    let index = 0;
    for (const target of this.readingAhead(targets)) {
      const pending = visit(target, index++);
      if (pending !== undefined) await pending;
    }
  }

  #walk(start: string, selection: Selection, found: Target[]): void {
    const realStart = this.#realFolder(start);
    // Any link may lead to a folder of Markdown.
    const visits = walk(this, start, { wants: ({ name, kind }) => isRecordName(name) || kind === "link" });
    for (const { path: at, folder: { schema }, entries, files, passedOver, failure } of visits) {
      selection.listed.set(at, entries);
      const hiding = hidingFolders(this, start, at);
      const holdsRecords = hiding.length === 0;
      for (const entry of passedOver) if (entry.isFolder || isRecordName(entry.path)) selection.passedOver.push(entry);
      if (failure !== undefined && holdsRecords) selection.failures.push({ path: at, cause: failure });
      else if (failure !== undefined) selection.passedOver.push(closedFolder(at, `it cannot be listed: ${failure}`));
      const isRecord = (path: string): boolean => isTakenAsRecord(this, hiding, path);
      if (holdsRecords || files.some(({ name }) => isRecord(join(at, name)))) {
        for (const stem of schema?.stems ?? []) selection.stems.add(stem);
      }
      const root = this.#realFolder(this.folders.rootOf(at, start));
      const realFolder = realStart === start ? at : resolve(realStart, relative(start, at));
      const isPlain = isWithin(root, realFolder) && !isInGitFolder(realFolder);
      const isOutOfScope = outOfScopeIn(schema, at);
      for (const { name, kind } of files) {
        const path = join(at, name);
        if (kind === "link" && this.source.kindOf(path) === "folder") {
          if (!isWithin(realStart, this.source.realPath(path))) {
            selection.passedOver.push(closedFolder(path, "it is a symbolic link to a folder elsewhere"));
          }
          continue;
        }
        if (kind === "link" && !isRecordName(name)) continue;
        const isTaken = isRecord(path);
        if (isOutOfScope(name, isTaken)) {
          selection.passedOver.push({ path, isFolder: false, reason: OUT_OF_SCOPE });
          continue;
        }
        const target: Target = kind === "file" && isPlain
          ? { path, realPath: realFolder === at ? path : join(realFolder, name), root, named: false }
          : this.#follow(path, root);
        found.push(isTaken ? target : { ...target, isSyntaxOnly: true });
      }
    }
  }

  /** The first defence: a file whose real path is outside its root is never opened. */
  #follow(path: string, root: string): Target {
    const blocked = (obstacle: string): Target => ({ path, realPath: path, root, named: false, obstacle });
    let realPath: string;
    try {
      realPath = this.source.realPath(path);
    } catch (error) {
      return blocked(causeOf(error));
    }
    if (!isWithin(root, realPath)) return blocked(`a symbolic link leads out of the root, to ${realPath}`);
    if (isInGitFolder(realPath)) return blocked("it is inside .git");
    if (this.source.kindOf(realPath) !== "file") return blocked("it is not a regular file");
    return { path, realPath, root, named: false };
  }

  #exclusionOf(path: string, isRecord: boolean): string | undefined {
    if (!isRecordName(path)) return "it is not a Markdown file (.md, .markdown, .mdx or .mdc)";
    const folder = dirname(path);
    const { schema, markedRoot, gitTop } = this.folders.at(folder);
    if (outOfScopeIn(schema, folder)(basename(path), isRecord)) return OUT_OF_SCOPE;
    const top = markedRoot ?? gitTop ?? schema?.base ?? this.folders.rootOf(folder, folder);
    const rules = remember(this.#stemIgnores, folder, () => rulesDownTo(this.source, top, folder, STEMIGNORE));
    return isIgnored(rules, path, false) ? IN_STEMIGNORE : undefined;
  }

  #realFolder(path: string): string {
    return remember(
      this.#realFolders,
      path,
      () => this.source.kindOf(path) === undefined ? path : this.source.realPath(path),
    );
  }
}

/** Of two ways to one file, naming it counts first, and then a walk that takes it for a record. */
function withoutRepeats(targets: readonly Target[]): Target[] {
  const byPath = new Map<string, Target>();
  for (const target of targets) {
    const known = byPath.get(target.path);
    if (known === undefined || known.isSyntaxOnly || target.named) byPath.set(target.path, target);
  }
  return [...byPath.values()];
}

/** `scope.match` chooses among records, and has no say on a file that gets only the syntax checks. */
function outOfScopeIn(schema: Schema | undefined, folder: string): (name: string, isRecord: boolean) => boolean {
  if (!schema?.usable) return () => false;
  const isInScope = scopeIn(schema, folder);
  return (name, isRecord) => isRecord ? !isInScope(name) : isExcluded(schema, join(folder, name));
}
