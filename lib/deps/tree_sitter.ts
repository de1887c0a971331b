// Only darn-grammars.js holds this module. The rest of darn imports its types alone.
import { Language, type Node, Parser } from "npm:web-tree-sitter@0.27.2";

export type SyntaxNode = Node;

/** Gives what `read` makes of the text's tree, which is freed afterwards. Undefined if parsing takes too much work. */
export type Parse = <T>(grammar: string, text: string, read: (root: SyntaxNode) => T) => T | undefined;

/** Gives the WebAssembly of a grammar, or of `runtime`. */
export type ReadWasm = (name: string) => Uint8Array<ArrayBuffer>;

const CHUNK_LENGTH = 2048;
/** A step is a hundred moves of the parser, or one chunk read. Unlike time, their number is the same on every machine. */
const FREE_STEPS = 2000;
const STEPS_PER_CHARACTER = 0.05;

export async function startParser(readWasm: ReadWasm): Promise<Parse> {
  await Parser.init({ wasmBinary: readWasm("runtime") });
  const parsers = new Map<string, Parser>();
  return (grammar, text, read) => {
    if (!parsers.has(grammar)) {
      parsers.set(grammar, new Parser().setLanguage(Language.loadSync(new WebAssembly.Module(readWasm(grammar)))));
    }
    const parser = parsers.get(grammar)!;
    let steps = FREE_STEPS + text.length * STEPS_PER_CHARACTER;
    const chunkAt = (offset: number): string => --steps < 0 ? "" : text.slice(offset, offset + CHUNK_LENGTH);
    const tree = parser.parse(chunkAt, null, { progressCallback: () => --steps < 0 });
    try {
      if (tree === null || steps < 0) return void parser.reset();
      // A node reads its text through the same function.
      steps = Infinity;
      return read(tree.rootNode);
    } finally {
      tree?.delete();
    }
  };
}
