import { remember } from "../base/collections.ts";
import { dirname, isWithin, join } from "../base/paths.ts";
import { Spellings } from "../base/spellings.ts";
import type { Link } from "../document/link.ts";
import { percentDecode } from "../sites/urls.ts";

/** A folder's entries, with links followed. `outside` is a link that leaves the root, or leads nowhere. */
export type Listing = ReadonlyMap<string, "file" | "folder" | "outside">;

/** What resolving a link asks about the files round it. */
export interface FileView {
  list(folder: string, root: string): Listing;
  /** The folder that a file's links may not leave. */
  rootOf(path: string): string;
  /** Every file of that name below `base`, ignored ones too. */
  filesNamed(base: string, name: string): readonly string[];
}

export type Resolution =
  | { path: string; isByName?: boolean }
  | { path?: undefined; leavesRoot?: boolean; isFolder?: boolean; suggest?(): string | undefined };

/** Where a link starts from. */
export interface LinkOrigin {
  path: string;
  /** What a leading `/` means, and where a search by name looks. */
  base: string;
  byName: boolean;
}

/** Follows a link one listed name at a time, so that case counts on every disk. */
export function resolveLink(link: Pick<Link, "target" | "style">, from: LinkOrigin, view: FileView): Resolution {
  const target = percentDecode(link.target);
  const found = follow(target, link.style === "wikilink", from, view);
  if (found.path !== undefined || found.leavesRoot || !from.byName) return found;
  const tail = target.replace(/^(?:\.{0,2}\/)+/, "");
  for (const name of link.style === "wikilink" ? [tail, `${tail}.md`] : [tail]) {
    const namesakes = view.filesNamed(from.base, name.slice(name.lastIndexOf("/") + 1));
    const path = namesakes.length > 1 ? firstEndingIn(namesakes, name) ?? namesakes[0] : namesakes[0];
    if (path !== undefined) return { path, isByName: true };
  }
  return found;
}

const endings = new WeakMap<readonly string[], Map<string, string>>();

/** A site may have an `index.md` in every folder, so they are not gone through for each link. */
function firstEndingIn(paths: readonly string[], ending: string): string | undefined {
  if (!endings.has(paths)) {
    const entries = paths.flatMap((path) =>
      Array.from(path.matchAll(/\//g), ({ index }): [string, string] => [path.slice(index + 1), path])
    );
    endings.set(paths, new Map(entries.reverse()));
  }
  return endings.get(paths)!.get(ending);
}

function follow(target: string, triesExtension: boolean, from: LinkOrigin, view: FileView): Resolution {
  const root = view.rootOf(from.path);
  const parts = target.split("/").filter((part) => part !== "" && part !== ".");
  let at = target.startsWith("/") ? from.base : dirname(from.path);
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!;
    if (part === "..") {
      if (at === root || !isWithin(root, at)) return { leavesRoot: true };
      at = dirname(at);
      continue;
    }
    const entries = view.list(at, root);
    const isLast = index === parts.length - 1;
    const name = entryFor(part, entries, isLast && triesExtension);
    if (name === undefined || (!isLast && entries.get(name) === "file")) {
      return { suggest: () => nearestEntry(entries, part, isLast && triesExtension && !part.endsWith(".md")) };
    }
    if (entries.get(name) === "outside") return { leavesRoot: true };
    at = join(at, name);
    if (entries.get(name) === "file") return { path: at };
  }
  return view.list(at, root).get("README.md") === "file" ? { path: join(at, "README.md") } : { isFolder: true };
}

/** A file comes before a folder of its name. A disk may store a name in another Unicode form than the link has it in. */
function entryFor(part: string, entries: Listing, triesExtension: boolean): string | undefined {
  if (entries.get(part) === "file" || (!triesExtension && entries.has(part))) return part;
  const isAscii = !/[^\0-\x7f]/.test(part);
  if (isAscii && !triesExtension) return undefined;
  const forms = isAscii ? [part] : [part, part.normalize("NFC"), part.normalize("NFD")];
  const withExtension = triesExtension ? forms.map((name) => `${name}.md`) : [];
  return [...forms.filter((name) => entries.get(name) === "file"), ...withExtension, ...forms]
    .find((name) => entries.has(name));
}

/** For all the links that are broken in a folder: its names, as they are and without `.md`, and the answers so far. */
const spellings = new WeakMap<Listing, Map<boolean, { names: Spellings; nearest: Map<string, string | undefined> }>>();

function nearestEntry(entries: Listing, name: string, dropsExtension: boolean): string | undefined {
  if (!spellings.has(entries)) spellings.set(entries, new Map());
  const spell = (entry: string): string => dropsExtension ? entry.replace(/\.md$/, "") : entry;
  const { names, nearest } = remember(spellings.get(entries)!, dropsExtension, () => (
    { names: new Spellings(Array.from(entries.keys(), spell)), nearest: new Map() }
  ));
  // In an editor, each keystroke asks about a new name.
  if (nearest.size > 500) nearest.clear();
  const near = remember(nearest, name, () => names.nearest(name));
  return near === name ? undefined : near;
}
