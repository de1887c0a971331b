// After the reference and the default theme of VitePress 1.6, which validates nothing itself.
import { grayMatter } from "./gray_matter.ts";
import { type Kinds, wrongKinds } from "./kinds.ts";
import { loadVitepressLinks } from "./on_demand.ts";
import { Script } from "./scripts/script.ts";
import type { Site } from "./site.ts";
import { toText } from "./values.ts";
import { configFileIn, sourceFolderIn } from "./vitepress/config.ts";
import { resolveYaml11 } from "./yaml_1_1.ts";

const PROFILE = `# VitePress 1.6, with its default theme. Every key is optional, and may be left empty.
version: 2
root: true
site: vitepress
schema:
  title: {type: string, nullable: true, description: The page's title}
  description: {type: string, nullable: true, description: Text for the page's meta description}
  head:
    type: list
    description: More tags for the page's head, each as [tag, attributes, content]
    nullable: true
    items: {type: list, min_items: 2}
  hero: {type: map, nullable: true, description: The header of the home layout}
  features: {type: list, nullable: true, items: {type: map}, description: The boxes of the home layout}
  navbar: {type: boolean, nullable: true, description: Whether to show the navigation bar}
  sidebar: {type: boolean, nullable: true, description: Whether to show the sidebar}
  editLink: {type: boolean, nullable: true, description: Whether to show the edit link}
  footer: {type: any, description: With false the footer is hidden; a theme may take a text}
  search: {type: boolean, nullable: true, description: With false the local search leaves the page out}
  markdownStyles: {type: boolean, nullable: true, description: Whether the home layout styles the page's text}
  isHome: {type: boolean, nullable: true, description: Treat a layout of your own as the home page}
  pageClass: {type: string, nullable: true, description: A CSS class for this page}
  # Each of these takes false, and one or more other kinds of value, which darn checks.
  titleTemplate: {type: any, description: What follows the title; false for nothing}
  layout: {type: any, description: "doc, home, page, or a component of your own"}
  aside: {type: any, description: Whether to show the aside; left puts it on the left}
  outline: {type: any, description: "The heading levels to list: a number, a pair, deep or false"}
  lastUpdated: {type: any, description: The date of the last change; or whether to show it}
  prev: {type: any, description: The link to the previous page as a text or a map; false for none}
  next: {type: any, description: The link to the next page as a text or a map; false for none}
`;

const KINDS: Kinds = {
  titleTemplate: ["string", "boolean", "null"],
  layout: ["string", "boolean", "null"],
  aside: ["string", "boolean", "null"],
  outline: ["integer", "sequence", "mapping", "string", "boolean", "null"],
  lastUpdated: ["timestamp", "boolean", "null"],
  prev: ["string", "mapping", "boolean", "null"],
  next: ["string", "mapping", "boolean", "null"],
};

export const vitepress: Site = {
  profile: PROFILE,
  dialect: {
    ...grayMatter("VitePress", (fields) => wrongKinds("VitePress", fields, KINDS, false)),
    // js-yaml 3 has the integers of YAML 1.1, and not its booleans.
    resolvePlain(text) {
      const resolved = resolveYaml11(text);
      return resolved?.type === "integer" ? resolved : undefined;
    },
    coercions: new Map([["title", toText], ["description", toText]]),
  },
  detect(files) {
    if (!files.has(".vitepress")) return undefined;
    const config = configFileIn(files) ?? ".vitepress";
    return { config, content: [sourceFolderIn(files, new Script(files, config))] };
  },
  loadLinks: loadVitepressLinks,
};
