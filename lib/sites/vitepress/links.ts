// After the link and image plug-ins of VitePress 1.6, and its check for dead links.
import { isWithin, relative } from "../../base/paths.ts";
import type { Document } from "../../document/document.ts";
import type { Link } from "../../document/link.ts";
import { linksInFields } from "../components/tag_links.ts";
import type { SiteLinks, SiteView } from "../routes.ts";
import { anchorsOf } from "./anchors.ts";
import { type Config, readConfig } from "./config.ts";
import { includedFiles } from "./includes.ts";
import { resolveLink } from "./resolve.ts";
import { pageUrl, rewrittenPath } from "./urls.ts";

const LINK_KEYS = ["hero.actions.link", "features.link", "prev.link", "next.link"];
const IMAGE_KEYS = [
  "hero.image",
  ...["hero.image", "features.icon"].flatMap((key) => ["src", "light", "dark"].map((kind) => `${key}.${kind}`)),
];

export const vitepressLinks: SiteLinks = {
  keys: [],
  usesVite: true,
  routes(site: SiteView) {
    const config = readConfig(site);
    const { base, source, publicFolder, hasMath } = config;
    return {
      base,
      mounts: [{ folder: publicFolder, url: base, isStatic: true }, { folder: source, url: base }],
      roots: [{ prefix: "/", folder: publicFolder }, { prefix: "/", folder: source }, { prefix: "@/", folder: source }],
      syntaxOf: () => ({ styles: ["markdown"], hasMath, tags }),
      urlsOf: (path) => urlsOf(path, config),
      resolve: (link, from) => resolveLink(link, from, config, site),
      anchorsOf: (path) => anchorsOf(path, config, site),
    };
  },
};

function tags(document: Document): Link[] {
  return [
    ...linksInFields("theme", LINK_KEYS, document),
    ...linksInFields("theme", IMAGE_KEYS, document, true),
    ...includedFiles(document),
  ];
}

function urlsOf(path: string, config: Config): string[] {
  if (isWithin(config.publicFolder, path)) return [config.base + relative(config.publicFolder, path)];
  const page = rewrittenPath(path, config);
  if (page === undefined) return [];
  return [...new Set([config.cleanUrls, !config.cleanUrls].map((isClean) => pageUrl(page, config.base, isClean)))];
}
