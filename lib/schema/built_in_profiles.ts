// Each profile requires only what its tool cannot do without, and leaves undeclared keys alone.

const ADR = `# Architecture decision records in the MADR layout.
version: 2
root: true
scope: {match: "[0-9]*.md"} # 0001-title.md; not the index or the template
schema:
  status: {type: string, pattern: "^(proposed|rejected|accepted|deprecated|superseded by .+)$", severity: warn}
  date: {type: date}
  # Each of these is one name or a list of names.
  decision-makers: {type: any}
  consulted: {type: any}
  informed: {type: any}
  # darn migrate --scaffold adds the sections that a record lacks.
  context: {type: string, required: true, source: 'body.section["## Context and Problem Statement"]'}
  options: {type: string, required: true, source: 'body.section["## Considered Options"]'}
  outcome: {type: string, required: true, source: 'body.section["## Decision Outcome"]'}
links: {styles: [markdown]}
`;

const DOCUSAURUS = `# Docusaurus docs and blog posts. Every key is optional.
version: 2
root: true
schema:
  id: {type: string, pattern: "^[^/]+$"}
  title: {type: string}
  description: {type: string}
  slug: {type: string}
  image: {type: string}
  keywords: {type: list, items: {type: string}}
  tags: {type: list} # of names, or of {label, permalink}
  draft: {type: boolean}
  unlisted: {type: boolean}
  sidebar_label: {type: string}
  sidebar_position: {type: number}
  hide_title: {type: boolean}
  hide_table_of_contents: {type: boolean}
  toc_min_heading_level: {type: integer, min: 2, max: 6}
  toc_max_heading_level: {type: integer, min: 2, max: 6}
  # null turns these links off.
  pagination_next: {type: string, nullable: true}
  pagination_prev: {type: string, nullable: true}
  custom_edit_url: {type: string, nullable: true}
links: {styles: []} # the build checks links, and knows the routes
`;

const HUGO = `# Hugo content. Every key is optional; declare your own under params.
version: 2
root: true
scope: {exclude: "**/archetypes/**"} # templates, not pages
schema:
  title: {type: string}
  linkTitle: {type: string}
  description: {type: string, nullable: true}
  summary: {type: string, nullable: true}
  date: {type: datetime}
  publishDate: {type: datetime}
  expiryDate: {type: datetime}
  lastmod: {type: datetime}
  draft: {type: boolean}
  weight: {type: integer}
  slug: {type: string}
  url: {type: string}
  type: {type: string}
  layout: {type: string}
  aliases: {type: list, items: {type: string}}
  keywords: {type: list, nullable: true}
  # The two default taxonomies.
  tags: {type: list, nullable: true}
  categories: {type: list, nullable: true}
  outputs: {type: list, items: {type: string}}
  build: {type: map}
  params: {type: map, nullable: true}
links: {styles: []} # links name URLs, not files, and [[...]] is no link in Hugo
`;

const JEKYLL = `# Jekyll pages and posts. Every key is optional.
version: 2
root: true
scope: {exclude: ["_site/**", "vendor/**"]}
schema:
  layout: {type: string, nullable: true} # null means no layout
  title: {type: string}
  permalink: {type: string}
  published: {type: boolean}
  # A day, which a time and an offset such as +0100 may follow.
  date: {type: any, pattern: "^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}($|[ T])"}
  category: {type: any}
  # Each is a list, or words with spaces between them.
  categories: {type: any}
  tags: {type: any}
  excerpt_separator: {type: string}
links: {styles: []} # links name URLs, not files
`;

const OBSIDIAN = `# An Obsidian vault. Every property is optional.
version: 2
root: true
schema:
  # Obsidian leaves an emptied property with no value.
  tags: {type: list, nullable: true, items: {type: string, pattern: "^[^ ]+$"}} # a tag has no spaces
  aliases: {type: list, nullable: true}
  cssclasses: {type: list, nullable: true, items: {type: string}}
  # For Obsidian Publish.
  publish: {type: boolean, nullable: true}
  permalink: {type: string, nullable: true}
  description: {type: string, nullable: true}
links:
  styles: [wikilink]
  basename_fallback: true # [[Note]] finds Note.md in any folder
  checks: {resolve: true} # false allows links to notes that are not written yet
`;

const SKILL = `# Agent Skills: the SKILL.md in each skill's folder.
version: 2
root: true
scope: {match: SKILL.md}
schema:
  # It must also be the folder's name, which is not checked here.
  name: {type: string, required: true, max_length: 64, pattern: "^[a-z0-9]+(-[a-z0-9]+)*$"}
  description: {type: string, required: true, min_length: 1, max_length: 1024}
  license: {type: string}
  compatibility: {type: string, min_length: 1, max_length: 500}
  metadata: {type: map}
  allowed-tools: {type: any} # names with spaces between them; some clients take a list
links: {styles: []} # instructions often hold links that are only examples
`;

/** The text of each built-in profile's `.stem`. */
export const BUILT_IN_PROFILES: ReadonlyMap<string, string> = new Map(
  Object.entries({ adr: ADR, docusaurus: DOCUSAURUS, hugo: HUGO, jekyll: JEKYLL, obsidian: OBSIDIAN, skill: SKILL }),
);
