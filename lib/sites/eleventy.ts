// After the source of Eleventy 3.1.
import type { Objection } from "../document/dialect.ts";
import { isScalar, type Mapping, type Node } from "../document/node.ts";
import { isoOf, partsOf, unreadDate } from "./dates.ts";
import { grayMatter, literalsAfter } from "./gray_matter.ts";
import { wrongKinds } from "./kinds.ts";
import { loadEleventyLinks } from "./on_demand.ts";
import type { Site } from "./site.ts";

const PROFILE = `# Eleventy 3.1. Every key is optional, and any other is data for your templates.
version: 2
root: true
site: eleventy
scope: {exclude: [_site, _includes, _data]}
schema:
  layout: {type: any, description: The file of the layout to wrap the page in; or false}
  permalink: {type: any, description: The path to write the page to; or false}
  date: {type: any, description: "ISO 8601, Created, Last Modified, git Created or git Last Modified"}
  tags: {type: list, nullable: true, description: The collections that the page is in}
  pagination: {type: map, description: Makes several pages from a set of data}
  eleventyComputed: {type: map, description: Values that are worked out from other data}
  eleventyExcludeFromCollections: {type: any, description: With true the page is in no collection}
  templateEngineOverride: {type: any, description: The template languages to render this file with}
`;

const FROM_FILE = /^(?:git )?(?:created|last modified)$/i;
const TIME = String.raw`(?:[Tt](?<hour>\d\d)(?::?(?<minute>\d\d)(?::?(?<second>\d\d)(?:[.,]\d+)?)?)?` +
  String.raw`(?:[Zz]|[-+]\d\d(?::?\d\d)?)?(?:\[[^\]]+\])?)?`;
/** ISO 8601 by the calendar, and by the week or the day of the year. */
const ISO = [
  String.raw`(?<year>\d{4})(?:-?(?<month>\d\d)(?:-?(?<day>\d\d))?)?`,
  String.raw`(?<year>\d{4})-?(?:W\d\d(?:-?\d)?|\d{3})`,
];

let spellings: RegExp[] | undefined;

function readsText(text: string): boolean {
  spellings ??= ISO.map((day) => new RegExp(`^${day}${TIME}$`));
  return FROM_FILE.test(text) || isoOf(partsOf(text, spellings)) !== undefined;
}

/** Eleventy passes over a value that JavaScript takes for false. */
const isGiven = (node: Node | undefined): node is Node =>
  node !== undefined && (!isScalar(node) || Boolean(node.value));

function* objectToDate(node: Node): Generator<Objection> {
  if (node.type === "timestamp" || (node.type === "string" && readsText(node.text))) return;
  const isPlain = node.type === "string" && node.style === "plain";
  if (isPlain && /^\d{4}-\d\d?-\d\d?[Tt ]\d\d?:\d\d:\d\d|^\d{4}-\d\d-\d\d$/.test(node.text)) {
    // js-yaml makes a date of it, and counts on from the end of a month or a year.
    if (isoOf(partsOf(node.text, [/^(?<year>\d+)-(?<month>\d+)-(?<day>\d+)/])) !== undefined) return;
    const message = `${node.text} is not a day of the calendar, so Eleventy takes another`;
    return yield { keyPath: ["date"], isFatal: false, message };
  }
  const objection = unreadDate("Eleventy", "date", node, () => false);
  yield { ...objection, help: "Write a real date, as 2031-04-02 or 2031-04-02T09:30" };
}

function* objections(fields: Mapping): Generator<Objection> {
  const date = fields.pairs.get("date")?.value;
  if (isGiven(date)) yield* objectToDate(date);
  yield* wrongKinds("Eleventy", fields, { layout: ["string", "boolean", "null"] }, true);
  for (const name of ["content", "collections"].filter((name) => fields.pairs.has(name))) {
    yield {
      keyPath: [name],
      isFatal: true,
      message: `Eleventy keeps the name ${name} for itself`,
      help: "Rename the key",
    };
  }
}

function toTags(node: Node): Node {
  if (!isScalar(node)) return node;
  if (!isGiven(node)) return { type: "sequence", items: [], flow: true, start: (node as Node).start };
  if (node.type !== "string") return node;
  const items = node.text.split(",").map((text) => ({ ...node, value: text, text }));
  return { type: "sequence", items, flow: true, start: node.start };
}

export const eleventy: Site = {
  profile: PROFILE,
  loadLinks: loadEleventyLinks,
  dialect: { ...grayMatter("Eleventy", objections), coercions: new Map([["tags", toTags]]) },
  detect(files) {
    const config = [".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "eleventy.config.cjs"].find(files.has);
    if (config === undefined) return undefined;
    // A bundler that the config sets up has an `input` too, which is a file.
    const [input = ""] = literalsAfter(files.text(config), String.raw`input["']?:|setInputDirectory\(`)
      .filter((path) => files.list(path).length > 0);
    return { config, content: [input] };
  },
};
