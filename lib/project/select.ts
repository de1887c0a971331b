import { UsageError } from "../base/errors.ts";
import type { Project } from "./project.ts";
import type { Selection } from "./selection.ts";
import type { Tree } from "./tree.ts";

/** Selects what the path arguments name; no path means the working directory. */
export function selectPaths(project: Project, paths: readonly string[]): Selection {
  const { tree } = project;
  if (paths.length > 0 && paths.every((path) => tree.source.kindOf(tree.resolve(path)) === undefined)) {
    throw new UsageError(`No such file or folder: ${paths.join(", ")}`);
  }
  return project.select(paths.length === 0 ? ["."] : paths);
}

/** The one folder that a command works on. */
export function folderArgument(tree: Tree, args: readonly string[]): string {
  const folder = tree.resolve(args[0] ?? ".");
  if (tree.source.kindOf(folder) !== "folder") throw new UsageError(`No such folder: ${args[0] ?? "."}`);
  return folder;
}
