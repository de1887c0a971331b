import { ancestry, dirname, isWithin, resolve } from "../base/paths.ts";
import { pathMap } from "../lint/links/linked_content.ts";
import type { SiteHome } from "../lint/view.ts";
import type { DeclaredSite } from "../schema/stem.ts";
import { foldersBelow, linkedAmong, siteFilesIn } from "./site_files.ts";
import type { Ground } from "./ground.ts";

/** The config may stand beside the `.stem`, above it, or up to two folders below it, and its pages must be near. */
export function findSiteHome({ source, folders }: Ground, { tool, origin }: DeclaredSite): SiteHome {
  const stemFolder = dirname(origin.path);
  const { gitTop, schema } = folders.at(stemFolder);
  const at = (home: string): SiteHome => {
    const files = siteFilesIn(source, home);
    const top = gitTop ?? (isWithin(home, schema!.base) ? home : schema!.base);
    const layout = tool.detect(files);
    const linked = linkedAmong(source, (layout?.content ?? []).map((path) => resolve(home, path)), top);
    return { home, layout, stemFolder, top, files, linked };
  };
  const isNear = (pages: string): boolean => isWithin(pages, stemFolder) || isWithin(stemFolder, pages);
  function* candidates(): Generator<string> {
    yield* [...ancestry(stemFolder)].filter((home) => isWithin(gitTop ?? home, home));
    yield* foldersBelow(source, stemFolder);
    // As where `website/` publishes `../docs`.
    if (stemFolder !== gitTop) yield* foldersBelow(source, dirname(stemFolder), 1);
  }
  for (const home of candidates()) {
    const found = at(home);
    const content = found.layout?.content.map((path) => resolve(home, path)) ?? [];
    if (content.some(isNear) || found.linked.some(({ real }) => isNear(real))) return found;
  }
  return { ...at(stemFolder), layout: undefined, linked: [] };
}

/** A path through a content folder that is a symbolic link becomes the real one, which links lead to. */
export function realPageOf(tree: Ground, path: string): string {
  const site = tree.folders.at(dirname(path)).schema?.site;
  return site === undefined ? path : pathMap(findSiteHome(tree, site).linked, "link", "real")(path);
}
