// After the source of Jekyll 4.3, and what that version does with each block in tests/sites/blocks.ts.
import { BOM } from "../base/lines.ts";
import { quoted } from "../base/words.ts";
import type { Objection } from "../document/dialect.ts";
import { isScalar, type Mapping, type Node } from "../document/node.ts";
import { type DateParts, isoOf, MONTH_NAMES, monthOf, partsOf, unreadDate } from "./dates.ts";
import { loadJekyllLinks } from "./on_demand.ts";
import { textsIn } from "./settings.ts";
import type { Site } from "./site.ts";
import { asDate, asEmpty, toText, toWords, withTextItems } from "./values.ts";
import { resolveYaml11 } from "./yaml_1_1.ts";

const PROFILE = `# Jekyll 4.3. Every key is optional.
version: 2
root: true
site: jekyll
scope: {exclude: [_site, _includes, _layouts, vendor]}
schema:
  layout: {type: string, nullable: true, description: A file in _layouts without its extension; null for none}
  title: {type: string, nullable: true, description: The page's title}
  permalink: {type: string, nullable: true, description: The URL in place of the site's pattern}
  slug: {type: string, nullable: true, description: The page's name within its URL}
  published: {type: boolean, nullable: true, description: With false the page is left out of the site}
  date: {type: any, description: The date in place of that in the file's name}
  category: {type: any, description: The post's one category}
  categories: {type: list, nullable: true, description: A list or words with spaces between them}
  tags: {type: list, nullable: true, description: A list or words with spaces between them}
  excerpt_separator: {type: string, nullable: true, description: The text that ends the excerpt}
  render_with_liquid: {type: boolean, description: With false Liquid does not run in the page}
`;

const TIME = String.raw`(?:(?:T|,? +)(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?` +
  String.raw` *(?<half>[ap]m)? *(?:(?<zone>Z|[-+]\d\d?(?::?\d\d)?)|[a-z]{3,4})?)?`;
const MONTH = String.raw`(?<month>${MONTH_NAMES})[a-z]*\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const DAY_FIRST = /^(?<day>\d\d?)[-/.](?<month>\d\d?)[-/.](?<year>\d{4})$/;

let spellings: RegExp[] | undefined;

/** The usual ones among the countless spellings that Ruby's `Time.parse` takes. */
function dateParts(text: string): DateParts | undefined {
  spellings ??= [
    String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
    String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)`,
    String.raw`(?:[a-z]{3,9},? +)?${MONTH} +(?:${DAY},? +)?(?<year>\d{4})`,
    String.raw`(?:[a-z]{3,9},? +)?${DAY}[ -]${MONTH},?[ -](?<year>\d{4})`,
  ].map((day) => new RegExp(`^${day}${TIME}$`, "i"));
  const parts = partsOf(text, spellings) as DateParts & { half?: string } | undefined;
  if (parts?.half === undefined) return parts;
  return { ...parts, hour: String(Number(parts.hour) % 12 + (/^p/i.test(parts.half) ? 12 : 0)) };
}

/** Ruby goes on into the next month, day or minute by a little, and fails beyond that. */
function isOutOfRange(parts: DateParts): boolean {
  const [month, day] = [monthOf(parts), Number(parts.day ?? 1)];
  const [hour, minute, second] = [parts.hour, parts.minute, parts.second].map((part) => Number(part ?? 0));
  return month < 1 || month > 12 || day < 1 || day > 31 || minute! > 59 || second! > 60 ||
    hour! + (minute! + second!) / 200 > 24 || /^[-+](?:2[4-9]|[3-9]\d):?\d\d/.test(parts.zone ?? "");
}

function* objectToDate(node: Node, isInCollection: boolean): Generator<Objection> {
  if (!isScalar(node) || (!isInCollection && (node.type === "null" || node.text === ""))) return;
  const parts = dateParts(node.text) ?? partsOf(node.text, [DAY_FIRST]);
  const hasNoDay = /^\d{4}(?:-\d\d)?$/.test(node.text) ||
    !new RegExp(String.raw`\d|\b(?:${MONTH_NAMES})`, "i").test(node.text);
  if (parts === undefined ? hasNoDay : isOutOfRange(parts)) {
    yield { ...unreadDate("Jekyll", "date", node, () => false), isFatal: isInCollection };
  } else if (parts !== undefined && isoOf({ ...parts, hour: undefined }) === undefined) {
    const message = `${quoted(node.text)} is not a day of the calendar, so Jekyll takes one in the next month`;
    yield { keyPath: ["date"], isFatal: false, message };
  }
}

function* objections({ pairs }: Mapping, format: unknown, text: string, path: string): Generator<Objection> {
  // Posts, drafts and every other collection are in folders whose names start with an underscore.
  const isInCollection = /(?:^_posts|\/_[^/]+)\//.test(path);
  const date = pairs.get("date")?.value;
  if (date !== undefined) yield* objectToDate(date, isInCollection);
  const permalink = pairs.get("permalink")?.value;
  if (permalink?.type === "string" && permalink.text === "" && !isInCollection) {
    yield {
      keyPath: ["permalink"],
      isFatal: true,
      message: "Jekyll fails on an empty permalink",
      help: "Remove the key",
    };
  }
  if (pairs.get("published")?.value.type === "null") {
    const message = "Jekyll leaves out a page whose published is empty";
    yield { keyPath: ["published"], isFatal: false, message, help: "Write true or false" };
  }
  if (format !== undefined && !isInCollection && text.startsWith(BOM)) {
    const message = "Jekyll does not read the frontmatter of a page that starts with a byte order mark";
    yield { keyPath: ["_frontmatter"], isFatal: false, message, help: "Save the file as UTF-8 without one" };
  }
}

const toNames = (node: Node): Node => withTextItems(toWords(node));

export const jekyll: Site = {
  profile: PROFILE,
  loadLinks: loadJekyllLinks,
  dialect: {
    tool: "Jekyll",
    formats: ["yaml"],
    otherCloser: "...",
    // Ruby also allows commas in an integer.
    resolvePlain: (text) =>
      resolveYaml11(/^[-+]?[1-9]\d*(?:,\d+)+(?:\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text),
    coercions: new Map([
      ["title", toText],
      ["layout", toText],
      ["permalink", (node) => node.type === "boolean" && !node.value ? asEmpty(node) : node],
      ["date", (node) => isScalar(node) ? asDate(node, isoOf(dateParts(node.text))) : node],
      ["categories", toNames],
      ["tags", toNames],
    ]),
    objections,
  },
  // A file without a block is copied as it is, unless it is a post.
  isAttachment: (path, hasBlock) => !hasBlock && !/(?:^|\/)_(?:posts|drafts)\//.test(path),
  detect(files) {
    const config = ["_config.yml", "_config.yaml", "_config.toml"].find(files.has);
    if (config === undefined) return undefined;
    const settings = files.settings(config);
    // Hexo and Jupyter Book give their config the same name.
    if ("source_dir" in settings || files.has("scaffolds") || files.has("_toc.yml")) return undefined;
    const [source = "."] = textsIn(settings.source);
    // Without a wildcard, an entry is a path from the source. With one, its stars also match slashes.
    const exclude = textsIn(settings.exclude).map((entry) => `${source}/${entry.replace(/^\*(?!\*)/, "**/*")}`);
    return { config, content: [source], exclude: [...exclude, ...textsIn(settings.destination)] };
  },
};
