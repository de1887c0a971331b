// After the documentation of Hugo 0.162, and what that version does with each block in tests/sites/blocks.ts.
import { basename } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import type { Objection } from "../document/dialect.ts";
import { isScalar, type Mapping, type Node } from "../document/node.ts";
import { isoOf, MONTH_NAMES, partsOf, unreadDate } from "./dates.ts";
import { readConfig } from "./hugo/config_files.ts";
import { loadHugoLinks } from "./on_demand.ts";
import { mapIn, textsIn } from "./settings.ts";
import type { Site } from "./site.ts";
import type { Settings, SiteFiles } from "./site_files.ts";
import { asDate, asEmpty, forKeys, toList, toText, toWords, withTextItems } from "./values.ts";
import { resolveOldInteger } from "./yaml_1_1.ts";

const PROFILE = `# Hugo 0.162. Every key is optional, and may be empty.
version: 2
root: true
site: hugo
schema:
  title: {type: string, nullable: true, description: The page's title}
  linkTitle: {type: string, nullable: true, description: A shorter title for links to the page}
  description: {type: string, nullable: true, description: Text for the page's meta description}
  summary: {type: string, nullable: true, description: A summary or teaser of the content}
  date: {type: datetime, nullable: true, description: The page's date; usually when it was made}
  publishDate: {type: datetime, nullable: true, description: Before this date the page is not built}
  expiryDate: {type: datetime, nullable: true, description: From this date on the page is not built}
  lastmod: {type: datetime, nullable: true, description: When the page was last changed}
  draft: {type: boolean, nullable: true, description: Build the page only with --buildDrafts}
  headless: {type: boolean, nullable: true, description: Keep a leaf bundle's resources but make no page of it}
  weight: {type: integer, nullable: true, description: The page's place in lists of pages}
  slug: {type: string, nullable: true, description: The last part of the URL}
  url: {type: string, nullable: true, description: The whole path of the URL}
  type: {type: string, nullable: true, description: The content type in place of the top section's name}
  layout: {type: string, nullable: true, description: The template's name without its extension}
  translationKey: {type: string, nullable: true, description: Shared by pages that translate each other}
  aliases: {type: list, nullable: true, description: Paths that redirect to this page}
  keywords: {type: list, nullable: true, description: Words for the page's meta keywords}
  tags: {type: list, nullable: true, description: The page's terms in the tags taxonomy}
  categories: {type: list, nullable: true, description: The page's terms in the categories taxonomy}
  outputs: {type: list, nullable: true, description: The output formats to render}
  resources: {type: list, nullable: true, description: Metadata for the page's resources}
  build: {type: map, nullable: true, description: Whether the page is rendered and listed}
  params: {type: map, nullable: true, description: Your own values for templates}
  cascade: {type: any, description: Keys to pass down to the pages below this one}
`;

const DAY = String.raw`(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)`;
const MINUTE = String.raw`(?<hour>\d\d?):(?<minute>\d\d)`;
const TIME = String.raw`${MINUTE}:(?<second>\d\d)(?:[.,]\d+)?`;
const MONTH = `(?<month>${MONTH_NAMES})`;
const ZONE = String.raw`(?:(?<zone>[-+]\d{4})|[a-z]{3,5})`;
const WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)";

let spellings: RegExp[] | undefined;

/** The layouts of Go's `time` package that Hugo tries, less those that have no year. */
function dateOf(text: string): string | undefined {
  spellings ??= [
    new RegExp(String.raw`^${DAY}(?:(?:T| +)${TIME}(?<zone>Z|[-+]\d\d:?\d\d)?)?$`),
    new RegExp(String.raw`^${DAY} +${TIME} +(?<zone>[-+]\d\d:\d\d$|[-+]\d{4})(?: +(?:[A-Z]{3,5}|[-+]\d+))?$`),
    ...[
      String.raw`(?<day>\d\d) +${MONTH} +(?<year>\d{4})`,
      String.raw`(?<day>\d\d) +${MONTH} +(?<year>\d\d) +${MINUTE} +${ZONE}`,
      String.raw`${WEEKDAY}, +(?<day>\d\d) +${MONTH} +(?<year>\d{4}) +${TIME} +${ZONE}`,
      String.raw`${WEEKDAY}[a-z]*day, +(?<day>\d\d)-${MONTH}-(?<year>\d\d) +${TIME} +${ZONE}`,
      String.raw`${WEEKDAY} +${MONTH} +(?<day>\d\d?) +${TIME}(?: +${ZONE})? +(?<year>\d{4})`,
    ].map((source) => new RegExp(`^${source}$`, "i")),
  ];
  return isoOf(partsOf(text, spellings));
}

/** A number counts seconds from 1970. One below this is a year or a day that was meant otherwise. */
const LEAST_UNIX_TIME = 100_000_000;

function toDate(node: Node): Node {
  if (node.type === "string") return node.text === "" ? asEmpty(node) : asDate(node, dateOf(node.text));
  const isUnixTime = node.type === "integer" && Number(node.value) >= LEAST_UNIX_TIME && Number(node.value) < 1e11;
  return isUnixTime ? asDate(node, new Date(Number(node.value) * 1000).toISOString()) : node;
}

/** `yes` is not among them: Hugo takes it for false. */
function toBoolean(node: Node): Node {
  if (!isScalar(node) || node.type === "boolean") return node;
  const match = /^(?:(1|t|T|true|True|TRUE)|0|f|F|false|False|FALSE|)$/.exec(node.text);
  return match === null ? node : { ...node, type: "boolean", value: match[1] !== undefined };
}

function toInteger(node: Node): Node {
  if (node.type !== "string" && node.type !== "number") return node;
  const [whole] = /^-?(?:0|[1-9]\d{0,14})(?=(?:\.\d*)?$)|^$/.exec(node.text) ?? [];
  return whole === undefined ? node : { ...node, type: "integer", value: Number(whole) };
}

/** Each kind of date comes from the first of its keys that has a value. */
const DATE_KEYS = [["date"], ["publishDate", "pubdate", "published"], ["lastmod", "modified"], [
  "expiryDate",
  "unpublishdate",
]];
const REMOVED_KEYS = ["_build", "kind", "lang", "path"];

function* objections(fields: Mapping, _format: unknown, text: string): Generator<Objection> {
  const valueOf = (key: string): Node | undefined => {
    const node = fields.pairs.get(key)?.value;
    return node?.type === "null" ? undefined : node;
  };
  for (const keys of DATE_KEYS) {
    const key = keys.find(valueOf);
    const node = key === undefined ? undefined : valueOf(key);
    if (node !== undefined) yield* objectToDate(key!, node);
  }
  for (const key of REMOVED_KEYS.filter((key) => fields.pairs.has(key))) {
    const help = key === "_build" ? "Rename it to build" : "Remove it, or move it under params";
    yield {
      keyPath: [key],
      isFatal: false,
      message: `Hugo 0.162 fails on the key ${key}, which older versions take`,
      help,
    };
  }
  const aliases = valueOf("aliases");
  const urls = [
    { keyPath: ["url"], node: valueOf("url") },
    ...aliases?.type === "sequence" ? aliases.items.map((node, at) => ({ keyPath: ["aliases", at], node })) : [],
  ];
  for (const { keyPath, node } of urls) {
    if (node?.type !== "string" || !/^https?:\/\//.test(node.text)) continue;
    yield { keyPath, isFatal: true, message: `Hugo takes no full URL in ${keyPath[0]}`, help: "Give only the path" };
  }
  for (const key of ["build", "cascade", "params", "sites"]) {
    const node = valueOf(key);
    if (node === undefined || node.type === "mapping" || (node.type === "sequence" && key === "cascade")) continue;
    yield { keyPath: [key], isFatal: true, message: `Hugo needs a map under ${key}` };
  }
  const weight = valueOf("weight");
  if (weight?.type === "integer" && /\.\d*[1-9]/.test(weight.text)) {
    yield { keyPath: ["weight"], isFatal: false, message: `Hugo reads the weight ${weight.text} as ${weight.value}` };
  }
  yield* objectToTwins(fields);
  const [opener] = /^[\s\uFEFF]*(?:;;;|\{\{)/.exec(text) ?? [];
  if (opener?.endsWith(";")) {
    const help = "Remove the ;;; lines: the braces are enough";
    yield { keyPath: ["_frontmatter"], isFatal: false, message: "Hugo does not read a block between ;;; lines", help };
  } else if (opener !== undefined) {
    const message = "Hugo takes a file that starts with { for JSON frontmatter";
    yield { keyPath: ["_frontmatter"], isFatal: true, message, help: "Put a block above it, even an empty one" };
  }
}

function isReadAsDate(node: Node): boolean {
  if (!isScalar(node)) return false;
  // `toDate` has made a timestamp of it.
  const isUnixTime = node.type === "timestamp" && /^\d+$/.test(node.text);
  return isUnixTime || dateOf(node.text) !== undefined;
}

function* objectToDate(key: string, node: Node): Generator<Objection> {
  if (node.type === "integer") {
    yield { keyPath: [key], isFatal: false, message: `Hugo reads ${node.text} as a number of seconds since 1970` };
  } else if (node.type === "boolean" && key === "published") {
    const message = "Hugo 0.162 takes published for a date, and fails on true or false";
    yield { keyPath: [key], isFatal: false, message, help: "Say it with draft" };
  } else if (!isReadAsDate(node)) {
    yield unreadDate("Hugo", key, node, (text) => dateOf(text) !== undefined);
  }
}

function* objectToTwins({ pairs }: Mapping): Generator<Objection> {
  const seen = new Map<string, string>();
  for (const name of pairs.keys()) {
    const twin = seen.get(name.toLowerCase());
    seen.set(name.toLowerCase(), name);
    if (twin === undefined) continue;
    const message = `To Hugo, ${quoted(name)} and ${quoted(twin)} are one key, and either value may count`;
    yield { keyPath: [name === name.toLowerCase() ? twin : name], isFatal: false, message, help: "Keep one of them" };
  }
}

const OTHER_FOLDERS = ["archetypes", "assets", "layouts", "public", "static", "themes", "_vendor"];

/** Many other tools have a config.toml. */
function readOwnConfig(files: SiteFiles): ReturnType<typeof readConfig> {
  const found = readConfig(files);
  if (found === undefined || !found.config.startsWith("config.")) return found;
  const isHugos = ["baseurl", "languagecode", "contentdir"].some((key) => key in found.settings);
  return isHugos || files.has("archetypes") ? found : undefined;
}

function contentFolders({ contentdir, languages, module }: Settings): string[] {
  const mounts = [mapIn(module).mounts].flat().map(mapIn)
    .filter(({ target }) => /^content(?:\/|$)/.test(String(target)));
  const usual = textsIn(contentdir ?? "content");
  const ofLanguages = Object.values(mapIn(languages)).map((language) => mapIn(language).contentdir);
  if (mounts.length > 0) return mounts.flatMap(({ source }) => textsIn(source));
  return ofLanguages.length === 0 ? usual : ofLanguages.flatMap((folder) => textsIn(folder ?? usual));
}

const BUNDLE_INDEX = /^index(?:\.[\w-]+)?\.(?:md|markdown|html)$/;

/** An `index.md` makes its folder a leaf bundle, and every other file in or below that a resource of the one page. */
function isBundleResource(path: string, _hasBlock: boolean, namesAbove: Iterable<Iterable<string>>): boolean {
  // At the top of the content, an index.md is the home page.
  const folders = [...namesAbove].slice(
    BUNDLE_INDEX.test(basename(path)) ? 1 : 0,
    path.replace(/^(?:.*?\/)?content\//, "/").split("/").length - 2,
  );
  return folders.some((names) => [...names].some((name) => BUNDLE_INDEX.test(name)));
}

export const hugo: Site = {
  profile: PROFILE,
  dialect: {
    tool: "Hugo",
    formats: ["yaml", "toml", "json"],
    skipsLeadingSpace: true,
    ignoresKeyCase: true,
    // Its parser has the booleans of YAML 1.2, and the integers of 1.1.
    resolvePlain: (text) =>
      resolveOldInteger(text) ??
        (/^[-+]?(?:0\d+|\d+[eE][-+]?\d+)$/.test(text) ? { type: "string", value: text } : undefined),
    coercions: new Map([
      ...forKeys(
        ["title", "linkTitle", "description", "summary", "slug", "url", "type", "layout", "translationKey"],
        toText,
      ),
      ...forKeys(DATE_KEYS.flat(), toDate),
      ...forKeys(["draft", "headless", "isCJKLanguage"], toBoolean),
      ...forKeys(["aliases", "keywords", "outputs"], (node) => withTextItems(toList(toWords(node)))),
      ...forKeys(["tags", "categories"], (node) => withTextItems(toList(node))),
      ["weight", toInteger] as const,
    ].map(([key, coerce]) => [key.toLowerCase(), coerce])),
    objections,
  },
  detect(files) {
    const found = readOwnConfig(files);
    if (found === undefined) return undefined;
    const { config, settings } = found;
    const named = ["archetypedir", "themesdir", "publishdir"].flatMap((key) => textsIn(settings[key]));
    return { config, content: contentFolders(settings), exclude: [...OTHER_FOLDERS, ...named] };
  },
  loadLinks: loadHugoLinks,
  templates: {
    sign: "archetypes",
    folders: (files) => textsIn(readOwnConfig(files)?.settings.archetypedir),
    defaultName: "default.md",
    // A section of the content may have that name too.
    includes: (path) => /(?:^|\/)(content|archetypes)\//.exec(path)?.[1] === "archetypes",
  },
  isAttachment: isBundleResource,
  sectionPage: "_index.*",
};
