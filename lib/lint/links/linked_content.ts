// A site's content folder may be a symbolic link. Its tool then knows a page by one path, and darn by another.
import { isWithin, relative, resolve } from "../../base/paths.ts";
import type { Destination, Routes, SiteLinks, SiteView } from "../../sites/routes.ts";
import type { LinkedFolder } from "../view.ts";

type PathMap = (path: string) => string;

/** Routes that take and give real paths, though the tool's own code sees its pages through the links. */
export function routesThrough(folders: readonly LinkedFolder[], links: SiteLinks, site: SiteView): Routes {
  if (folders.length === 0) return links.routes(site);
  const [toLink, toReal] = [pathMap(folders, "real", "link"), pathMap(folders, "link", "real")];
  return withRealPaths(links.routes(seenThroughLinks(site, toLink, toReal)), toLink, toReal, links.usesVite);
}

/** From one of a file's two paths to the other. Any other path stays as it is. */
export function pathMap(folders: readonly LinkedFolder[], from: keyof LinkedFolder, to: keyof LinkedFolder): PathMap {
  return (path) => {
    const folder = folders.find((one) => isWithin(one[from], path));
    return folder === undefined ? path : resolve(folder[to], relative(folder[from], path));
  };
}

function seenThroughLinks(site: SiteView, toLink: PathMap, toReal: PathMap): SiteView {
  return {
    ...site,
    find(path) {
      const found = site.find(toReal(path));
      return found && { ...found, path: toLink(found.path) };
    },
    list: (folder) => site.list(toReal(folder)),
    filesBelow: (folder) =>
      site.once(`linked files ${folder}`, () => [...new Set(site.filesBelow(toReal(folder)).map(toLink))].sort()),
    fieldsOf: (path) => site.fieldsOf(toReal(path)),
    read: (path) => site.read(toReal(path)),
    fileAt(url) {
      const path = site.fileAt(url);
      return path && toLink(path);
    },
  };
}

function withRealPaths(routes: Routes, toLink: PathMap, toReal: PathMap, usesVite = false): Routes {
  const withRealPath = (found: Destination): Destination => {
    if (found.kind === "file") return { ...found, path: toReal(found.path) };
    return found.kind === "made" && found.folder !== undefined ? { ...found, folder: toReal(found.folder) } : found;
  };
  return {
    base: routes.base,
    mounts: routes.mounts.map((mount) => ({ ...mount, folder: toReal(mount.folder) })),
    roots: routes.roots.map((root) => ({ ...root, folder: toReal(root.folder) })),
    syntaxOf: (path) => routes.syntaxOf(toLink(path)),
    urlsOf: (path) => routes.urlsOf(toLink(path)),
    resolve(link, from) {
      const found = routes.resolve(link, toLink(from));
      const isBundled = usesVite && (link.isImage || link.tag === "import");
      return isBundled && found.kind === "broken" && routes.resolve(link, toReal(from)).kind === "file"
        ? { kind: "unknown", reason: "it works only if Vite starts from where the content folder's link leads" }
        : withRealPath(found);
    },
    anchorsOf: (path) => routes.anchorsOf(toLink(path)),
    namesOf: (target, from, like) => routes.namesOf?.(toLink(target), toLink(from), like) ?? [],
    ignoresKey: (key, path) => routes.ignoresKey?.(key, toLink(path)) ?? false,
    linkedPathOf: toLink,
    aliasFor: routes.aliasFor && ((oldUrl, path) => routes.aliasFor!(oldUrl, toLink(path))),
  };
}
