import { basename } from "../../base/paths.ts";
import type { Language } from "./language.ts";
import { CPP } from "./languages/cpp.ts";
import { GO } from "./languages/go.ts";
import { JAVA } from "./languages/java.ts";
import { JAVASCRIPT, TSX, TYPESCRIPT } from "./languages/javascript.ts";
import { PYTHON } from "./languages/python.ts";
import { RUBY } from "./languages/ruby.ts";
import { RUST } from "./languages/rust.ts";
import { SHELL } from "./languages/shell.ts";

/** Of `@vscode/tree-sitter-wasm`. */
export const GRAMMARS_VERSION = "0.3.1";
/** Goes up whenever some file would be cut otherwise: by a new parser, or by a change in this folder. */
export const REVISION = 1;

/** Each language, with the names of its files and the programs that a `#!` line names. */
const KNOWN: [language: Language, file: RegExp, program?: RegExp][] = [
  [TYPESCRIPT, /\.[cm]?ts$/i, /^(?:deno|bun|tsx|ts-node)$/],
  [TSX, /\.tsx$/i],
  [JAVASCRIPT, /\.(?:[cm]?js|jsx)$/i, /^node(?:js)?$/],
  [PYTHON, /\.py[iw]?$|^SCons(?:truct|cript)$/i, /^(?:python|pypy)[\d.]*$/],
  [RUST, /\.rs$/i],
  [GO, /\.go$/i],
  [JAVA, /\.java$/i],
  [CPP, /\.(?:[ch](?:pp|xx|\+\+)?|cc|hh|[it]pp|inl|tcc)$/i],
  [RUBY, /\.(?:rb|rake|gemspec|ru)$|^(?:Gem|Rake|Guard|Vagrant|Pod|Brew)file$/i, /^j?ruby[\d.]*$/],
  [SHELL, /\.(?:sh|bash)$|^(?:\.bashrc|\.bash_profile|\.profile|PKGBUILD)$/i, /^(?:ba|da|k|a)?sh$/],
];

export const LANGUAGES: readonly Language[] = KNOWN.map(([language]) => language);

export function languageOf(path: string, text: string): Language | undefined {
  const name = basename(path);
  const byName = KNOWN.find(([, file]) => file.test(name));
  if (byName !== undefined) return byName[0];
  const words = /^\uFEFF?#!(.*)/.exec(text.slice(0, 200))?.[1]?.trim().split(/\s+/) ?? [];
  const program = words.filter((word) => !/^-|=/.test(word)).map((word) => basename(word)).find((word) =>
    word !== "env"
  );
  return program === undefined ? undefined : KNOWN.find(([, , pattern]) => pattern?.test(program))?.[0];
}

/** What cuts a language's files, as a record stores it. */
export function grammarOf({ grammar }: Language): string {
  return `${grammar}-${GRAMMARS_VERSION}-r${REVISION}`;
}
