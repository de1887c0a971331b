// deno-lint-ignore-file no-process-global
import type { CST, Document } from "npm:yaml@2.9.1";
import { loadYaml } from "./on_demand.ts";

export type { CST, ParsedNode } from "npm:yaml@2.9.1";

/**
 * `yaml`'s Node build reads `process.env` for every token, which throws without env permission, and its browser build
 * cannot be imported by name. Parsing is synchronous, so nothing else sees the swap. The bundle has no `process`.
 */
function withoutEnvironment<T>(parse: () => T): T {
  if (typeof process === "undefined") return parse();
  const environment = process.env;
  process.env = {};
  try {
    return parse();
  } finally {
    process.env = environment;
  }
}

export function parseTokens(source: string): CST.Token[] {
  return withoutEnvironment(() => [...new (loadYaml().Parser)().parse(source)]);
}

/** Scalars stay strings, and duplicate keys pass: the reader resolves the one and finds the other in linear time. */
export function parseDocuments(source: string): Document.Parsed[] {
  return withoutEnvironment(() =>
    loadYaml().parseAllDocuments(source, {
      schema: "failsafe",
      uniqueKeys: false,
      prettyErrors: false,
      resolveKnownTags: false,
    })
  );
}

interface Lexeme {
  start: number;
  text: string;
}

/** Every comment in `source`, with its offset. */
export function findComments(source: string): Lexeme[] {
  return source.includes("#") ? findMarked(source, "#") : [];
}

/** Every tag, such as `!!set` or `!secret`. */
export function findTags(source: string): Lexeme[] {
  return /(?:^|[\s[{,:])!/.test(source) ? findMarked(source, "!") : [];
}

function findMarked(source: string, mark: string): Lexeme[] {
  const found: Lexeme[] = [];
  let offset = 0;
  let inScalar = false;
  for (const token of new (loadYaml().Lexer)().lex(source)) {
    // The lexer marks a document, the end of a broken flow and a coming scalar with control characters of no width.
    if (!inScalar && (token === "\x02" || token === "\x18" || token === "\x1f")) {
      inScalar = token === "\x1f";
      continue;
    }
    if (!inScalar && token.startsWith(mark)) found.push({ start: offset, text: token });
    inScalar = false;
    offset += token.length;
  }
  return found;
}
