// After the validation in the docs, blog and pages plug-ins of Docusaurus 3.10.
import type { Objection } from "../document/dialect.ts";
import { isScalar, type Mapping, type Node } from "../document/node.ts";
import { unreadDate } from "./dates.ts";
import { configFileIn } from "./docusaurus/config.ts";
import { grayMatter, literalsAfter } from "./gray_matter.ts";
import { wrongKinds } from "./kinds.ts";
import { loadDocusaurusLinks } from "./on_demand.ts";
import type { Site } from "./site.ts";
import { forKeys, toText } from "./values.ts";

const PROFILE = `# Docusaurus 3.10: docs, posts and pages. Every key is optional.
version: 2
root: true
site: docusaurus
schema:
  id: {type: string, pattern: "^[^/]+$", description: The last part of the doc's id}
  title: {type: string, description: The title in place of the first heading}
  description: {type: string, description: The summary in place of the page's excerpt}
  slug: {type: string, min_length: 1, description: The URL below the plug-in's base path}
  image: {type: string, pattern: "^([!-~]+|[a-z]+:.+)$", description: The preview's URL; write a space as %20}
  keywords: {type: list, min_items: 1, items: {type: string}, description: Words for search engines}
  tags: {type: list, description: Names or maps with a label and a permalink}
  draft: {type: boolean, description: Leave the page out of production builds}
  unlisted: {type: boolean, description: Build the page but keep it out of lists}
  hide_title: {type: boolean, description: Do not show the title above the text}
  hide_table_of_contents: {type: boolean, description: Do not show the table of contents}
  toc_min_heading_level: {type: number, min: 2, max: 6, description: The first level in the table of contents}
  toc_max_heading_level: {type: number, min: 2, max: 6, description: The last level in the table of contents}
  last_update:
    type: map
    description: What to show of the last change in place of what git says
    fields:
      author: {type: string, description: Who made the last change}
      date: {type: any, description: When the last change was made}
  sidebar_label: {type: string, description: The sidebar's text in place of the title}
  sidebar_position: {type: number, description: The doc's place in a generated sidebar}
  sidebar_class_name: {type: string, description: A CSS class for the doc's item in a generated sidebar}
  sidebar_key: {type: string, description: Tells the sidebar's item from others in translations}
  sidebar_custom_props: {type: map, description: Your own values for the sidebar's item}
  parse_number_prefixes: {type: boolean, description: Whether to drop a number from the start of the file's name}
  pagination_label: {type: string, description: The text of the Previous and Next links to this doc}
  displayed_sidebar: {type: string, nullable: true, description: The sidebar to show; null for none}
  pagination_next: {type: string, nullable: true, description: The id of the next doc; null for none}
  pagination_prev: {type: string, nullable: true, description: The id of the previous doc; null for none}
  custom_edit_url: {type: string, nullable: true, description: Where the edit link leads; null for none}
  # For posts and pages.
  date: {type: any, description: A post's date in place of that in the file's name}
  authors: {type: any, description: A key of authors.yml or a map; or a list of either}
  title_meta: {type: string, description: A post's title for search engines}
  wrapperClassName: {type: string, description: A CSS class for the element round a page}
`;

const numberToText = (node: Node): Node => node.type === "boolean" ? node : toText(node);

function toNumber(node: Node): Node {
  const isNumber = node.type === "string" && /^[-+]?\d+(?:\.\d+)?$/.test(node.text);
  return isNumber ? { ...node, type: "number", value: Number(node.text) } : node;
}

function toBoolean(node: Node): Node {
  const isBoolean = node.type === "string" && /^(?:true|false)$/i.test(node.text);
  return isBoolean ? { ...node, type: "boolean", value: node.text.length === 4 } : node;
}

function isTag(node: Node): boolean {
  if (node.type === "mapping") return node.pairs.has("label") && node.pairs.has("permalink");
  return isScalar(node) && node.type !== "boolean" && node.type !== "null" && node.text !== "";
}

/** Docusaurus leaves a date to JavaScript. */
function isDate(node: Node): boolean {
  return isScalar(node) && (typeof node.value === "number" || !Number.isNaN(Date.parse(node.text)));
}

function* objections(fields: Mapping, path: string): Generator<Objection> {
  const at = (name: string): Node | undefined => fields.pairs.get(name)?.value;
  const valueOf = (name: string): unknown => (at(name) as { value?: unknown } | undefined)?.value;
  if (valueOf("draft") === true && valueOf("unlisted") === true) {
    yield {
      keyPath: ["unlisted"],
      isFatal: true,
      message: "Docusaurus fails on a page that is both draft and unlisted",
    };
  }
  if (Number(valueOf("toc_min_heading_level")) > Number(valueOf("toc_max_heading_level"))) {
    const message = "Docusaurus fails on a toc_min_heading_level above toc_max_heading_level";
    yield { keyPath: ["toc_min_heading_level"], isFatal: true, message };
  }
  const tags = at("tags");
  const odd = tags?.type === "sequence" ? tags.items.findIndex((tag) => !isTag(tag)) : -1;
  if (odd >= 0) {
    const message = "Docusaurus takes a name for a tag, or a map with a label and a permalink";
    yield { keyPath: ["tags", odd], isFatal: true, message };
  }
  const update = at("last_update");
  const updated = update?.type === "mapping" ? update.pairs.get("date")?.value : undefined;
  if (updated !== undefined && !isDate(updated)) {
    yield { ...unreadDate("Docusaurus", "last_update.date", updated, () => false), keyPath: ["last_update", "date"] };
  }
  // In a doc, these keys are the author's own.
  if (!/(?:^|[/-])blog\//.test(path) || /\bdocs\b/.test(path.replace(/^[^/]*/, ""))) return;
  const date = at("date");
  if (date !== undefined && !isDate(date)) yield unreadDate("Docusaurus", "date", date, () => false);
  yield* wrongKinds("Docusaurus", fields, { authors: ["string", "integer", "mapping", "sequence"] }, true);
}

export const docusaurus: Site = {
  profile: PROFILE,
  dialect: {
    ...grayMatter("Docusaurus", objections),
    coercions: new Map([
      ...forKeys([
        "id",
        "title",
        "title_meta",
        "description",
        "slug",
        "sidebar_label",
        "sidebar_key",
        "sidebar_class_name",
      ], numberToText),
      ...forKeys(["displayed_sidebar", "pagination_label", "pagination_next", "pagination_prev"], numberToText),
      ...forKeys(["sidebar_position", "toc_min_heading_level", "toc_max_heading_level"], toNumber),
      ...forKeys(["draft", "unlisted", "hide_title", "hide_table_of_contents", "parse_number_prefixes"], toBoolean),
      ["keywords", (node) => node.type === "sequence" ? { ...node, items: node.items.map(numberToText) } : node],
    ]),
  },
  detect(files) {
    const config = configFileIn(files);
    if (config === undefined) return undefined;
    // `path` also names the URLs of versions, but a folder that does not exist is dropped.
    const named = literalsAfter(files.text(config), "path:").filter((path) => !path.startsWith("/"));
    // Docusaurus 1 kept the docs beside the site's folder, and many sites still do.
    const docs = files.has("docs") || named.some(files.has) ? "docs" : "../docs";
    const content = [...new Set([docs, "blog", "src/pages", "versioned_docs", "i18n", ...named])];
    const tops = [".", ...content.filter((path) => path.startsWith("../"))];
    return { config, content, exclude: tops.flatMap((top) => [`${top}/**/_*.{md,mdx}`, `${top}/**/_*/**`]) };
  },
  loadLinks: loadDocusaurusLinks,
};
