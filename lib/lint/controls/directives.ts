import { applyEdits } from "../../base/edits.ts";
import { nearestMatch } from "../../base/fuzzy.ts";
import type { Span } from "../../base/lines.ts";
import { quoted } from "../../base/words.ts";
import { isVerbatim } from "../../document/code_spans.ts";
import { commentsOf, type Document } from "../../document/document.ts";
import type { Objection } from "./rule_ids.ts";

/** A comment that is addressed to darn, such as `# darn: ignore[enum]`. The span is the whole comment's. */
export interface Directive extends Span {
  isFileWide: boolean;
  /** The ids between its brackets. Without brackets there are none, and it is about every rule. */
  rules: string[];
  /** Why it cannot be read. It then silences nothing. */
  objection?: Objection;
}

const VERBS = ["ignore", "ignore-file"];
/** What other linters call it. */
const OTHER_VERBS = /^(?:ignore|disable|noqa|suppress|skip|allow|off$)/;
const DIRECTIVE = /^darn(\s*:\s*|[\s_-]+)([\w-]+)\s*([^]*)$/i;
/** A comment may hold several, and other words before them. */
const IN_BLOCK = /(?:#\s*|\b(?=darn: ?ignore))(darn[\s:_-][^#]*)/gi;
/** MDX has no HTML comments, and uses JavaScript's. */
const IN_BODY = /<!--\s*(darn[\s:_-][^]{0,1000}?)-->|\{ ?\/\*\s*(darn[\s:_-][^]{0,1000}?)\*\/ ?\}/iy;
const OPENERS = ["<!--", "{/*", "{ /*"];

/** The directives in a document's real comments, in order. Text in a value or in code is none. */
export function findDirectives(document: Document): Directive[] {
  const { text, block } = document;
  const source = block === undefined ? "" : text.slice(block.start, block.end);
  const inBlock = source.includes("#") && /darn/i.test(source)
    ? commentsOf(document).flatMap((comment) =>
      [...comment.text.matchAll(IN_BLOCK)].flatMap(([, words]) => readDirective(words, comment))
    )
    : [];
  return inBlock.concat(inBody(document));
}

function inBody(document: Document): Directive[] {
  const { text, bodyStart } = document;
  const found: Directive[] = [];
  // Every body is searched, and looking for a few rare characters is many times quicker than a pattern.
  for (const opener of OPENERS) {
    for (let start = text.indexOf(opener, bodyStart); start >= 0; start = text.indexOf(opener, start + 1)) {
      IN_BODY.lastIndex = start;
      const comment = IN_BODY.exec(text);
      if (comment !== null) found.push(...readDirective(comment[1] ?? comment[2], { start, end: IN_BODY.lastIndex }));
    }
  }
  if (found.length === 0) return found;
  found.sort((a, b) => a.start - b.start);
  // A comment is itself verbatim. With plain letters in its place, it still is only if code or another comment holds it.
  const letters = found.map(({ start, end }) => ({ start, end, text: "x".repeat(end - start) }));
  const masked = { ...document, text: applyEdits(text, letters) };
  return found.filter(({ start }) => !isVerbatim(masked, start));
}

/** Nothing, if the comment only speaks of darn. */
function readDirective(words: string | undefined, { start, end }: Span): Directive[] {
  const [, separator, written, rest = ""] = DIRECTIVE.exec(words?.trim() ?? "") ?? [];
  if (written === undefined) return [];
  const verb = written.toLowerCase();
  const [, list] = /^\[([^\]]*)\]/.exec(rest) ?? [];
  const rules = [...new Set(list?.split(/[\s,]+/).filter(Boolean))];
  const hasColon = separator!.includes(":");
  const meant = verb.includes("file") ? "ignore-file" : "ignore";
  const directive = { start, end, isFileWide: meant === "ignore-file", rules };
  // Words after a bare `ignore` may be rules without their brackets, so a reason has to follow two dashes.
  const isWellFormed = list === undefined ? /^(?:$|--)/.test(rest) : rules.length > 0;
  if (hasColon && VERBS.includes(verb) && isWellFormed) return [directive];
  const isAttempt = OTHER_VERBS.test(verb) || nearestMatch(verb, VERBS) !== undefined;
  if (list === undefined && !(isAttempt && (hasColon || rest === ""))) return [];
  const objection = {
    message: `The comment ${quoted(words!.trim())} silences nothing`,
    help: `Write darn: ${meant}[${rules.join(", ") || "RULE"}]`,
  };
  return [{ ...directive, objection }];
}
