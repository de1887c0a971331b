// The one way from a link to where it leads, for the rules and for every command.
import { basename } from "../../base/paths.ts";
import { isBelowFolder } from "../../schema/glob.ts";
import type { Link, LinkSyntax } from "../../document/link.ts";
import type { Schema } from "../../schema/schema.ts";
import type { Anchors, Destination } from "../../sites/routes.ts";
import { percentDecode, resolveUrl } from "../../sites/urls.ts";
import type { ProjectView } from "../view.ts";
import { plainLinks } from "./plain_links.ts";
import { type OpenSite, openSite } from "./site_view.ts";

/** The routes that hold under a schema. */
export function siteOf(schema: Schema, view: ProjectView): OpenSite {
  const { site, base, links } = schema;
  if (site !== undefined) {
    return view.once(
      `routes ${site.origin.path}`,
      () => openSite(site.tool.loadLinks(), view.homeOf(site), schema, view),
    );
  }
  return view.once(`routes ${base} ${links.basenameFallback}`, () => {
    const files = { has: () => false, list: () => [], text: () => undefined, settings: () => ({}) };
    const home = {
      home: base,
      layout: undefined,
      stemFolder: base,
      top: view.rootOf(`${base}/.stem`),
      files,
      linked: [],
    };
    return openSite(plainLinks(schema, view), home, schema, view);
  });
}

/** How a page's links are written. A `.stem` that speaks of link types has them on every site. */
export function syntaxAt(path: string, schema: Schema | undefined, { routes }: OpenSite): LinkSyntax {
  const syntax = routes.syntaxOf(path);
  return schema?.links.allowed || schema?.links.rules.size ? { ...syntax, hasLinkTypes: true } : syntax;
}

/** Where a link leads, its anchor aside. */
export function destinationOf(link: Link, from: string, { routes }: OpenSite): Destination {
  if (link.isTemplated) return { kind: "unknown", reason: "a template fills it in" };
  return link.target === "" ? { kind: "file", path: from } : routes.resolve(link, from);
}

/** Whether `links.ignore` has the link, as it is written or by the URL that it leads to. */
export function isIgnored(link: Link, from: string, { links: { ignore } }: Schema, { routes }: OpenSite): boolean {
  if (ignore.length === 0) return false;
  const [own] = routes.urlsOf(from);
  const urls = [percentDecode(link.target), ...own === undefined ? [] : [resolveUrl(own, link.target || own)]]
    .map((url) => url.replace(/^(?:\.?\/)+/, ""))
    .flatMap((url) => link.anchor ? [url, `${url}#${percentDecode(link.anchor)}`] : [url]);
  // A glob without a slash, such as `*.pdf`, is about the last step.
  return ignore.some((glob) =>
    urls.some((url) =>
      glob.matches((glob.pattern.includes("/") ? url : basename(url)).replace(/\/$/, "")) || isBelowFolder(glob, url)
    )
  );
}

export function anchorsAt(path: string, { routes, site }: OpenSite): Anchors | undefined {
  return site.once(`anchors ${path}`, () => {
    const anchors = routes.anchorsOf(path);
    // A slice of a text keeps all of it in memory.
    return anchors && { ...anchors, names: structuredClone(anchors.names) };
  });
}

/** The one of a page's names that a link's anchor is taken for. */
export function nameIn({ names, normalise }: Anchors, written: string): string {
  const anchor = percentDecode(written);
  return names.has(anchor) ? anchor : normalise?.(anchor) ?? anchor.normalize();
}

export function hasAnchor(anchors: Anchors, written: string): boolean {
  return anchors.names.has(nameIn(anchors, written));
}
