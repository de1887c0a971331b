// Where spacing or a line break bears meaning, though normal_forms.ts leaves it out. Stored ledgers depend on these rules
// as they do on the forms: any change needs a new hash version.
import { basename } from "../base/paths.ts";

/** Extensions, and names of a code fence, of the languages in which the very column counts, and not only the nesting. */
const COLUMN_LANGUAGES = new Set(
  `yaml yml cff clang-format clang-tidy stem mdc make makefile gnumakefile mk mak am diff patch tsv csv psv rst org adoc asciidoc haskell hs lhs elm
  purs fsharp fs fsx fortran f77 cobol cob cbl gitignore dockerignore stemignore`.split(/\s+/),
);

/** Files that a program reads line by line, whatever their lines look like. */
const READ_BY_LINE =
  /^(?:robots|cmakelists|(?:app-)?ads|security|runtime|conanfile|meson_options|.*(?:requirements|constraints).*)\.txt$/i;

/** A comment, a setting, a call, an option, a directive or a column, none of which a sentence has. */
const SIGN_OF_CODE = /(?:^|\s)(?:#|\/\/|;|--?[a-z])|[={}\\]|\w\(|\w: ?[/*](?!\/)|\S\t/i;
const SENTENCE_END = /[.!?…。]["'’”)\]]*$/;
/** What an address, a path or a key has, and a word does not. */
const SIGN_OF_DATA = /[@/+_|<>*$%]|\w\.\w/;
const FEWEST_WORDS = 3;

export function isColumnLanguage(name: string): boolean {
  return COLUMN_LANGUAGES.has(name.toLowerCase());
}

/** `Makefile.in` and `values.yaml.j2` count, as `Makefile` and `values.yaml` do. */
export function countsColumns(path: string): boolean {
  const [name, ...extensions] = basename(path).split(".");
  return /makefile$/i.test(name!) || extensions.some(isColumnLanguage);
}

/** Whatever its file is called: a list item of YAML that opens a map, or a rule of make with its recipe. */
export function showsColumns(source: string): boolean {
  return /^ *- +[\w"'.-]+:(?: .*)?\r?\n |^[^\s#:=][^:=\n]*:(?!=).*\r?\n\t/m.test(source);
}

export function isReadByLine(path: string): boolean {
  return READ_BY_LINE.test(basename(path)) || /(?:^|\/)requirements\//i.test(path);
}

/** Whether a paragraph of a `.txt` file is sentences, which may be rewrapped, and not a list or settings. */
export function readsAsProse(source: string): boolean {
  if (SIGN_OF_CODE.test(source)) return false;
  const lines = source.trim().split("\n");
  if (lines.length === 1 || SENTENCE_END.test(source.trimEnd().slice(-8))) return true;
  return !SIGN_OF_DATA.test(source) &&
    lines.slice(0, -1).every((line) => line.trim().split(/\s+/).length >= FEWEST_WORDS);
}

/** All but the line ends. */
export function exactLines(source: string): string {
  return source.replace(/\r(?=\n|$)/g, "");
}

/** A line that some dialect of Markdown reads on its own: a callout, an admonition, a definition, attributes, a field or an include. */
const MARKED_LINE = /^[ \t]*(?::::|[!?]{3}\+? |=== "|\[![\w-]+\]|: |\{:|[\w -]{1,40}:: |-+8<-|<<< )/;
const MAY_HAVE_DETAIL = / {2}|\t|\\\n|::|!!!|\?\?\?|=== "|\[!|\n ?: |\{:|8<-|<<< /;

/** In MDX and in a script's attribute, `//` makes a comment of the rest of its line. */
export function lineCommentDetail(content: string): string | undefined {
  const comments = content.includes("//") && content.includes("{") ? content.match(/(?<![^\s{])\/\/.*\n/g) : null;
  return comments?.map((comment) => comment.trim()).join("\n");
}

/** The line breaks of a paragraph that a rewrap does not make, and the runs of blanks in its code spans. */
export function proseDetail(content: string): string | undefined {
  if (!(content.includes("\n") || content.includes("`")) || !MAY_HAVE_DETAIL.test(content)) return undefined;
  const details: string[] = [];
  const lines = content.split("\n");
  let words = 0;
  for (const [index, line] of lines.slice(0, -1).entries()) {
    const next = lines[index + 1]!;
    words += line.match(/[^ \t]+/g)?.length ?? 0;
    const isHard = (line.endsWith("  ") || line.endsWith("\\")) && !line.trimEnd().endsWith("|");
    if (isHard) details.push(`break after ${words}`);
    // What is indented below an admonition's first line is inside it.
    if (MARKED_LINE.test(line) || MARKED_LINE.test(next)) {
      details.push(`line after ${words}, ${/^ {4}|^\t/.test(next)}`);
    }
  }
  for (const [index, [span]] of [...content.matchAll(/`[^`]+`/g)].entries()) {
    const unwrapped = span.split("\n").map((part) => part.trim()).join(" ");
    if (/ {2}|\t/.test(unwrapped)) details.push(`code ${index} ${unwrapped}`);
  }
  return details.length === 0 ? undefined : details.join("\n");
}
