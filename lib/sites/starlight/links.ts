// After the routes of Starlight 0.43 and the content loader of Astro 7.
import { join } from "../../base/paths.ts";
import type { Document } from "../../document/document.ts";
import type { Link } from "../../document/link.ts";
import { waysToWrite, withSlashes } from "../components/paths.ts";
import { templateStringsOf } from "../components/prose.ts";
import { importedFiles, linksInFields } from "../components/tag_links.ts";
import type { SiteLinks, SiteView } from "../routes.ts";
import { anchorsOf, flavourOf } from "./anchors.ts";
import { type Config, readConfig } from "./config.ts";
import { aliasesOf } from "./imports.ts";
import { splitLocale } from "./locales.ts";
import { resolveLink } from "./resolve.ts";
import { pageUrl, urlsOf } from "./urls.ts";

export const starlightLinks: SiteLinks = {
  keys: ["slug", "draft"],
  usesVite: true,
  routes(site) {
    const config = readConfig(site);
    const { base, source, docs, publicFolder } = config;
    return {
      base,
      mounts: [
        { folder: docs, url: base },
        { folder: publicFolder, url: base, isStatic: true },
        { folder: join(source, "pages"), url: base },
      ],
      roots: aliasesOf(config, site),
      syntaxOf: (path) => ({ styles: ["markdown"], ...flavourOf(path, config), hidden: templateStringsOf, tags }),
      urlsOf: (path) => urlsOf(path, config, site),
      resolve: (link, from) => resolveLink(link, from, config, site),
      anchorsOf: (path) => anchorsOf(path, config, site),
      namesOf: (target, from, like) => namesInLocale(target, from, like, config, site),
    };
  },
};

function tags(document: Document): Link[] {
  return [
    ...linksInFields("theme", ["hero.actions.link", "prev.link", "next.link"], document),
    ...linksInFields("import", ["hero.image.file", "hero.image.dark", "hero.image.light"], document, true),
    ...importedFiles(document),
  ];
}

/** A link to a page that stands in for its translation stays in the link's language. */
function namesInLocale(target: string, from: string, like: Link, config: Config, site: SiteView): string[] {
  const [url, here] = [target, from].map((path) => pageUrl(path, config, site));
  if (url === undefined || here === undefined) return [];
  const split = (url: string): [string, string] => splitLocale(url.slice(config.base.length), config.locales());
  const [[locale], [own, rest]] = [split(like.target.startsWith("/") ? like.target : here), split(url)];
  return locale === "" || locale === own ? [] : waysToWrite(withSlashes(config.base, locale) + rest, here);
}
