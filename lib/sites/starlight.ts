// After the docs schema of Starlight 0.43, and the frontmatter reader of Astro's internal-helpers 0.13.
import type { Objection } from "../document/dialect.ts";
import type { Mapping } from "../document/node.ts";
import { literalsAfter } from "./gray_matter.ts";
import { type Kinds, wrongKinds } from "./kinds.ts";
import { loadStarlightLinks } from "./on_demand.ts";
import type { Site } from "./site.ts";
import { configFileIn } from "./starlight/config.ts";

const PROFILE = `# Starlight 0.43. It needs a title, and converts no value.
version: 2
root: true
site: starlight
scope: {exclude: "_*"}
schema:
  title: {type: string, required: true, description: The page's title}
  description: {type: string, description: A short summary for search engines and previews}
  slug: {type: string, description: The URL's path in place of the file's}
  template: {type: enum, values: [doc, splash], description: The layout; splash is wide and has no sidebars}
  draft: {type: boolean, description: Leave the page out of production builds}
  pagefind: {type: boolean, description: Whether the search finds the page}
  banner:
    type: map
    description: A notice at the top of the page
    fields:
      content: {type: string, required: true, description: The notice's text or HTML}
  sidebar:
    type: map
    description: How a generated sidebar shows the page
    fields:
      label: {type: string, description: The text in place of the title}
      order: {type: number, description: The page's place; lower comes first}
      hidden: {type: boolean, description: Leave the page out of generated groups}
      badge: {type: any, description: A text or a map with a text and a variant}
      attrs: {type: map, description: HTML attributes for the link}
  head:
    type: list
    description: More tags for the page's head
    items:
      type: map
      fields:
        tag:
          type: enum
          description: The element's name
          values: [title, base, link, style, meta, script, noscript, template]
          required: true
        attrs: {type: map, description: The element's attributes}
        content: {type: string, description: The text inside the element}
  hero:
    type: map
    description: A large header at the top of the page
    fields:
      title: {type: string, description: The large text in place of the page's title}
      tagline: {type: string, description: Smaller text below the title}
      image: {type: map, description: A picture as file or as dark and light; or html}
      actions:
        type: list
        description: Links that are shown as buttons
        items:
          type: map
          fields:
            text: {type: string, required: true, description: The button's text}
            link: {type: string, required: true, description: Where the button leads}
            variant: {type: enum, values: [primary, secondary, minimal], description: The button's style}
            icon: {type: string, description: The name of a built-in icon or an inline svg}
            attrs: {type: map, description: HTML attributes for the link}
  # Each of these takes a boolean, and one or two other kinds of value, which darn checks.
  editUrl: {type: any, description: Where the edit link leads; false for none}
  tableOfContents: {type: any, description: The heading levels to list; false for no table}
  lastUpdated: {type: any, description: The date of the last change; or whether to show it}
  prev: {type: any, description: The link to the previous page as a text or a map; false for none}
  next: {type: any, description: The link to the next page as a text or a map; false for none}
`;

const KINDS: Kinds = {
  editUrl: ["string", "boolean"],
  tableOfContents: ["mapping", "boolean"],
  lastUpdated: ["timestamp", "boolean"],
  prev: ["string", "mapping", "boolean"],
  next: ["string", "mapping", "boolean"],
};

function* objections(fields: Mapping): Generator<Objection> {
  yield* wrongKinds("Starlight", fields, KINDS, true);
  const editUrl = fields.pairs.get("editUrl")?.value;
  if (editUrl?.type === "string" && !URL.canParse(editUrl.text)) {
    yield {
      keyPath: ["editUrl"],
      isFatal: true,
      message: "Starlight takes only a whole URL for editUrl, or a boolean",
    };
  }
  for (const name of ["prev", "next"]) {
    const link = fields.pairs.get(name)?.value;
    const other = link?.type === "mapping" && [...link.pairs.keys()].find((key) => key !== "link" && key !== "label");
    if (other) {
      yield { keyPath: [name, other], isFatal: true, message: `Starlight takes only link and label in ${name}` };
    }
  }
}

export const starlight: Site = {
  profile: PROFILE,
  dialect: { tool: "Starlight", formats: ["yaml", "toml"], skipsLeadingSpace: true, objections },
  detect(files) {
    const config = configFileIn(files);
    if (config === undefined) return undefined;
    const script = files.text(config) ?? "";
    // Where the config tells nothing, the folder that only Starlight asks for does.
    if (script.trim() === "" ? !files.has("src/content/docs") : !/@astrojs\/starlight["']/.test(script)) {
      return undefined;
    }
    const [source = "src"] = literalsAfter(script, "srcDir:");
    return { config, content: [`${source}/content/docs`] };
  },
  loadLinks: loadStarlightLinks,
};
