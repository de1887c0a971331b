import { causeOf } from "../base/errors.ts";
import { describeSize, LIMITS } from "../base/limits.ts";
import { dirname, isMarkdownName, join, relative, resolve } from "../base/paths.ts";
import { compareText, count } from "../base/words.ts";
import { hashBytes } from "../deps/hashes.ts";
import { decodeText } from "../document/decode.ts";
import { buildContentTree, buildOpaqueTree } from "../review/build_tree.ts";
import type { ContentFile } from "../review/content_tree.ts";
import { holdsStem } from "../project/dot_folders.ts";
import { TooLargeError } from "../project/source.ts";
import type { Tree } from "../project/tree.ts";
import { walk } from "../project/walk.ts";
import { executablesIn } from "./executables.ts";

/** As far as git looks for a zero byte. */
const SNIFFED_BYTES = 8000;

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
    const { source } = this.tree;
    if (source.kindOf(path) !== "folder") return source.kindOf(path) === undefined ? [] : [path];
    const visits = walk(this.tree, path, {
      wants: ({ name }) => name !== ".git",
      entersDotFolder: (folder) => holdsStem(this.tree, folder),
    });
    return [...visits].flatMap(({ path, files, failure }) => {
      if (failure !== undefined) this.failures.set(path, failure);
      return files.filter(({ kind }) => kind !== "other").map(({ name }) => join(path, name));
    }).sort(compareText);
  }

  /** One at a time, so that a large tree is never all in memory. A binary file is among them only if it is `path`. */
  *in(path: string): Generator<ContentFile> {
    for (const found of this.pathsIn(path)) {
      const file = this.read(found, found === path);
      if (file !== undefined) yield file;
    }
  }

  read(path: string, takesBinary = true): ContentFile | undefined {
    try {
      const target = this.#targetOfLink(path);
      // A link is reviewed as a link. What it leads to is reviewed where it is, or is not this tree's to read.
      if (target !== undefined) return buildOpaqueTree(relative(this.root, path), "link", target, `link to ${target}`);
      const file = this.#readFile(path, takesBinary);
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
    const written = source.kindOf(path) === undefined ? source.readLink?.(path) : undefined;
    const real = written === undefined ? source.realPath(path) : resolve(source.realPath(dirname(path)), written);
    return written === undefined && real === join(realRoot, relative(this.root, path))
      ? undefined
      : relative(realRoot, real);
  }

  #readFile(path: string, takesBinary: boolean): ContentFile | undefined {
    const { source } = this.tree;
    const local = relative(this.root, path);
    if (source.kindOf(path) !== "file") throw new Error("it is not a regular file");
    const bytes = source.read(path, LIMITS.fileBytes);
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
