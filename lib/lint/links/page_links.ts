// Every link of a page, with where it leads, for the commands that list links or keep them working.
import { remember } from "../../base/collections.ts";
import { KeptWith } from "../../base/kept_with.ts";
import { join } from "../../base/paths.ts";
import { type Link, LINK_STYLES } from "../../document/link.ts";
import { scanLinks } from "../../links/find.ts";
import { extendSchema, type Schema } from "../../schema/schema.ts";
import { readStem } from "../../schema/stem.ts";
import type { Destination } from "../../sites/routes.ts";
import type { RecordFile } from "../finding.ts";
import type { ProjectView } from "../view.ts";
import { destinationOf, siteOf, syntaxAt } from "./follow.ts";
import type { OpenSite } from "./site_view.ts";

/** A candidate: `link.isReal()` may take a parse of the body, so ask it only of those that matter. */
export interface PageLink {
  link: Link;
  destination: Destination;
}

/** The routes that hold for a file. Where no `.stem` does, links are paths, as under one that says nothing. */
export function siteOfPage({ path, schema }: Pick<RecordFile, "path" | "schema">, view: ProjectView): OpenSite {
  return siteOf(schema ?? blankSchema(view.rootOf(path), view), view);
}

function blankSchema(root: string, view: ProjectView): Schema {
  return view.once(
    `blank schema ${root}`,
    () => extendSchema(undefined, readStem(join(root, ".stem"), { text: "version: 2\n" })),
  );
}

/** In the order of the text. The settings that choose which links are checked have no say here. */
export function linksOfPage(file: RecordFile, view: ProjectView): PageLink[] {
  const site = siteOfPage(file, view);
  return scanLinks(file.document, syntaxAt(file.path, file.schema, site))
    .sort((a, b) => a.start - b.start)
    .map((link) => ({ link, destination: destinationOf(link, file.path, site) }));
}

const linksByStart = new KeptWith<RecordFile, Map<number, Link>>();
const faultyByStart = new KeptWith<RecordFile, Map<number, Link>>();

/** Spares the fix of a finding a second search of the page. */
export function noteFaulty(file: RecordFile, link: Link): void {
  remember(faultyByStart, file, () => new Map()).set(link.start, link);
}

/** The link that a finding at this offset is about. */
export function linkAt(file: RecordFile, start: number, view: ProjectView): Link | undefined {
  return faultyByStart.get(file)?.get(start) ?? remember(linksByStart, file, () => {
    const syntax = syntaxAt(file.path, file.schema, siteOfPage(file, view));
    const links = scanLinks(file.document, { ...syntax, styles: LINK_STYLES });
    return new Map(links.map((link) => [link.start, link]));
  }).get(start);
}
