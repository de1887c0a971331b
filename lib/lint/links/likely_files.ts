// Which files a broken link was most likely meant for.
import { groupBy, remember } from "../../base/collections.ts";
import { isMisspeltName } from "../../base/fuzzy.ts";
import { basename, dirname, isWithin, relative } from "../../base/paths.ts";
import { Spellings } from "../../base/spellings.ts";
import type { Link } from "../../document/link.ts";
import { percentDecode } from "../../sites/urls.ts";
import { destinationOf } from "./follow.ts";
import { linkableFiles, type OpenSite } from "./site_view.ts";
import { PAGE_ENDING } from "./spellings.ts";

const NO_NAMES = new Set(["", ".", ".."]);
const IS_ROOTED = /^[/@]/;
const INDEX = /^(?:_?index|readme)$/i;
/** A name that more files than this have, such as `cover.png`, tells nothing about which of them is meant. */
const MOST_NAMESAKES = 40;
/** In an editor, each keystroke asks about a new link. */
const MOST_REMEMBERED = 2000;

/** The steps of a path or URL that stay the same in each spelling of it: no page's extension, and no index file. */
function stepsOf(path: string): string[] {
  const steps = path.normalize().replace(PAGE_ENDING, "").split("/").filter((step) => !NO_NAMES.has(step));
  return INDEX.test(steps.at(-1) ?? "") && steps.length > 1 ? steps.slice(0, -1) : steps;
}

/** The last of `stepsOf`, which is needed of every file, where the others are needed of few. */
function lastStepOf(path: string): string {
  const name = basename(path).normalize().replace(PAGE_ENDING, "");
  return NO_NAMES.has(name) || INDEX.test(name) ? stepsOf(path).at(-1) ?? "" : name;
}

/** The longest first. */
function endingsOf(steps: readonly string[]): string[] {
  return steps.map((_, at) => steps.slice(at).join("/").toLowerCase());
}

/** The files of a site by how their paths and URLs end. Each question is worked out once, when it is first asked. */
class FileNames {
  readonly namesakes = new Map<string, string[]>();
  readonly #byName: Map<string, { path: string; name: string }[]>;
  readonly #byEnding = new Map<string, Map<string, Set<string>>>();
  readonly #spellings: Spellings;
  readonly #meant = new Map<string, string[]>();

  constructor(opened: OpenSite) {
    const { routes, site } = opened;
    const files = linkableFiles(opened).flatMap((path) =>
      [relative(site.top, path), ...routes.urlsOf(path).slice(0, 1)].map((name) => ({
        path,
        name,
        last: lastStepOf(name),
      }))
    );
    this.#byName = groupBy(files, ({ last }) => last.toLowerCase());
    this.#spellings = new Spellings(new Set(files.map(({ last }) => last)));
  }

  /** `ending` is in lower case. */
  endingIn(ending: string): ReadonlySet<string> | undefined {
    const last = basename(ending);
    return remember(this.#byEnding, last, () => {
      const byEnding = new Map<string, Set<string>>();
      for (const { path, name } of this.#byName.get(last) ?? []) {
        for (const end of endingsOf(stepsOf(name))) remember(byEnding, end, () => new Set()).add(path);
      }
      return byEnding;
    }).get(ending);
  }

  /** The last steps that `name` may be a misspelling of. */
  meantBy(name: string): string[] {
    const isMeant = (other: string): boolean => other !== name && isMisspeltName(name, other);
    return remember(this.#meant, name, () => this.#spellings.candidatesFor(name).filter(isMeant));
  }
}

function namesIn(open: OpenSite): FileNames {
  return open.site.survey("file names", () => new FileNames(open));
}

/** The steps of what a link names. A relative one goes on from the page's folder. */
function stepsNamed({ target }: Link, from: string, { site }: OpenSite): string[] {
  const written = percentDecode(target);
  if (IS_ROOTED.test(written)) return stepsOf(written);
  const steps = relative(site.top, dirname(from)).split("/");
  for (const step of written.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return stepsOf(steps.join("/"));
}

/** The files of the link's name, in any case and any folder, whose paths end most like it. */
export function namesakesOf(link: Link, from: string, site: OpenSite): string[] {
  const names = namesIn(site);
  // After a move, many pages have the same broken link.
  const question = `${IS_ROOTED.test(link.target) ? "" : dirname(from)}\0${link.target}`;
  if (names.namesakes.size > MOST_REMEMBERED) names.namesakes.clear();
  return remember(names.namesakes, question, () => filesEndingLike(stepsNamed(link, from, site), names, site))
    .filter((path) => path !== from);
}

function filesEndingLike(steps: readonly string[], names: FileNames, { site }: OpenSite): string[] {
  const found = endingsOf(steps).map((ending) => names.endingIn(ending)).find(Boolean);
  if (found === undefined || found.size > MOST_NAMESAKES) return [];
  const isHidden = (path: string): boolean => /(?:^|\/)\./.test(relative(site.top, path));
  return [...found].filter((path) =>
    (!isHidden(path) || steps.some((step) => step.startsWith("."))) &&
    !isOtherNumber(steps.at(-2), stepsOf(path).at(-2))
  );
}

/** The files whose path is the one that the link names, but in another case. */
export function filesInOtherCase(link: Link, from: string, site: OpenSite): string[] {
  const folder = link.target.startsWith("/") ? site.routes.roots[0]!.folder : site.site.top;
  const named = stepsNamed(link, from, site).join("/");
  const found = namesIn(site).endingIn(named.toLowerCase()) ?? new Set();
  return found.size > MOST_NAMESAKES ? [] : [...found].filter((path) => {
    const own = stepsOf(relative(folder, path)).join("/");
    return own !== named && own.toLowerCase() === named.toLowerCase();
  });
}

/** `eip-2/figure.png` is not `eip-1/figure.png` after a move. */
function isOtherNumber(a = "", b = ""): boolean {
  return a !== b && a.replace(/\d+/g, "0") === b.replace(/\d+/g, "0");
}

/** The files that the link would lead to, but for a slip or another case in its last step. */
export function filesMisspeltAs(link: Link, from: string, site: OpenSite): string[] {
  const written = percentDecode(link.target).normalize();
  const name = stepsOf(written).at(-1);
  if (name === undefined) return [];
  const at = written.lastIndexOf(name);
  const paths = namesIn(site).meantBy(name).flatMap((other) => {
    const target = written.slice(0, at) + other + written.slice(at + name.length);
    const destination = destinationOf({ ...link, target }, from, site);
    return destination.kind === "file" ? [destination.path] : [];
  });
  return [...new Set(paths)];
}

/** Those that share the most folders with the page, as its own language or version does. */
export function nearestTo(from: string, paths: readonly string[]): string[] {
  for (let folder = dirname(from); folder !== dirname(folder); folder = dirname(folder)) {
    const within = paths.filter((path) => isWithin(folder, path));
    if (within.length > 0) return within;
  }
  return [...paths];
}
