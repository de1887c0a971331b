// Every file that git says has changed since a commit, as it was and as it is.
import { dirname, isWithin, join, relative } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { EXECUTABLE_MODE, Git, type GitEntry, SUBMODULE_MODE } from "../project/git.ts";
import { GitSource } from "../project/git_source.ts";
import { readOptionalText } from "../project/read_text.ts";
import { TOOL_FOLDERS } from "../project/tool_folders.ts";
import { Tree } from "../project/tree.ts";
import { buildFactTree, cutLike } from "../review/build_tree.ts";
import type { ContentFile } from "../review/content_tree.ts";
import type { Fault } from "../review/fault.ts";
import type { FilePair } from "../review/matching.ts";
import { ParentNode } from "../review/parent_node.ts";
import { linkAt, ReviewFiles } from "./files.ts";
import { prepareGrammars } from "./grammars.ts";
import { isLedgerFile, LEDGER_NAMES, ownFile, POLICY_NAME, readOwnFile, UNION_MERGE } from "./store.ts";

const NOT_COMPARED = "This submodule has changed, but its files are not compared with the base; review them inside it";
const POLICY_CHANGED = "The policy has changed. This comparison goes by the policy of the base";

/** What differs from a commit. */
export interface Delta {
  pairs: FilePair[];
  /** One for each changed submodule, whose files are in no pair, and one for a changed policy. */
  warnings: Fault[];
  /** The ledger as that commit has it. */
  ledger: string;
}

/** The files in `folder` that differ from a commit, also those that a walk would pass over. */
export async function changesSince(files: ReviewFiles, git: Git, commit: string, folder: string): Promise<Delta> {
  const { root } = files;
  const inRoot = (path: string): string => join(root, relative(git.top, path));
  const byPath = (entries: GitEntry[]): Map<string, GitEntry> =>
    new Map(entries.map((entry) => [inRoot(entry.path), entry]));
  const entries = git.entriesAt(commit);
  const [stored, tracked] = [byPath(entries), byPath(git.workEntries())];
  const isToolsOwn = (path: string): boolean =>
    !stored.has(path) && !tracked.has(path) && relative(folder, path).split("/").some((name) => TOOL_FOLDERS.has(name));
  const paths = new Set(
    git.pathsChangedSince(commit).map(inRoot).sort(compareText)
      .filter((path) => isWithin(folder, path) && !isToolsOwn(path) && !isExempt(files, path)),
  );
  const base = new GitSource(git, entries);
  if (paths.size > 0) await prepareGrammars();
  await base.preload((path) => paths.has(inRoot(path)));
  const old = new ReviewFiles(
    new Tree(base, git.top),
    git.top,
    (path) => stored.get(inRoot(path))?.mode === EXECUTABLE_MODE,
  );
  const delta: Delta = {
    pairs: [],
    warnings: [],
    ledger: readOwnFile(base, ownFile(git.top, LEDGER_NAMES.current)) ?? "",
  };
  for (const path of paths) {
    const [was, is, local] = [stored.get(path), tracked.get(path), relative(root, path)];
    const pointer = (id: string): ContentFile => buildFactTree(local, "submodule", `commit ${id}`);
    const before = was && (was.mode === SUBMODULE_MODE ? pointer(was.id) : old.read(was.path));
    const after = is?.mode === SUBMODULE_MODE
      ? pointer(commitToRecord(is, was))
      : isThere(files, path)
      ? files.read(path)
      : undefined;
    const isRepository = [was, is].some((entry) => entry?.mode === SUBMODULE_MODE) ||
      files.tree.source.kindOf(join(path, ".git")) !== undefined;
    if (isRepository) delta.warnings.push({ path, line: 1, message: NOT_COMPARED });
    if (path === ownFile(root, POLICY_NAME)) delta.warnings.push({ path, line: 1, message: POLICY_CHANGED });
    if (before ?? after) delta.pairs.push(withEmptiness({ before: before && cutLike(before, after), after }));
    else if (!isRepository && !was && !files.failures.has(path)) {
      files.failures.set(path, "git names it, but it is not there");
    }
  }
  for (const [path, cause] of old.failures) files.failures.set(inRoot(path), `in the base, ${cause}`);
  return delta;
}

/** Approving writes these, so they cannot need approval. Other attributes than darn's own do need it. */
function isExempt({ root, tree }: ReviewFiles, path: string): boolean {
  if (path !== ownFile(root, ".gitattributes")) return isLedgerFile(root, path);
  return readOptionalText(tree.source, path)?.text.replaceAll("\r\n", "\n") === UNION_MERGE;
}

/** What is staged, or else what is checked out, which `git commit -a` would record. */
function commitToRecord({ path, id }: GitEntry, was: GitEntry | undefined): string {
  return id === was?.id ? Git.ofSubmodule(path)?.findCommit("HEAD") ?? id : id;
}

/** Whether a file or a symbolic link has this path, with no link on the way to it. */
function isThere(files: ReviewFiles, path: string): boolean {
  const { source } = files.tree;
  const folder = dirname(path);
  if (source.kindOf(folder) !== "folder" || !files.isReachedDirectly(folder)) return false;
  return source.kindOf(path) === "file" || linkAt(source, path) !== undefined;
}

/** A file without blocks may still mean something by being there, as `.nojekyll` and `__init__.py` do. */
function withEmptiness(pair: FilePair): FilePair {
  const { before, after } = pair;
  const only = (after ?? before)!;
  if ((before && after) || only.blocks.length > 0) return pair;
  // It keeps the root's hash, by which a verdict on the file names it.
  const { blocks, text } = buildFactTree(only.path, "empty", "empty file");
  const file: ContentFile = {
    ...only,
    text,
    blocks,
    root: new ParentNode("file", only.path, blocks, only.root.hash),
    inFirstVersion: () => file,
  };
  return after ? { before, after: file } : { before: file, after };
}
