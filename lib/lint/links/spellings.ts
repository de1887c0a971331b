// The ways to write a link to a file, and which of them is most like a given link. Not all of them work on every site.
import { basename, dirname, isMarkdownName, isWithin, relative } from "../../base/paths.ts";
import type { Link } from "../../document/link.ts";
import type { Routes } from "../../sites/routes.ts";

/** What a link is to lead to. */
export interface Goal {
  path: string;
  isFolder?: boolean;
}

export interface Spelling {
  /** Without percent-encoding, and without a leading `./`. */
  text: string;
  /** What it starts from, such as the page's folder or the site's host. */
  way: string;
  /** It works only through a redirect. */
  isAlias?: boolean;
  /** It is a URL in a form that the site does not write itself, and that not every server takes. */
  isVariant?: boolean;
}

const INDEX = /(?:^|\/)(?:_?index|readme)(?:\.[\w-]+)*$/i;
export const PAGE_ENDING = /\.(?:md|markdown|mdx|html?)$/i;

export function spellingsOf(goal: Goal, from: string, like: Link, routes: Routes): Spelling[] {
  const names = goal.isFolder ? [] : routes.namesOf?.(goal.path, from, like) ?? [];
  const spellings: Spelling[] = [];
  const add = (way: string, texts: string[], traits: Partial<Spelling> = {}): void => {
    for (const text of texts) spellings.push({ ...traits, text, way });
  };
  const asSeen = pathsSeenFrom(from, routes);
  const paths = pathsOf({ ...goal, path: asSeen(goal.path) });
  add("path", paths.flatMap((path) => waysFrom(dirname(asSeen(from)), path)));
  for (const root of routes.roots) {
    const folder = asSeen(root.folder);
    const below = paths.filter((path) => isWithin(folder, path));
    add(`root ${root.prefix} ${folder}`, below.map((path) => root.prefix + relative(folder, path)));
  }
  const urls = routes.urlsOf(goal.path);
  const [here] = routes.urlsOf(from);
  const withoutBase = (url: string): string => url.startsWith(routes.base) ? url.slice(routes.base.length - 1) : url;
  for (const url of urls) {
    const [own, other] = [urls[0]!, url].map((each) => bareUrl(withoutBase(each))) as [string, string];
    const isAlias = !own.endsWith(other) && !other.endsWith(own);
    for (const form of formsOfUrl(url, goal.path)) {
      const traits = { isAlias, isVariant: form !== urls[0] };
      add("url", [form], traits);
      if (routes.base !== "/") add("url below the base", [withoutBase(form)], traits);
      if (here !== undefined) add("relative url", waysFrom(here.replace(/\/[^/]*$/, "") || "/", form), traits);
    }
  }
  // Only a wikilink is a name before it is a path.
  const named = names.map((text) => ({ text, way: "name" }));
  return (like.style === "wikilink" ? [...named, ...spellings] : [...spellings, ...named]).filter(({ text }) => text);
}

/** A page of the site reaches files through a content folder's symbolic link. Any other page reaches them directly. */
function pathsSeenFrom(from: string, { linkedPathOf, urlsOf }: Routes): (path: string) => string {
  const isOnSite = linkedPathOf !== undefined && (linkedPathOf(from) !== from || urlsOf(from).length > 0);
  return isOnSite ? linkedPathOf : (path) => path;
}

/** A file by its name, without its extension, as HTML, and by its folder. */
function pathsOf({ path, isFolder }: Goal): string[] {
  if (isFolder) return [path, `${path}/`];
  if (!PAGE_ENDING.test(path)) return [path];
  const stem = path.replace(PAGE_ENDING, "");
  const folder = INDEX.test(path) ? [`${dirname(path)}/`, dirname(path)] : [];
  return [path, ...folder, stem, `${stem}/`, `${stem}.html`];
}

function formsOfUrl(url: string, path: string): string[] {
  if (!PAGE_ENDING.test(path)) return [url];
  const bare = bareUrl(url);
  const endings = ["/", "", ".html", "/index.html", "/index", ...isMarkdownName(path) ? [".md"] : []];
  return [url, ...endings.map((ending) => bare + ending)].filter((form) => /^\/(?!\.\w+$)/.test(form));
}

function bareUrl(url: string): string {
  return url.replace(/(?:\/index)?\.html$|\/$/, "");
}

/** A final slash is kept. Without one, a folder above may also be reached by its name: `../a` as well as `.`. */
function waysFrom(folder: string, path: string): string[] {
  if (path.endsWith("/")) return [`${relative(folder, path.slice(0, -1) || "/") || "."}/`];
  if (!isWithin(path, folder)) return [relative(folder, path)];
  return [relative(folder, path) || ".", `${relative(folder, dirname(path))}/${basename(path)}`];
}

/** The likest to `written` first. `ways` are those that it is known to have been written in. */
export function byLikeness(
  spellings: readonly Spelling[],
  written: string,
  ways: ReadonlySet<string>,
  { roots, base }: Routes,
): Spelling[] {
  const prefixes = ["/", ...roots.map(({ prefix }) => prefix)].sort((a, b) => b.length - a.length);
  const traitsOf = (text: string) => ({
    prefix: prefixes.find((prefix) => text.startsWith(prefix)) ?? "",
    hasBase: `${text}/`.startsWith(base),
    extension: PAGE_ENDING.exec(text)?.[0].toLowerCase().replace(/markdown|mdx/, "md"),
    hasSlash: text.endsWith("/"),
    namesIndex: INDEX.test(text),
    isDotted: /^\.\.?(?:\/|$)/.test(text),
  });
  const wanted = traitsOf(written);
  const distanceOf = ({ text, way, isAlias, isVariant }: Spelling): number => {
    const traits = traitsOf(text);
    const endings = (["extension", "namesIndex", "hasSlash"] as const).map((trait) => traits[trait] !== wanted[trait]);
    const differences = [
      isAlias,
      traits.prefix !== wanted.prefix,
      ways.size > 0 ? !ways.has(way) : way === "name" && wanted.isDotted,
      traits.hasBase !== wanted.hasBase,
      // If the link's ending cannot be kept, the site's own is the best.
      ways.size > 0 && isVariant && endings.includes(true),
      ...endings,
      // A language or a version is the first step of a URL.
      way.startsWith("url") && text.split("/")[1] !== written.split("/")[1],
    ];
    // Each difference counts for more than all that follow it.
    return differences.reduce((sum, differs) => 2 * sum + (differs ? 1 : 0), 0);
  };
  return spellings.map((spelling) => ({ spelling, distance: distanceOf(spelling) }))
    .sort((a, b) => a.distance - b.distance).map(({ spelling }) => spelling);
}
