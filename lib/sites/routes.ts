// How a site's tool turns files into URLs, and links into files. Paths are absolute. A URL is a path on the site's host,
// from its first slash, with the base path and without percent-encoding.
import type { Document } from "../document/document.ts";
import type { Link, LinkSyntax } from "../document/link.ts";
import type { Mapping } from "../document/node.ts";
import type { Layout, SiteFiles } from "./site_files.ts";

/** What darn knows of a tool's links. */
export interface SiteLinks {
  /** The top-level keys that can bear on a page's URLs or anchors, in lower case. */
  keys: readonly string[];
  /** Set if Vite bundles its pictures and imports. Vite knows a file by its real path, unless it is told otherwise. */
  usesVite?: boolean;
  /** Reads the config. The routes are kept while pages change, so they must ask `site` about a page each time. */
  routes(site: SiteView): Routes;
}

export interface Routes {
  /** The path that the site is served below, with both slashes: `/` or `/docs/`. */
  base: string;
  /** Where the files that have URLs are. */
  mounts: readonly Mount[];
  /** The prefixes after which a link may give a file's path from a folder, such as `/` or `@site/`. */
  roots: readonly { prefix: string; folder: string }[];
  syntaxOf(path: string): LinkSyntax;
  /** Every URL that leads to a file: its own first, then other spellings and aliases. None if it is not published. */
  urlsOf(path: string): string[];
  /** A link within its page is not asked about, and nor is its anchor. */
  resolve(link: Link, from: string): Destination;
  /** Undefined for a file that has no anchors to check, such as a picture. */
  anchorsOf(path: string): Anchors | undefined;
  /** Ways to name `target` from `from` that are neither a path nor a URL, such as a short wikilink. The best comes first. */
  namesOf?(target: string, from: string, like: Link): string[];
  /** Whether one of `keys` has no bearing on this page, as the site is set up. An edit of it then spares a look at every link. */
  ignoresKey?(key: string, path: string): boolean;
  /** The list in a page's frontmatter that keeps an old URL of it working, and the item for that URL. */
  aliasFor?(oldUrl: string, path: string): { key: string; item: string } | undefined;
  /** Where a content folder is a symbolic link: the path through it, by which the tool knows a file. */
  linkedPathOf?(path: string): string;
}

/** A folder whose files mostly have URLs below `url`, by their paths. */
export interface Mount {
  folder: string;
  url: string;
  /** Each file has just the URL that its path gives it. */
  isStatic?: boolean;
}

export type Destination =
  | { kind: "file"; path: string }
  /** Something that is known to be there, and is no file: a page that the tool makes, or a folder that it lists. */
  | { kind: "made"; folder?: string }
  /** `reason` completes "Not checked, because ...". */
  | { kind: "unknown"; reason: string }
  /** `reason` completes "The link target X ...". A note that is yet to be written is no error. */
  | { kind: "broken"; reason: string; help?: string; isUnwritten?: boolean };

export interface Anchors {
  /** As a link spells them, without percent-encoding. */
  names: ReadonlySet<string>;
  /** For a tool that does not compare anchors exactly: what a link's anchor is looked up as. */
  normalise?(anchor: string): string;
  /** Why the page may have others. It completes "Not checked, because ...". */
  unknown?: string;
  /** Why the page may have this very anchor, which is not among its names. It completes the same sentence. */
  mayHave?(anchor: string): string | undefined;
}

/** All that routes may ask. The project records each question, so that it knows which links an edit can break. */
export interface SiteView {
  /** The folder of the tool's config; that of the `.stem` if none was found. */
  home: string;
  /** What `detect` made of the config, if one was found. */
  layout: Layout | undefined;
  /** The folder of the `.stem` that names the site. */
  stemFolder: string;
  /** The top of the repository, or else the outermost folder that is known to belong to the site. */
  top: string;
  /** For configs and layouts, by paths from `home`. */
  files: SiteFiles;
  /** What is at a path, with its case exact on every disk. The result spells it in the disk's Unicode form. */
  find(path: string): { path: string; isFolder: boolean } | undefined;
  list(folder: string): ReadonlyMap<string, "file" | "folder" | "outside">;
  /** Every file in or below a folder, sorted, but for packages and darn's own. */
  filesBelow(folder: string): readonly string[];
  /** The frontmatter of a text file, as the tool reads it. It is empty if there is none. */
  fieldsOf(path: string): Mapping;
  read(path: string): Document | undefined;
  /** The file that `urlsOf` gives this URL. A final slash or `index.html` makes no difference. */
  fileAt(url: string): string | undefined;
  /** Shares work among links. The answer is kept until something that `work` asked has changed. */
  once<T>(question: string, work: () => T): T;
  /**
   * As `once`, for what takes a look at every page. Edits in memory leave it as it is, or a run that edits every page would
   * make it anew for each. So it must not be all that ties a link to a file.
   */
  survey<T>(question: string, work: () => T): T;
}
