import { causeOf } from "../base/errors.ts";
import { join } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import type { Folder, Folders } from "./folders.ts";
import { GITIGNORE, type IgnoreRules, isIgnored, rulesDownTo, STEMIGNORE, withIgnoreFile } from "./ignore_rules.ts";
import type { FolderEntry, Source } from "./source.ts";

/** One folder of a walk, with the entries that are not folders and not ignored. */
export interface Visit {
  path: string;
  folder: Folder;
  files: FolderEntry[];
  /** Why the folder could not be listed. */
  failure?: string;
}

const NEVER_ENTERED = new Set(["node_modules", ".git", ".darn"]);

/** Walks a folder in sorted order. Links to folders are not followed, so a walk ends, and meets no file twice. */
export function* walk(
  source: Source,
  folders: Folders,
  start: string,
  wants: (name: string) => boolean,
  { ignores } = { ignores: true },
): Generator<Visit> {
  const { gitTop, markedRoot, schema } = folders.at(start);
  const excluded = gitTop === undefined ? [] : withIgnoreFile([], source, gitTop, ".git/info/exclude");
  const top = gitTop ?? markedRoot ?? schema?.base ?? start;
  // A folder that is asked for by name is walked even if git ignores it.
  const byGit = rulesDownTo(source, top, start, GITIGNORE, excluded).filter((rule) => !isIgnored([rule], start, true));
  const pending: [path: string, byGit: IgnoreRules, byStem: IgnoreRules][] = [
    [start, byGit, rulesDownTo(source, markedRoot ?? top, start, STEMIGNORE)],
  ];
  for (let next; (next = pending.pop());) {
    let [path, byGit, byStem] = next;
    let entries: FolderEntry[];
    try {
      entries = source.list(path).sort((a, b) => compareText(a.name, b.name));
    } catch (error) {
      yield { path, folder: folders.at(path), files: [], failure: causeOf(error) };
      continue;
    }
    const hidden = new Set(entries.filter(({ name }) => name.startsWith(".")).map(({ name }) => name));
    if (path !== start && hidden.has(GITIGNORE)) byGit = withIgnoreFile(byGit, source, path, GITIGNORE);
    if (path !== start && hidden.has(STEMIGNORE)) byStem = withIgnoreFile(byStem, source, path, STEMIGNORE);
    const isKept = (name: string, isFolder: boolean): boolean =>
      !ignores || (!isIgnored(byGit, join(path, name), isFolder) && !isIgnored(byStem, join(path, name), isFolder));
    const files = entries.filter(({ name, kind }) => kind !== "folder" && wants(name) && isKept(name, false));
    yield { path, folder: folders.at(path, hidden), files };
    for (const { name, kind } of entries.toReversed()) {
      if (kind !== "folder" || NEVER_ENTERED.has(name) || !isKept(name, true)) continue;
      const child = join(path, name);
      if (!name.startsWith(".") || !ignores || source.kindOf(join(child, STEM_NAME)) === "file") {
        pending.push([child, byGit, byStem]);
      }
    }
  }
}
