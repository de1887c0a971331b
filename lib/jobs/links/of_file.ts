import { UsageError } from "../../base/errors.ts";
import { LineIndex, type Position } from "../../base/lines.ts";
import { dirname, isRecordName } from "../../base/paths.ts";
import { quoted } from "../../base/words.ts";
import type { Link } from "../../document/link.ts";
import type { RecordFile } from "../../lint/finding.ts";
import { judgeAnchor } from "../../lint/links/check_site_links.ts";
import { isIgnored } from "../../lint/links/follow.ts";
import { linksOfPage, type PageLink, siteOfPage } from "../../lint/links/page_links.ts";
import type { ProjectView } from "../../lint/view.ts";
import type { Project } from "../../project/project.ts";
import { realPageOf } from "../../project/site_home.ts";
import type { Listener } from "../obstacles.ts";
import { areaAround, fileShownAt, type Survey, surveyPages } from "./survey.ts";

/** A link as it is written, and where. */
export interface PlacedLink extends Position {
  path: string;
  text: string;
  anchor: string | undefined;
  isImage: boolean;
}

export interface Outcome {
  status: "ok" | "broken" | "unwritten" | "not_checked";
  /** The file or folder that it leads to, even if the anchor is wrong. A page that the tool makes has none. */
  target?: string;
  reason?: string;
}

export interface FileLinks extends Survey {
  path: string;
  links: (PlacedLink & Outcome)[];
  backlinks: PlacedLink[];
}

/** The local links in a file, and those in other pages that lead to it. */
export function linksOfFile(project: Project, listener: Listener, typed: string): FileLinks {
  const { tree, view } = project;
  const path = realPageOf(tree, tree.resolve(typed));
  const kind = tree.source.kindOf(path);
  if (kind === undefined) throw new UsageError(`No such file: ${typed}`);
  if (kind === "folder") {
    throw new UsageError(`${typed} is a folder`, "Name one file, or add --orphans to list what nothing links to");
  }
  const backlinks: PlacedLink[] = [];
  const { errors } = surveyPages(project, listener, [areaAround(project, dirname(path))], (file, links) => {
    if (file.path === path) return;
    const place = placer(file);
    for (const { link, destination } of links) {
      if (fileShownAt(destination, view) === path && link.isReal()) backlinks.push(place(link));
    }
  });
  if (!isRecordName(path)) return { path, links: [], backlinks, errors };
  const file = project.read(tree.named(path));
  const { text, problem } = file.document;
  if (problem !== undefined && text === "") throw new UsageError(`${typed}: ${problem.message}`, problem.help);
  const place = placer(file);
  const links = linksOfPage(file, view).filter(({ link }) => link.isReal())
    .map((found) => ({ ...place(found.link), ...outcomeOf(found, file, view) }));
  return { path, links, backlinks, errors };
}

function placer({ path, document: { text } }: RecordFile): (link: Link) => PlacedLink {
  let lines: LineIndex | undefined;
  return ({ start, end, anchor, isImage }) => ({
    path,
    ...(lines ??= new LineIndex(text)).positionOf(start),
    // A slice of a text keeps all of it in memory.
    ...structuredClone({ text: text.slice(start, end), anchor }),
    isImage,
  });
}

function outcomeOf({ link, destination }: PageLink, file: RecordFile, view: ProjectView): Outcome {
  const site = siteOfPage(file, view);
  const target = destination.kind === "made" ? destination.folder : fileShownAt(destination, view);
  if (file.schema && isIgnored(link, file.path, file.schema, site)) {
    return { status: "not_checked", target, reason: "links.ignore lists it" };
  }
  if (destination.kind === "unknown") return { status: "not_checked", reason: destination.reason };
  if (destination.kind === "broken") {
    return { status: destination.isUnwritten ? "unwritten" : "broken", reason: `it ${destination.reason}` };
  }
  if (!link.anchor) return { status: "ok", target };
  if (destination.kind === "made") {
    return { status: "not_checked", target, reason: "its anchor is on a page that has no file" };
  }
  const verdict = judgeAnchor(link, destination.path, site);
  if (verdict === undefined) return { status: "ok", target };
  return "unchecked" in verdict
    ? { status: "not_checked", target, reason: verdict.unchecked }
    : { status: "broken", target, reason: `the page has no heading ${quoted(`#${link.anchor}`)}` };
}
