import { causeOf } from "../base/errors.ts";
import { describeSize, LIMITS } from "../base/limits.ts";
import { dirname, isMarkdownName, join, relative, resolve } from "../base/paths.ts";
import { compareText, count } from "../base/words.ts";
import { hashBytes } from "../deps/hashes.ts";
import { decodeText } from "../document/decode.ts";
import { buildContentTree, buildOpaqueTree } from "../review/build_tree.ts";
import type { ContentFile } from "../review/content_tree.ts";
import { unpackTree } from "../review/packed_tree.ts";
import { holdsStem } from "../project/dot_folders.ts";
import { readAhead } from "../project/read_ahead.ts";
import { type Source, TooLargeError } from "../project/source.ts";
import type { Tree } from "../project/tree.ts";
import { walk } from "../project/walk.ts";
import { executablesIn } from "./executables.ts";
import { treeHelper } from "./tree_helper.ts";

/** As far as git looks for a zero byte. */
const SNIFFED_BYTES = 8000;

interface Entry {
  path: string;
  /** Set for a file that a walk has shown to be no link. */
  realPath?: string;
}

/** What has been read ahead of a file: its bytes, and its packed tree. */
interface Early {
  bytes?: Uint8Array;
  digest?: Uint8Array;
}

/** What is at a path. A symbolic link counts as a file, also one that leads nowhere. */
export function kindAt(source: Source, path: string): ReturnType<Source["kindOf"]> {
  return source.kindOf(path) ?? (linkAt(source, path) === undefined ? undefined : "file");
}

/** What a symbolic link says; undefined if there is none. */
export function linkAt(source: Source, path: string): string | undefined {
  try {
    return source.readLink?.(path);
  } catch {
    return undefined;
  }
}

function isBinary(bytes: Uint8Array): boolean {
  const isUtf16 = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  return !isUtf16 && bytes.subarray(0, SNIFFED_BYTES).includes(0);
}

/** The files of a review root, as Merkle trees. */
export class ReviewFiles {
  readonly tree: Tree;
  readonly root: string;
  /** What could not be read, and why. It counts against a check. */
  readonly failures = new Map<string, string>();
  /** The files that a walk has passed over because they are not text. */
  readonly binaries = new Set<string>();
  readonly #isExecutable: (path: string) => boolean;

  constructor(tree: Tree, root: string, isExecutable = executablesIn(tree, root)) {
    this.tree = tree;
    this.root = root;
    this.#isExecutable = isExecutable;
  }

  /** Every file in or below `path`, sorted. */
  pathsIn(path: string): string[] {
    return this.#entriesIn(path).map((entry) => entry.path);
  }

  /** Whether no symbolic link lies on the way from the root to a folder. */
  isReachedDirectly(folder: string): boolean {
    const { source } = this.tree;
    return relative(source.realPath(this.root), source.realPath(folder)) === relative(this.root, folder);
  }

  #entriesIn(path: string): Entry[] {
    const { source } = this.tree;
    if (source.kindOf(path) !== "folder") return kindAt(source, path) === undefined ? [] : [{ path }];
    const visits = walk(this.tree, path, {
      wants: ({ name }) => name !== ".git",
      entersDotFolder: (folder) => holdsStem(this.tree, folder),
    });
    const realRoot = source.realPath(this.root);
    const isDirect = this.isReachedDirectly(path);
    return [...visits].flatMap(({ path, files, failure }) => {
      if (failure !== undefined) this.failures.set(path, failure);
      const realFolder = resolve(realRoot, relative(this.root, path));
      return files.filter(({ kind }) => kind !== "other").map(({ name, kind }) => (
        { path: join(path, name), realPath: isDirect && kind === "file" ? join(realFolder, name) : undefined }
      ));
    }).sort((a, b) => compareText(a.path, b.path));
  }

  /** One at a time, so that a large tree is never all in memory. A binary file is among them only if it is `path`. */
  *in(path: string): Generator<ContentFile> {
    const { source } = this.tree;
    const onDisk = ({ realPath }: Entry): string | undefined =>
      realPath && source.isOnDisk?.(realPath) ? realPath : undefined;
    for (const early of readAhead(this.#entriesIn(path), onDisk, treeHelper(source.realPath(this.root)))) {
      const file = this.read(early.item.path, early.item.path === path, early);
      if (file !== undefined) yield file;
    }
  }

  read(path: string, takesBinary = true, { bytes, digest }: Early = {}): ContentFile | undefined {
    try {
      const target = bytes === undefined ? this.#targetOfLink(path) : undefined;
      // A link is reviewed as a link. What it leads to is reviewed where it is, or is not this tree's to read.
      if (target !== undefined) return buildOpaqueTree(relative(this.root, path), "link", target, `link to ${target}`);
      const file = digest === undefined
        ? this.#build(path, bytes ?? this.#bytesOf(path), takesBinary)
        : unpackTree(relative(this.root, path), decodeText(bytes!).text, new TextDecoder().decode(digest));
      if (file !== undefined) file.isExecutable = () => this.#isExecutable(path);
      return file;
    } catch (error) {
      const isTooLarge = error instanceof TooLargeError;
      const cause = isTooLarge ? `it is larger than the limit of ${describeSize(LIMITS.fileBytes)}` : causeOf(error);
      return void this.failures.set(path, cause);
    }
  }

  /** Where a symbolic link leads, from the root. Undefined for any other file. */
  #targetOfLink(path: string): string | undefined {
    const { source } = this.tree;
    const realRoot = source.realPath(this.root);
    const written = source.kindOf(path) === undefined ? linkAt(source, path) : undefined;
    const real = written === undefined ? source.realPath(path) : resolve(source.realPath(dirname(path)), written);
    return written === undefined && real === join(realRoot, relative(this.root, path))
      ? undefined
      : relative(realRoot, real);
  }

  #bytesOf(path: string): Uint8Array {
    const { source } = this.tree;
    if (source.kindOf(path) !== "file") throw new Error("it is not a regular file");
    return source.read(path, LIMITS.fileBytes);
  }

  #build(path: string, bytes: Uint8Array, takesBinary: boolean): ContentFile | undefined {
    const local = relative(this.root, path);
    if (!isMarkdownName(path) && isBinary(bytes)) {
      if (!takesBinary) return void this.binaries.add(path);
      return buildOpaqueTree(local, "binary", hashBytes(bytes), count(bytes.length, "byte"));
    }
    const { text, problem } = decodeText(bytes);
    return problem === undefined
      ? buildContentTree(local, text)
      : buildOpaqueTree(local, "bytes", hashBytes(bytes), "text that is not UTF-8");
  }
}
