import { RunError } from "../base/errors.ts";
import { join, relative } from "../base/paths.ts";
import { isExecutableOnDisk } from "../project/disk.ts";
import { EXECUTABLE_MODE, Git } from "../project/git.ts";
import type { Tree } from "../project/tree.ts";

/** Tells whether git would store a file as a program. On some disks only git knows, so it is asked, once. */
export function executablesIn(tree: Tree, root: string): (path: string) => boolean {
  if (tree.folders.at(root).gitTop === undefined) return () => false;
  let modes: Map<string, string> | undefined;
  return (path) => {
    const mode = (modes ??= workModes(root)).get(path);
    return mode === undefined ? isExecutableOnDisk(path) : mode === EXECUTABLE_MODE;
  };
}

function workModes(root: string): Map<string, string> {
  try {
    const git = Git.at(root, "Reading modes");
    return new Map(git.workEntries().map(({ path, mode }) => [join(root, relative(git.top, path)), mode]));
  } catch (error) {
    // A verdict needs no git, and the disk has modes too.
    if (error instanceof RunError) return new Map();
    throw error;
  }
}
