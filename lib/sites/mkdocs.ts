// After the source of MkDocs 1.6, which reads the block with PyYAML and fails on nothing in it.
import { quoted } from "../base/words.ts";
import type { Objection } from "../document/dialect.ts";
import type { Segment } from "../document/key_path.ts";
import { isScalar, type Node } from "../document/node.ts";
import { loadMkdocsLinks } from "./on_demand.ts";
import { textsIn } from "./settings.ts";
import type { Site } from "./site.ts";
import { toText } from "./values.ts";
import { resolveYaml11 } from "./yaml_1_1.ts";

const PROFILE = `# MkDocs 1.6. Every key is optional; a theme or a plug-in may read more.
version: 2
root: true
site: mkdocs
schema:
  title: {type: string, description: The page's title unless nav gives it one}
  template: {type: string, description: The theme's template to use in place of main.html}
`;

/** PyYAML fails on what is written as a date and is none, wherever it stands. */
function* impossibleDates(node: Node, keyPath: Segment[]): Generator<Objection> {
  if (node.type === "sequence") {
    for (const [index, item] of node.items.entries()) yield* impossibleDates(item, [...keyPath, index]);
  } else if (!isScalar(node)) {
    for (const [name, { value }] of node.pairs) yield* impossibleDates(value, [...keyPath, name]);
  } else if (
    node.type === "string" && node.style === "plain" && /^\d{4}-\d\d-\d\d(?:[Tt ]\d\d?:\d\d:\d\d)?$/.test(node.text)
  ) {
    const message = `${quoted(node.text)} is no real date, so MkDocs shows the whole block as text`;
    yield { keyPath, isFatal: false, message, help: "Correct it, or put it in quotes" };
  }
}

/** A pattern in git's syntax, as a glob from the site's home. */
function globIn(folder: string, line: string): string {
  return `${folder}/${/\/./.test(line) ? line.replace(/^\//, "") : `**/${line}`}`;
}

export const mkdocs: Site = {
  profile: PROFILE,
  loadLinks: loadMkdocsLinks,
  dialect: {
    tool: "MkDocs",
    formats: ["yaml"],
    otherCloser: "...",
    resolvePlain: resolveYaml11,
    coercions: new Map([["title", toText]]),
    objections: (fields) => impossibleDates(fields, []),
  },
  detect(files) {
    const config = ["mkdocs.yml", "mkdocs.yaml"].find(files.has);
    if (config === undefined) return undefined;
    const settings = files.settings(config);
    const [folder = "docs"] = textsIn(settings.docs_dir);
    const lines = textsIn(settings.exclude_docs).flatMap((text) => text.split("\n"))
      .map((line) => line.trimEnd()).filter((line) => line !== "" && !line.startsWith("#"));
    // A glob cannot take a file back in, and a page too many is better than one left unchecked.
    const excluded = lines.some((line) => line.startsWith("!")) ? [] : lines;
    return { config, content: [folder], exclude: ["/templates/", ...excluded].map((line) => globIn(folder, line)) };
  },
};
