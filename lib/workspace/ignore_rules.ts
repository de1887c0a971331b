import { ancestry, join, relative } from "../base/paths.ts";
import { loadIgnore } from "../deps/on_demand.ts";
import { decodeAnyUnicode } from "../document/decode.ts";
import { readOptionalText } from "./read_text.ts";
import type { Source } from "./source.ts";

export const GITIGNORE = ".gitignore";
export const STEMIGNORE = ".stemignore";

/** The patterns of one kind of ignore file that hold in a folder, outermost first. */
export type IgnoreRules = readonly { folder: string; patterns: ReturnType<ReturnType<typeof loadIgnore>> }[];

export function withIgnoreFile(rules: IgnoreRules, source: Source, folder: string, name: string): IgnoreRules {
  const text = readOptionalText(source, join(folder, name), decodeAnyUnicode)?.text;
  return text
    ? [...rules, {
      folder,
      patterns: loadIgnore()({ ignorecase: false, allowRelativePaths: true }).add(text.split(/\r\n?|\n/)),
    }]
    : rules;
}

/** The rules that the files called `name` give `folder`, from `top` down. */
export function rulesDownTo(
  source: Source,
  top: string,
  folder: string,
  name: string,
  rules: IgnoreRules = [],
): IgnoreRules {
  const folders = [...ancestry(folder)];
  return folders.slice(0, folders.indexOf(top) + 1).reduceRight(
    (rules, at) => withIgnoreFile(rules, source, at, name),
    rules,
  );
}

/** As in git, the innermost file that speaks of a path decides. */
export function isIgnored(rules: IgnoreRules, path: string, isFolder: boolean): boolean {
  for (let index = rules.length - 1; index >= 0; index--) {
    const { folder, patterns } = rules[index]!;
    if (folder === path) continue;
    const { ignored, unignored } = patterns.test(relative(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
