// After the help pages of Obsidian 1.9, on properties, tags and templates.
import { quoted } from "../base/words.ts";
import type { Objection } from "../document/dialect.ts";
import { isScalar, type Mapping } from "../document/node.ts";
import { splitDocument } from "../document/split.ts";
import { loadObsidianLinks } from "./on_demand.ts";
import { textsIn } from "./settings.ts";
import type { Site } from "./site.ts";

const PROFILE = `# An Obsidian 1.9 vault. Every property is optional, and an emptied one has no value.
version: 2
root: true
site: obsidian
schema:
  tags: {type: list, nullable: true, description: The note's tags; none may have a space}
  aliases: {type: list, nullable: true, description: Other names for the note}
  cssclasses: {type: list, nullable: true, description: CSS classes to style the note with}
  # For Obsidian Publish.
  publish: {type: boolean, nullable: true, description: Whether Obsidian Publish takes the note}
  permalink: {type: string, nullable: true, description: The note's path on the published site}
  description: {type: any, description: Text for previews of the published note}
links: {basename_fallback: true} # so that formulas, too, find [[Note]] in any folder
rules:
  link_unwritten: warn # off allows links to notes that are not written yet
`;

const OLD_NAMES = { tag: "tags", alias: "aliases", cssclass: "cssclasses" };

function* objections({ pairs }: Mapping): Generator<Objection> {
  for (const [old, name] of Object.entries(OLD_NAMES)) {
    if (!pairs.has(old) || pairs.get(old)!.value.type === "null") continue;
    const message = `Since version 1.9, ${old} means nothing to Obsidian`;
    yield { keyPath: [old], isFatal: false, message, help: `Write ${name}, with a list` };
  }
  const tags = pairs.get("tags")?.value;
  for (const [at, tag] of tags?.type === "sequence" ? tags.items.entries() : []) {
    if (!isScalar(tag) || !/\s|^#?\d+$/.test(tag.text.trim())) continue;
    const help = /\s/.test(tag.text) ? "Join its words with - or _" : "A tag needs more than digits";
    yield { keyPath: ["tags", at], isFatal: false, message: `${quoted(tag.text)} is no tag to Obsidian`, help };
  }
}

function hasTemplaterTag(text: string): boolean {
  const start = text.indexOf("<%");
  return start >= 0 && text.includes("%>", start + 2);
}

/** For a vault whose settings are not kept with it, or do not name the file. */
function isTemplate(path: string, text: string): boolean {
  if (!text.includes("{{") && !hasTemplaterTag(text)) return false;
  if (/\/[^\p{L}/]*templat(?:es?|er)\//iu.test(path) || (text.startsWith("<%") && hasTemplaterTag(text))) return true;
  // A note's body may quote a placeholder, so elsewhere only the frontmatter counts. Templater leaves no tag in a note.
  const head = text.slice(0, splitDocument(text).bodyStart);
  return hasTemplaterTag(head) || (head.includes("{{") && /\/[^/]*template[^/]*\//i.test(path));
}

export const obsidian: Site = {
  profile: PROFILE,
  dialect: { tool: "Obsidian", formats: ["yaml"], objections },
  detect: (files) => files.has(".obsidian") ? { config: ".obsidian", content: [""] } : undefined,
  loadLinks: loadObsidianLinks,
  templates: {
    sign: ".obsidian",
    folders: (files) => [
      ...textsIn(files.settings(".obsidian/templates.json").folder),
      ...textsIn(files.settings(".obsidian/plugins/templater-obsidian/data.json").templates_folder),
      ...["daily-notes", "zk-prefixer"].flatMap((plugin) =>
        textsIn(files.settings(`.obsidian/${plugin}.json`).template)
      )
        .map((note) => note.replace(/(?:\.md)?$/, ".md")),
    ],
    includes: isTemplate,
  },
};
