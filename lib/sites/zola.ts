// After the source and the change log of Zola 0.22.
import { nearestMatch } from "../base/fuzzy.ts";
import { quoted } from "../base/words.ts";
import type { Coercion, Objection } from "../document/dialect.ts";
import { isScalar, type Mapping } from "../document/node.ts";
import { isoOf, partsOf, unreadDate } from "./dates.ts";
import { loadZolaLinks } from "./on_demand.ts";
import { textsIn } from "./settings.ts";
import type { Site } from "./site.ts";
import { asDate, forKeys, withTextItems } from "./values.ts";

const PROFILE = `# Zola 0.22. Every key is optional. Zola ignores a page's other keys, so put your own under extra.
version: 2
root: true
site: zola
schema:
  title: {type: string, nullable: true, description: The title of the page or section}
  description: {type: string, nullable: true, description: A short summary for templates}
  date: {type: datetime, description: The page's date}
  updated: {type: datetime, description: When the page was last changed}
  draft: {type: boolean, description: Build it only with --drafts}
  render: {type: boolean, description: With false no HTML page is written for it}
  in_search_index: {type: boolean, description: Whether the search index has it}
  weight: {type: integer, min: 0, description: Its place when sorted by weight; lower comes first}
  slug: {type: string, nullable: true, min_length: 1, description: The URL's last part in place of the file's name}
  path: {type: string, nullable: true, min_length: 1, description: The whole path of the URL}
  template: {type: string, nullable: true, description: The template to render it with}
  aliases: {type: list, items: {type: string}, description: Old paths that redirect to it}
  authors: {type: list, items: {type: string}, description: Who wrote the page}
  taxonomies: {type: map, description: A list of terms for each taxonomy of the config}
  extra: {type: map, description: Your own values for templates}
  # For a section's _index.md.
  sort_by:
    type: enum
    description: How a section orders its pages
    values: [date, update_date, title, title_bytes, weight, slug, permalink, none]
  insert_anchor_links: {type: enum, values: [left, right, heading, none], description: Where a heading gets its link}
  page_template: {type: string, nullable: true, description: The template for the pages below a section}
  redirect_to: {type: string, nullable: true, description: Where a visitor of the section is sent}
  paginate_by: {type: integer, nullable: true, min: 0, description: How many pages to list at a time; 0 for all}
  paginate_path: {type: string, description: What stands before the page number in a URL}
  paginate_reversed: {type: boolean, description: Paginate in reverse order}
  transparent: {type: boolean, description: Pass the section's pages on to its parent}
  generate_feeds: {type: boolean, description: Write feeds for this section}
`;

const SECTION_KEYS = `title description draft render in_search_index weight template aliases extra sort_by
  insert_anchor_links page_template redirect_to paginate_by paginate_path paginate_reversed transparent generate_feeds`;

const DATE =
  /^(?<year>\d{4})-(?<month>\d\d?)-(?<day>\d\d?)(?:(?:[Tt]|[ \t]+)(?<hour>\d\d?):(?<minute>\d\d):(?<second>\d\d)(?:\.\d*)?[ \t]*(?<zone>[Zz]|[-+]\d\d?(?::\d\d)?)?)?$/;

const dateOf = (text: string): string | undefined => isoOf(partsOf(text, [DATE]));

function* objections({ pairs }: Mapping, format: unknown, _text: string, path: string): Generator<Objection> {
  if (format === undefined && /(?:^|\/)content\/.*\.md$/.test(path)) {
    const help = "Start the file with two +++ lines";
    yield { keyPath: ["_frontmatter"], isFatal: true, message: "Zola needs frontmatter in every page", help };
  }
  if (/\/_index(?:\.[\w-]+)?\.md$/.test(path)) return yield* objectToSectionKeys([...pairs.keys()]);
  for (const key of ["date", "updated"]) {
    const node = pairs.get(key)?.value;
    if (node === undefined || (isScalar(node) && dateOf(node.text) !== undefined)) continue;
    yield unreadDate("Zola", key, node, (text) => dateOf(text) !== undefined);
  }
  const taxonomies = pairs.get("taxonomies")?.value;
  for (const [name, { value }] of taxonomies?.type === "mapping" ? taxonomies.pairs : []) {
    const areTerms = value.type === "sequence" &&
      value.items.every((item) =>
        isScalar(item) && item.text.trim() !== "" && (format === "yaml" || item.type === "string")
      );
    const message = `Zola needs taxonomies.${name} to be a list of strings, none of them empty`;
    if (!areTerms) yield { keyPath: ["taxonomies", name], isFatal: true, message };
  }
}

function* objectToSectionKeys(keys: readonly string[]): Generator<Objection> {
  const known = SECTION_KEYS.split(/\s+/);
  for (const key of keys.filter((key) => !known.includes(key))) {
    const near = nearestMatch(key, known);
    const help = near === undefined ? "Move it under extra" : `Did you mean ${quoted(near)}?`;
    yield { keyPath: [key], isFatal: true, message: `Zola takes no key ${quoted(key)} in a section`, help };
  }
}

/** Where Zola wants a string, it takes any YAML scalar as it is written. TOML has to have the quotes. */
const toString: Coercion = (node, format) =>
  format === "yaml" && isScalar(node) ? { ...node, type: "string", value: node.text } : node;
const toStrings: Coercion = (node, format) => format === "yaml" ? withTextItems(node) : node;
const toDate: Coercion = (node) => node.type === "string" ? asDate(node, dateOf(node.text)) : node;

export const zola: Site = {
  profile: PROFILE,
  dialect: {
    tool: "Zola",
    formats: ["toml", "yaml"],
    skipsLeadingSpace: true,
    coercions: new Map([
      ...forKeys(["title", "description", "slug", "path"], toString),
      ["aliases", toStrings],
      ["authors", toStrings],
      ["date", toDate],
      ["updated", toDate],
    ]),
    objections,
  },
  loadLinks: loadZolaLinks,
  sectionPage: "_index.*",
  detect(files) {
    const config = ["zola.toml", "config.toml"].find((path) => "base_url" in files.settings(path));
    if (config === undefined) return undefined;
    // Zola tries these on a file's whole path, and a star matches slashes.
    const exclude = textsIn(files.settings(config).ignored_content).map((glob) =>
      `content/**/${glob.replace(/^\*+\//, "")}`
    );
    return { config, content: ["content"], exclude: [...exclude, "public", "static", "templates", "themes"] };
  },
};
