import { basename, isWithin } from "../base/paths.ts";
import { compileRegex } from "../base/regex.ts";
import { loadPicomatch } from "../deps/on_demand.ts";

export interface Glob {
  pattern: string;
  /** Whether the whole of `text` matches. */
  matches(text: string): boolean;
  /** Whether it stands for all that is below the folder at `path`. Undefined if it is about files alone. */
  namesFolder?: Matcher;
}

type Matcher = (text: string) => boolean;

/** The library's short cut escapes only the first of a repeated `^`, `$` or `+`. */
const OPTIONS = { dot: true, nonegate: true, noextglob: true, fastpaths: false };

/** `*`, `?` and `[a-z]` stay within one path component; `**` crosses them. */
export function compileGlob(pattern: string): Glob {
  if (pattern === "") return { pattern, matches: () => false };
  // Each of `{docs/,blog/}` is a folder.
  const [, head, choices] = /^([^{}]*)\{([^{}]*\/,[^{}]*|[^{}]*,[^{}]*\/)\}$/.exec(pattern) ?? [];
  if (choices !== undefined) return anyOf(pattern, choices.split(",").map((choice) => compileGlob(head + choice)));
  // A leading `/` or `./` says only that the path starts at the top.
  const fromTop = pattern.replace(/^(?:\.?\/)+/, "");
  if (fromTop === "" || fromTop === ".") return { pattern, matches: () => false, namesFolder: (path) => path === "" };
  const body = fromTop.replace(/(?<!\/)\/+$/, "");
  const matches = matcherOf(body);
  // As in a .gitignore, a lone name holds at any depth.
  const isLoneName = fromTop === pattern && !body.includes("/");
  const namesFolder: Matcher = (path) => path !== "" && matches(isLoneName ? basename(path) : path);
  if (body !== fromTop) return { pattern, matches: () => false, namesFolder };
  // A wildcard in the last name is about files: `_*` must not take in `_posts/`, nor `docs/*` its subfolders.
  return /(?<!\\)[*?[]/.test(basename(body)) ? { pattern, matches } : { pattern, matches, namesFolder };
}

function anyOf(pattern: string, globs: readonly Glob[]): Glob {
  return {
    pattern,
    matches: (text) => globs.some((glob) => glob.matches(text)),
    namesFolder: (path) => globs.some((glob) => glob.namesFolder?.(path)),
  };
}

function matcherOf(pattern: string): Matcher {
  const plain = plainMatcher(pattern);
  if (plain !== undefined) return plain;
  if (!/^(?=.{1,200}$)(?:[\w./*-]|\{[\w,-]+\})+$/.test(pattern)) return libraryMatcher(pattern);
  // Most paths lack the plain words at a glob's ends, and a run that meets no other need not start the library.
  const [start, end] = [/^(?:[\w-]+(?:\/[\w-]+)*)?/.exec(pattern)![0], /(?:[\w-]+(?:\.[\w-]+)*)?$/.exec(pattern)![0]];
  let matches: Matcher | undefined;
  return (text) => text.startsWith(start) && text.endsWith(end) && (matches ??= libraryMatcher(pattern))(text);
}

const CHOICE_OF_FOLDERS = /^((?:[\w-]+\/)*)\{([\w-]+(?:,[\w-]+)+)\}(\/[^{}]*)$/;
/** The folders, or else any; and then all below them, or a name that may have one star. */
const PLAIN_GLOB = /^(?:((?:[\w-]+\/)*)|\*\*\/)(?:(\*\*)|([\w. -]*)(?:\*([\w. -]*))?)$/;

/** The commonest globs need no library, such as `*.md`, `docs/*` and `{blog,news}/**`. */
function plainMatcher(pattern: string): Matcher | undefined {
  const [, before, choices, after] = CHOICE_OF_FOLDERS.exec(pattern) ?? [];
  if (choices !== undefined) {
    const each = choices.split(",").map((choice) => plainMatcher(before + choice + after));
    return each.includes(undefined)
      ? undefined
      : (text) => text.startsWith(before!) && each.some((matches) => matches!(text));
  }
  const [, folders, allBelow, head, tail] = PLAIN_GLOB.exec(pattern) ?? [];
  const folder = folders?.slice(0, -1);
  if (allBelow !== undefined) return folder ? (text) => isWithin(folder, text) : undefined;
  if (head === undefined) return undefined;
  const shortest = Math.max(1, head.length + (tail?.length ?? 0));
  const isName: Matcher = (name) =>
    tail === undefined
      ? name === head
      : name.length >= shortest && name.startsWith(head) && name.endsWith(tail) && !name.includes("/");
  if (folders === undefined) return (text) => isName(basename(text));
  return (text) => text.startsWith(folders) && isName(text.slice(folders.length));
}

export function libraryMatcher(pattern: string): Matcher {
  // Parentheses and bars are ordinary characters in a file name.
  const expression = loadPicomatch().makeRe(pattern.replace(/(?<!\\)[()|]/g, "\\$&"), OPTIONS);
  // With many stars, the native engine tries every way of sharing a name out among them.
  const matcher = (pattern.match(/\*+/g)?.length ?? 0) < 3 ? expression : compileRegex(expression.source);
  return (text) => matcher.test(text);
}

/** The depth of the deepest component of `path` that matches, or -1. A glob with a slash is tried on the whole path. */
export function deepestMatch(glob: Glob, path: string): number {
  if (!glob.pattern.includes("/") && glob.pattern !== ".") {
    return path.split("/").findLastIndex((component) => glob.matches(component));
  }
  return glob.matches(path) ? path.split("/").length - 1 : deepestFolder(glob, path);
}

export function matchesAnyComponent(globs: readonly Glob[], path: string): boolean {
  return globs.some((glob) => deepestMatch(glob, path) >= 0);
}

/** Whether the glob names a folder that `path` is below. */
export function isBelowFolder(glob: Glob, path: string): boolean {
  return deepestFolder(glob, path) >= 0;
}

function deepestFolder({ namesFolder }: Glob, path: string): number {
  if (namesFolder === undefined) return -1;
  let depth = -1;
  for (let at = path.indexOf("/"), index = 0; at >= 0; at = path.indexOf("/", at + 1), index++) {
    if (namesFolder(path.slice(0, at))) depth = index;
  }
  return depth < 0 && namesFolder("") ? 0 : depth;
}
