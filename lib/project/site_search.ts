import { ancestry, dirname, isRecordName, isWithin, join, relative, resolve } from "../base/paths.ts";
import type { LinkedFolder } from "../lint/view.ts";
import { SITE_NAMES, SITES } from "../sites/site_list.ts";
import { entriesOf, foldersBelow, linkedAmong, siteFilesIn } from "./site_files.ts";
import type { Source } from "./source.ts";
import type { Tree } from "./tree.ts";

/** A site whose pages are, or will be, in the folder that was searched. Its paths and globs are absolute. */
export interface FoundSite {
  name: keyof typeof SITES;
  home: string;
  config: string;
  /** Those parts of its content folders that are in the folder. */
  content: string[];
  /** Its content folders outside the folder, if its home is within. */
  outside: string[];
  exclude: string[];
  /** The symbolic links that stand for some of `content`. */
  links: string[];
}

/** The sites that `files` belong to, whose home is `folder`, above it or up to two below it. */
export function findSites(tree: Tree, folder: string, files: readonly string[]): FoundSite[] {
  const { gitTop } = tree.folders.at(folder);
  // No tool publishes a dot-folder with the rest.
  const above = [...ancestry(folder)].filter((home) =>
    isWithin(gitTop ?? home, home) && !/(?:^|\/)\./.test(relative(home, folder))
  );
  const detected = [...above, ...foldersBelow(tree.source, folder)]
    .flatMap((home) => sitesAt(tree.source, home, folder, gitTop ?? folder))
    .filter(({ exclude }) => !exclude.some((path) => isWithin(path, folder)));
  const hasPages = (path: string): boolean => files.some((file) => isWithin(path, file));
  const withPages = detected.map((site) => ({ ...site, content: outermost(site.content.filter(hasPages)) }));
  const empty = detected.filter(({ content }) => !content.some(hasPages))
    .map((site) => ({ ...site, content: outermost(foldersToFill(tree.source, site, folder, files)) }));
  const found: FoundSite[] = [];
  for (const site of [...withPages, ...empty]) {
    if (site.content.length > 0 && !found.some((earlier) => hides(earlier, site))) found.push(site);
  }
  return found;
}

/** The sites whose config is in `home`, as seen from `folder`. Their content folders may not exist. */
function sitesAt(source: Source, home: string, folder: string, top: string): FoundSite[] {
  const names = entriesOf(source, home).map(({ name }) => name);
  if (names.every(isRecordName)) return [];
  const siteFiles = siteFilesIn(source, home, new Set(names));
  return SITE_NAMES.flatMap((name) => {
    const layout = SITES[name].detect(siteFiles);
    if (layout === undefined) return [];
    const content = layout.content.map((path) => resolve(home, path));
    const linked = linkedAmong(source, content, top);
    const all = content.map((path) => linked.find(({ link }) => link === path)?.real ?? path)
      .map((path) => isWithin(path, folder) ? folder : path);
    const exclude = (layout.exclude ?? []).map((glob) => resolve(home, `./${glob}`)).filter((glob) => glob !== home);
    const isOutside = (path: string): boolean => !isWithin(folder, path) && source.kindOf(path) === "folder";
    return {
      name,
      home,
      config: join(home, layout.config),
      content: all.filter((path) => isWithin(folder, path)),
      outside: isWithin(folder, home) ? outermost(all.filter(isOutside)) : [],
      exclude: [...exclude, ...linked.flatMap((folder) => exclude.flatMap((glob) => globInReal(glob, folder)))],
      links: linked.map(({ link }) => link),
    };
  });
}

/** A glob for files behind a symbolic link, as it reads for the folder where they lie. */
function globInReal(glob: string, { link, real }: LinkedFolder): string[] {
  if (isWithin(link, glob)) return [real + glob.slice(link.length)];
  const anyDepth = glob.indexOf("/**/");
  return anyDepth >= 0 && isWithin(glob.slice(0, anyDepth), link) ? [real + glob.slice(anyDepth)] : [];
}

function outermost(folders: readonly string[]): string[] {
  return [...new Set(folders)].filter((path, _, all) => !all.some((other) => other !== path && isWithin(other, path)));
}

/** Where the pages of a site that has none yet will be. */
function foldersToFill(source: Source, site: FoundSite, folder: string, files: readonly string[]): string[] {
  const own = files.filter((file) => isWithin(site.home, file));
  // A walk may have left the whole site out.
  if (own.length === 0 && !isWithin(site.home, folder)) return [];
  const existing = site.content.filter((path) => source.kindOf(path) === "folder");
  if (existing.length > 0) return existing;
  // Git keeps no empty folder. But other Markdown may be pages that the config does not tell of.
  const isNoPage = (file: string): boolean =>
    dirname(file) === site.home || site.exclude.some((path) => isWithin(path, file));
  return own.every(isNoPage) ? site.content.slice(0, 1) : [];
}

/** A tool that takes its whole home for pages gives way to a site with a config further down. A vault is no such site. */
function hides(earlier: FoundSite, site: FoundSite): boolean {
  const isNested = site.name !== "obsidian" && site.home !== earlier.home && isWithin(earlier.home, site.home);
  return earlier.content.some((taken) =>
    site.content.some((path) =>
      isWithin(path, taken) || (isWithin(taken, path) && !(isNested && taken === earlier.home))
    )
  );
}
