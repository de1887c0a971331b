import { isWithin, join, resolve } from "../base/paths.ts";
import { compareText } from "../base/words.ts";
import { decodeAnyUnicode } from "../document/decode_input.ts";
import type { LinkedFolder } from "../lint/view.ts";
import { readSettings } from "../sites/read_settings.ts";
import type { SiteFiles } from "../sites/site_files.ts";
import { readOptionalText } from "./read_text.ts";
import type { FolderEntry, Source } from "./source.ts";

/** `names`, the listing of `home`, saves looking for files that are not there. */
export function siteFilesIn(source: Source, home: string, names?: ReadonlySet<string>): SiteFiles {
  const has = (path: string): boolean => {
    const [first = ""] = path.split("/", 1);
    const mayExist = names === undefined || names.has(first) || /^\.{0,2}$/.test(first);
    return mayExist && source.kindOf(resolve(home, path)) !== undefined;
  };
  const text = (path: string): string | undefined => {
    const read = has(path) ? readOptionalText(source, resolve(home, path), decodeAnyUnicode) : undefined;
    return read?.problem === undefined ? read?.text.replace(/^\uFEFF/, "") : undefined;
  };
  return {
    has,
    list: (folder) => has(folder) ? entriesOf(source, resolve(home, folder)).map(({ name }) => name) : [],
    text,
    settings(path) {
      const written = text(path);
      return written ? readSettings(written, path.endsWith(".toml") ? "toml" : "yaml") : {};
    },
  };
}

/** Those of the folders that are symbolic links to other folders in `top`. */
export function linkedAmong(source: Source, folders: readonly string[], top: string): LinkedFolder[] {
  return folders.filter((link) => source.kindOf(link) === "folder")
    .map((link) => ({ link, real: source.realPath(link) }))
    .filter(({ link, real }) => isWithin(top, real) && !isWithin(real, link));
}

/** In name order. A folder that cannot be listed has none; it is the walk that reports it. */
export function entriesOf(source: Source, folder: string): FolderEntry[] {
  try {
    return source.list(folder).toSorted((a, b) => compareText(a.name, b.name));
  } catch {
    return [];
  }
}

/** The folders up to two below `start` where a site may be, the nearer ones first. */
export function foldersBelow(source: Source, start: string, depth: 1 | 2 = 2): string[] {
  const within = (folder: string): string[] =>
    entriesOf(source, folder).filter(({ name, kind }) =>
      kind === "folder" && !/^(?:\.|node_modules$|themes$)/.test(name)
    )
      .map(({ name }) => join(folder, name));
  const children = within(start);
  return depth === 1 ? children : [...children, ...children.flatMap(within)];
}
