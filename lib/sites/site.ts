import type { Dialect } from "../document/dialect.ts";
import type { SiteLinks } from "./routes.ts";
import type { Layout, SiteFiles } from "./site_files.ts";

/** What darn knows of one tool that publishes or shows Markdown files. */
export interface Site {
  dialect: Dialect;
  /** The text of its `.stem`, which says `site:`. It requires only what the tool cannot do without. */
  profile: string;
  /** Undefined unless the folder of `files` is the home of such a site. */
  detect(files: SiteFiles): Layout | undefined;
  loadLinks(): SiteLinks;
  templates?: Templates;
  /** Whether the tool makes no page of a file among its pages. `namesAbove` lists its folder, then those above it. */
  isAttachment?(path: string, hasBlock: boolean, namesAbove: Iterable<Iterable<string>>): boolean;
  /** A glob for the name of the file that stands for a section, and has other keys than the pages in it. */
  sectionPage?: string;
}

/** How to tell the files that a tool makes new pages from. */
export interface Templates {
  /** A name that the tool's home usually has in it. */
  sign: string;
  /** The folders of templates, and single ones, that the settings name, from the site's home. */
  folders(files: SiteFiles): string[];
  /** The template, in the first of those folders or else in `sign`, that a page is made from if it has no other. */
  defaultName?: string;
  /** Whether a file outside those folders is a template. `path` has a slash before each folder within the site. */
  includes(path: string, text: string): boolean;
}

/** The home of a tool that has templates. Its paths are absolute. */
export interface TemplateHome {
  home: string;
  folders: string[];
  templates: Templates;
}
