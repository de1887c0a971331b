// Only darn-grammars.js holds this module. The rest of darn imports its types alone.
import { Language, type Node, Parser } from "npm:web-tree-sitter@0.27.2";
import { remember } from "../base/collections.ts";

export type SyntaxNode = Node;

export interface ParseRequest {
  grammar: string;
  text: string;
  /** Recovering from errors takes many times as long as parsing. */
  stopsAtError: boolean;
}

/** Gives what `read` makes of the text's tree, which is freed afterwards. Undefined if parsing was given up. */
export type Parse = <T>(request: ParseRequest, read: (root: SyntaxNode) => T) => T | undefined;

/** Gives the WebAssembly of a grammar, or of `runtime`. */
export type ReadWasm = (name: string) => Uint8Array<ArrayBuffer>;

const CHUNK_LENGTH = 2048;
/** A step is a hundred moves of the parser, or one chunk read. Unlike time, their number is the same on every machine. */
const FREE_STEPS = 2000;
const STEPS_PER_CHARACTER = 0.05;

export async function startParser(readWasm: ReadWasm): Promise<Parse> {
  await Parser.init({ wasmBinary: readWasm("runtime") });
  const parsers = new Map<string, Parser>();
  const load = (grammar: string): Parser =>
    new Parser().setLanguage(Language.loadSync(new WebAssembly.Module(readWasm(grammar))));
  let hasCrashed = false;
  return (request, read) => {
    // Its memory may hold anything by now, and a wrong cut would pass unseen.
    if (hasCrashed) throw new Error("the parser has crashed on an earlier file");
    try {
      return parseWith(remember(parsers, request.grammar, () => load(request.grammar)), request, read);
    } catch (error) {
      hasCrashed = error instanceof WebAssembly.RuntimeError;
      throw hasCrashed ? new Error("the parser crashes on it; list it in .stemignore") : error;
    }
  };
}

function parseWith<T>(parser: Parser, { text, stopsAtError }: ParseRequest, read: (root: Node) => T): T | undefined {
  let steps = FREE_STEPS + text.length * STEPS_PER_CHARACTER;
  const tree = parser.parse((offset) => --steps < 0 ? "" : text.slice(offset, offset + CHUNK_LENGTH), null, {
    progressCallback: ({ hasError }) => --steps < 0 || (hasError && stopsAtError),
  });
  try {
    if (tree === null || steps < 0) return void parser.reset();
    // A node reads its text through the same function.
    steps = Infinity;
    return read(tree.rootNode);
  } finally {
    tree?.delete();
  }
}
