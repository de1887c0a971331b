import { basename, dirname, isMarkdownName, isWithin, join, relative } from "../../base/paths.ts";
import { compareText } from "../../base/words.ts";
import { type Document, readDocument } from "../../document/document.ts";
import { emptyMapping } from "../../document/node.ts";
import type { Schema } from "../../schema/schema.ts";
import type { Mount, Routes, SiteLinks, SiteView } from "../../sites/routes.ts";
import { urlKey } from "../../sites/urls.ts";
import type { ProjectView, SiteHome } from "../view.ts";
import { routesThrough } from "./linked_content.ts";

/** A site's routes, and what they see of the tree. */
export interface OpenSite {
  routes: Routes;
  site: SiteView;
}

/** What follows a URL's path in the name of the file that usually has it. */
const USUAL_ENDINGS = ["", ".md", "/index.md", "/_index.md", ".mdx", "/index.mdx", "/README.md", "/index.html"];
const NO_CONTENT = new Set(["node_modules", ".darn"]);

export function openSite(links: SiteLinks, home: SiteHome, schema: Schema, view: ProjectView): OpenSite {
  const name = `site ${home.stemFolder}`;
  const once: SiteView["once"] = (question, work) => view.once(`${name} ${question}`, work);
  const survey: SiteView["survey"] = (question, work) => view.survey(`${name} ${question}`, work);
  const list: SiteView["list"] = (folder) => view.list(folder, home.top);

  const find: SiteView["find"] = (path) => {
    if (path === home.top) return { path, isFolder: true };
    const parent = dirname(path);
    const folder = isWithin(home.top, path) ? once(`folder ${parent}`, () => listed(parent)) : undefined;
    if (folder === undefined) return undefined;
    const { entries } = folder;
    const last = basename(path);
    // A disk may store a name in another Unicode form than a link has it in.
    const entry = entries.has(last) || !/[^\0-\x7f]/.test(last)
      ? last
      : [last.normalize("NFC"), last.normalize("NFD")].find((form) => entries.has(form));
    const kind = entry && entries.get(entry);
    return kind === "file" || kind === "folder"
      ? { path: join(folder.path, entry!), isFolder: kind === "folder" }
      : undefined;
  };

  const listed = (path: string): { path: string; entries: ReturnType<SiteView["list"]> } | undefined => {
    const found = find(path);
    return found?.isFolder ? { path: found.path, entries: list(found.path) } : undefined;
  };

  const filesBelow: SiteView["filesBelow"] = (start) =>
    once(`files ${start}`, () => {
      const files: string[] = [];
      const folders = [start];
      for (const folder of folders) {
        // Symbolic links can make a circle of folders.
        for (const [entry, kind] of relative(start, folder).split("/").length < 24 ? list(folder) : []) {
          if (kind === "file") files.push(join(folder, entry));
          else if (kind === "folder" && !NO_CONTENT.has(entry)) folders.push(join(folder, entry));
        }
      }
      return files.sort(compareText);
    });

  const read = (path: string): Document | undefined => {
    if (isMarkdownName(path)) return view.read(path)?.document;
    const text = find(path) && home.files.text(relative(home.home, path));
    return text === undefined ? undefined : readDocument(text, schema.site?.tool.dialect);
  };
  const fieldsOf: SiteView["fieldsOf"] = (path) =>
    (isMarkdownName(path) ? view.summaryOf(path)?.values : once(`fields ${path}`, () => read(path)?.fields)) ??
      emptyMapping();

  const keysOf = (path: string): string[] => routes.urlsOf(path).map(urlKey);
  const guess = (key: string, { folder, url }: Mount): string | undefined => {
    if (!isWithin(urlKey(url) || "/", key || "/")) return undefined;
    const stem = folder + key.slice(urlKey(url).length);
    const paths = [
      ...USUAL_ENDINGS.map((ending) => stem + ending),
      ...stem.endsWith(".html") ? [`${stem.slice(0, -5)}.md`] : [],
    ];
    for (const path of paths) {
      const found = find(path);
      if (found?.isFolder === false && keysOf(found.path).includes(key)) return found.path;
    }
    return undefined;
  };
  const filesThatAreNoRecords = (): Map<string, string> => {
    const records = new Set(view.recordsBelow(schema, schema.base));
    const paths = routes.mounts.filter(({ isStatic }) => !isStatic).flatMap(({ folder }) => filesBelow(folder));
    return new Map(
      paths.filter((path) => !records.has(path)).reverse().flatMap((path) => keysOf(path).map((key) => [key, path])),
    );
  };
  // Most URLs follow from a path, and only the others take a look at every page.
  const fileAt: SiteView["fileAt"] = (url) => {
    const key = urlKey(url);
    for (const mount of routes.mounts) {
      const path = guess(key, mount);
      if (path !== undefined) return path;
    }
    return view.holdersBy(schema, name, keysOf, key)[0] ?? survey("other files", filesThatAreNoRecords).get(key);
  };

  const site: SiteView = { ...home, find, list, filesBelow, fieldsOf, read, fileAt, once, survey };
  const routes = routesThrough(home.linked, links, site);
  return { routes, site };
}

/** Each file below the folders that a site serves or resolves paths from, once. */
export function linkableFiles({ routes, site }: OpenSite): readonly string[] {
  const folders = new Set([...routes.mounts, ...routes.roots].map(({ folder }) => folder));
  const lists = Array.from(folders, (folder) => site.filesBelow(folder));
  const files = lists.length === 1 ? lists[0]! : [...new Set(lists.flat())];
  const { linkedPathOf } = routes;
  if (linkedPathOf === undefined) return files;
  const secondNames = new Set(files.filter((path) => linkedPathOf(path) !== path).map(linkedPathOf));
  return files.filter((path) => !secondNames.has(path));
}
