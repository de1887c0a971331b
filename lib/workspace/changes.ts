import { ancestry, basename, dirname, isRecordName } from "../base/paths.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import { DISK } from "./disk.ts";
import { Git } from "./git.ts";
import { GitSource } from "./git_source.ts";
import { STEMIGNORE } from "./ignore_rules.ts";
import { type Selection, Tree } from "./tree.ts";

/** The part of a repository that a change bears on. */
export interface ChangedTree {
  tree: Tree;
  selection: Selection;
}

/** The staged files with the staged `.stem`s, or with `since`, the work tree against its merge base with that ref. */
export async function selectChanges(
  cwd: string,
  paths: readonly string[],
  since: string | undefined,
): Promise<ChangedTree> {
  const git = Git.at(cwd, since === undefined ? "--staged" : "--since");
  const changed = new Set(since === undefined ? git.stagedPaths() : git.pathsChangedSince(git.mergeBase(since)));
  const index = since === undefined ? new GitSource(git, git.indexEntries()) : undefined;
  await index?.preload((path) => /^\.(?:stem|stemignore|gitignore)$/.test(basename(path)));
  const tree = new Tree(index ?? DISK, cwd);
  // A path that the change deletes is no mistake.
  const present = paths.filter((path) =>
    !changed.has(tree.resolve(path)) || tree.source.kindOf(tree.resolve(path)) !== undefined
  );
  const all = tree.select(paths.length === 0 ? [git.top] : present);
  const governing = new Set(
    [...changed].filter((path) => [STEM_NAME, STEMIGNORE].includes(basename(path))).map(dirname),
  );
  const targets = all.targets.filter(({ path, realPath }) =>
    changed.has(path) || changed.has(realPath) || [...ancestry(path)].some((folder) => governing.has(folder))
  );
  const stems = new Set([
    ...[...all.stems].filter((stem) => changed.has(stem.path)),
    ...targets.flatMap((target) => tree.folders.at(dirname(target.path)).schema?.stems ?? []),
  ]);
  const wanted = new Set(targets.map((target) => target.realPath));
  await index?.preload((path) => isRecordName(path) && wanted.has(path));
  return { tree, selection: { ...all, targets, stems, folders: [], isPartial: true } };
}
