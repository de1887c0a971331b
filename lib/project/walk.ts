import { causeOf } from "../base/errors.ts";
import { join } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { DISK } from "./disk.ts";
import { isAskedFor, isToolsCheckout } from "./dot_folders.ts";
import type { Folder } from "./folders.ts";
import {
  GITIGNORE,
  type IgnoreRules,
  IN_STEMIGNORE,
  isIgnored,
  rulesDownTo,
  rulesInside,
  STEMIGNORE,
} from "./ignore_rules.ts";
import { type Ignoring, ignoringIn, isInGitignore } from "./ignoring.ts";
import { closedFolder, type PassedOver } from "./selection.ts";
import type { FolderEntry } from "./source.ts";
import { isSubmodule } from "./submodules.ts";
import { NEVER_ENTERED, TOOL_FOLDERS } from "./tool_folders.ts";
import type { Ground } from "./ground.ts";

/** One folder of a walk. */
export interface Visit {
  path: string;
  folder: Folder;
  /** All that is in it. */
  entries: FolderEntry[];
  /** The entries that are neither folders nor ignored. */
  files: FolderEntry[];
  /** The wanted files and the folders that are left out. */
  passedOver: PassedOver[];
  /** Why the folder could not be listed. */
  failure?: string;
}

export interface WalkOptions {
  wants(entry: FolderEntry): boolean;
  /** Whether to look into a dot-folder. The default is to. */
  entersDotFolder?(path: string): boolean;
}

/** A folder to visit, with the rules of its parent. A folder that starts afresh has no `ignoring`. */
interface Step {
  path: string;
  ignoring: Ignoring | undefined;
  byStem: IgnoreRules;
}

/** Walks a folder in sorted order. Links to folders are not followed, so a walk ends, and meets no file twice. */
export function* walk(tree: Ground, start: string, { wants, entersDotFolder }: WalkOptions): Generator<Visit> {
  const { source, folders } = tree;
  const { gitTop, markedRoot, schema } = folders.at(start);
  const top = markedRoot ?? gitTop ?? schema?.base ?? start;
  const pending: Step[] = [{ path: start, ignoring: undefined, byStem: rulesDownTo(source, top, start, STEMIGNORE) }];
  for (let step; (step = pending.pop());) {
    const { path } = step;
    let entries: FolderEntry[];
    try {
      entries = source.list(path).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      yield { path, folder: folders.at(path), entries: [], files: [], passedOver: [], failure: causeOf(error) };
      continue;
    }
    const dotNames = new Set(entries.filter(({ name }) => name[0] === ".").map(({ name }) => name));
    const visit: Visit = { path, folder: folders.at(path, dotNames), entries, files: [], passedOver: [] };
    if (dotNames.has(".git") && isToolsCheckout(tree, start, path)) {
      yield { ...visit, passedOver: [{ path, isFolder: true, reason: "it is a checkout kept in a dot-folder" }] };
      continue;
    }
    if (dotNames.has(GITIGNORE)) source.dependsOn?.([join(path, GITIGNORE)]);
    // In a submodule or any other nested repository, its own git decides.
    const ignoring = step.ignoring === undefined || dotNames.has(".git")
      ? ignoringIn(tree, path)
      : step.ignoring.inside(path, dotNames);
    const byStem = path === start
      ? step.byStem
      : rulesInside(step.byStem, source, path, dotNames.has(STEMIGNORE) ? STEMIGNORE : undefined);
    const below: Step[] = [];
    for (const entry of entries) {
      const { name } = entry;
      const isFolder = entry.kind === "folder";
      if (isFolder ? NEVER_ENTERED.has(name) : !wants(entry)) continue;
      const child = join(path, name);
      if (isFolder && name.startsWith(".") && entersDotFolder?.(child) === false) continue;
      const reason = ignoring.reasonFor(child, isFolder);
      if (isIgnored(byStem, child, isFolder)) visit.passedOver.push({ path: child, isFolder, reason: IN_STEMIGNORE });
      else if (isFolder && TOOL_FOLDERS.has(name) && isAskedFor(tree, child) && !isInGitignore(tree, child)) {
        below.push({ path: child, ignoring: undefined, byStem });
      } else if (reason !== undefined) {
        visit.passedOver.push({ path: child, isFolder, reason, gitTrouble: ignoring.trouble });
      } else if (isFolder) below.push({ path: child, ignoring, byStem });
      else visit.files.push(entry);
    }
    if (entries.length === 0 && visit.folder.gitTop !== undefined && isSubmodule(source, visit.folder.gitTop, path)) {
      const lack = source.isInGit?.(path) && DISK.kindOf(join(path, ".git")) !== undefined
        ? "whose staged commit has not been fetched"
        : "that is not checked out";
      visit.passedOver.push(closedFolder(path, `it is a submodule ${lack}`));
    }
    yield visit;
    for (const next of below.reverse()) pending.push(next);
  }
}
