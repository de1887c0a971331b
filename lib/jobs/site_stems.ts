import { ancestry, dirname, isWithin, join, relative } from "../base/paths.ts";
import { type Draft, escapeGlob, stemText } from "../infer/draft.ts";
import { excusing } from "../infer/excusing.ts";
import { type DraftScope, joinedText, joinProfile } from "../infer/join_profile.ts";
import { splitDocument } from "../document/split.ts";
import { isTemplate } from "../lint/is_template.ts";
import { findSites, type FoundSite } from "../project/site_search.ts";
import { templateHomesAt } from "../project/site_templates.ts";
import type { Tree } from "../project/tree.ts";
import { compileGlob } from "../schema/glob.ts";
import { isExcluded } from "../schema/schema.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import type { Site } from "../sites/site.ts";
import { SITES } from "../sites/site_list.ts";
import { inferStems, withBareStem } from "./inference.ts";

export interface FirstStems {
  stems: { path: string; text: string }[];
  unread: number;
  sites: FoundSite[];
  /** The files with frontmatter that are no site's pages, and that none of the `.stem` files governs. */
  leftOut: string[];
}

/** A folder that gets a root `.stem`. */
interface Part {
  folder: string;
  /** Empty for the files that belong to no site. */
  profile: string;
  scope: DraftScope;
  /** A glob for the files that no inferred key is required of. */
  excused?: string;
}

/** Fewer section pages than this say too little of the keys that the next one will have. */
const FEWEST_SECTIONS = 3;

/** A glob for Markdown files or folders by the form of their names. It is kept for files that are yet to be written. */
const OPEN_ENDED = /\*[^/]*(?:\.\{?md[^/]*|\/\*\*)$/;

/** What `init` writes: for each site, its profile joined with what its pages keep to, and for other files the latter. */
export function firstStems(tree: Tree, folder: string): FirstStems {
  const bare = withBareStem(tree, folder);
  const { targets, syntaxOnly } = bare.select([folder]);
  const files = [...targets, ...syntaxOnly].map(({ path }) => path);
  const sites = findSites(tree, folder, files);
  if (sites.length === 0) return { ...inferStems(tree, folder, true), sites, leftOut: [] };

  const excluded = sites.flatMap(({ exclude }) => exclude);
  const isSitesOwn = matcherOf(folder, globsFrom(folder, excluded));
  const content = sites.flatMap((site) => site.content);
  const templateHomes = sites.flatMap(({ home }) => templateHomesAt(tree.source, home));
  const others = targets.filter((target) =>
    !content.some((path) => isWithin(path, target.path)) && !isSitesOwn(target.path) &&
    splitDocument(bare.tree.textOf(target).text).block !== undefined &&
    !isTemplate({
      ...bare.read(target),
      templateHomes: templateHomes.filter(({ home }) => isWithin(home, target.path)),
    })
  ).map(({ path }) => path);
  const scopeIn = (place: string, match: string[], exclude: string[]): DraftScope => {
    const inScope = files.filter((file) => match.some((path) => isWithin(path, file)));
    return {
      match: match.includes(place) ? [] : match.map((path) => `${escapeGlob(relative(place, path))}/**`),
      exclude: globsFrom(place, exclude).filter((glob) =>
        OPEN_ENDED.test(glob) || inScope.some(matcherOf(place, [glob]))
      ),
    };
  };
  const parts = sites.map((site): Part => {
    const place = placeOf(site, folder, [...others, ...content.filter((path) => !site.content.includes(path))]);
    const { profile, sectionPage }: Site = SITES[site.name];
    const existing = [...ancestry(place)].find((path) => tree.source.kindOf(path) === "folder")!;
    const pages = files.filter((file) => site.content.some((path) => isWithin(path, file)));
    const isKnown = sectionPage === undefined ||
      pages.filter(matcherOf(existing, [sectionPage])).length >= FEWEST_SECTIONS;
    return {
      folder: existing,
      profile,
      // A page may also be named by its path through a link.
      scope: scopeIn(
        existing,
        [...site.content, ...site.links.filter((link) => isWithin(existing, link))],
        site.exclude,
      ),
      excused: isKnown ? undefined : `**/${sectionPage}`,
    };
  }).filter((part, at, all) => all.findIndex(({ folder }) => folder === part.folder) === at);
  const leftOut = others.filter((path) => parts.some((part) => isWithin(part.folder, path)));
  if (leftOut.length < others.length) {
    parts.unshift({ folder, profile: "", scope: scopeIn(folder, [folder], excluded) });
  }

  const inferred = parts.map((part) => stemsOf(tree, part, parts));
  const unread = inferred.reduce((sum, { unread }) => sum + unread, 0);
  return { stems: inferred.flatMap(({ stems }) => stems), unread, sites, leftOut };
}

/** Beside the config, where the site is alone there. Otherwise as near to its pages as can be. */
function placeOf({ home, content }: FoundSite, folder: string, foreign: readonly string[]): string {
  const holding = (paths: string[]): string =>
    [...ancestry(paths[0]!)].find((above) => paths.every((path) => isWithin(above, path)))!;
  const wide = isWithin(folder, home) ? holding([home, ...content]) : folder;
  return foreign.some((path) => isWithin(wide, path)) ? holding(content) : wide;
}

function stemsOf(
  tree: Tree,
  { folder, profile, scope, excused }: Part,
  parts: readonly Part[],
): Pick<FirstStems, "stems" | "unread"> {
  const emptyIn = (folder: string): Draft => ({ folder, files: 0, fields: [], rules: [] });
  const empty = emptyIn(folder);
  const otherRoots = new Map(
    parts.filter((part) => part.folder !== folder).map((
      part,
    ) => [join(part.folder, STEM_NAME), joinedText(emptyIn(part.folder), part.profile, part.scope)]),
  );
  const { stems, unread } = inferStems(tree, folder, true, { text: joinedText(empty, profile, scope), otherRoots });
  const drafts = joinProfile(stems.length === 0 ? [empty] : stems.map(({ draft }) => draft), profile)
    .map((draft) => excused === undefined ? draft : excusing(draft, excused));
  return {
    stems: drafts.map((draft, at) => (
      { path: join(draft.folder, STEM_NAME), text: at === 0 ? joinedText(draft, profile, scope) : stemText(draft) }
    )),
    unread,
  };
}

/** Absolute globs as a `.stem` in `folder` spells them. Those about other folders are dropped. */
function globsFrom(folder: string, globs: readonly string[]): string[] {
  return globs.flatMap((glob) => {
    const anyDepth = glob.indexOf("/**/");
    if (anyDepth >= 0 && isWithin(glob.slice(0, anyDepth), folder)) return glob.slice(anyDepth + 1);
    return isWithin(folder, dirname(glob)) ? relative(folder, glob).replace(/^[^/]*$/, "/$&") : [];
  });
}

function matcherOf(folder: string, globs: readonly string[]): (path: string) => boolean {
  const scope = {
    origin: { path: join(folder, STEM_NAME), start: 0, end: 0 },
    match: [],
    exclude: globs.map(compileGlob),
  };
  return (path) => isWithin(folder, path) && isExcluded({ scope }, path);
}
