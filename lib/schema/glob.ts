import { loadPicomatch } from "../deps/on_demand.ts";

export interface Glob {
  pattern: string;
  matches(text: string): boolean;
}

/** The library's short cut escapes only the first of a repeated `^`, `$` or `+`. */
const OPTIONS = { dot: true, nonegate: true, noextglob: true, fastpaths: false };

/** `*`, `?` and `[a-z]` stay within one path component; `**` crosses them. */
export function compileGlob(pattern: string): Glob {
  if (pattern === "") return { pattern, matches: () => false };
  // The commonest globs need no library: a name, or one with a single star.
  const [, head, tail] = /^([\w.-]*)(?:\*([\w.-]*))?$/.exec(pattern) ?? [];
  if (head !== undefined && tail === undefined) return { pattern, matches: (text) => text === head };
  if (head !== undefined) {
    const shortest = Math.max(1, head.length + tail!.length);
    return {
      pattern,
      matches: (text) =>
        text.length >= shortest && text.startsWith(head) && text.endsWith(tail!) && !text.includes("/"),
    };
  }
  // Parentheses and bars are ordinary characters in a file name.
  const expression = loadPicomatch().makeRe(pattern.replace(/(?<!\\)[()|]/g, "\\$&"), OPTIONS);
  return { pattern, matches: (text) => expression.test(text) };
}

/** The depth of the deepest component of `path` that matches, or -1. A glob with a slash is tried on the whole path. */
export function deepestMatch(glob: Glob, path: string): number {
  const components = path.split("/");
  if (glob.pattern.includes("/")) return glob.matches(path) ? components.length - 1 : -1;
  return components.findLastIndex((component) => glob.matches(component));
}

export function matchesAnyComponent(globs: readonly Glob[], path: string): boolean {
  return globs.some((glob) => deepestMatch(glob, path) >= 0);
}
