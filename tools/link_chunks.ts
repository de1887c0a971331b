// Joins the bundler's chunks into one file, in which each is a function that runs when it is first imported. At every start
// V8 sets up each function of a file's top level, but only skips over the body of a function that nobody calls.

import type {
  ExportNamedDeclaration,
  Identifier,
  ImportDeclaration,
  ImportExpression,
  Literal,
  Node,
} from "npm:acorn@8.19.2";
import { applyEdits, type Edit } from "../lib/base/edits.ts";
import { nodesIn, parseModule } from "./syntax_nodes.ts";

/** How the body of each chunk's function starts. */
export const CHUNK_START = "{/*chunk*/";
/** No minified name is as long as these. */
const LOADER = "var STARTED=[],LOAD_CHUNK=n=>STARTED[n]??=CHUNKS[n]();";

/**
 * `chunks` has each one's code by the name that the others import it by. `import()` of a chunk gives its exports at once and
 * not a promise, which is the same to `await` and lets synchronous code start a library.
 */
export function linkChunks(entry: string, chunks: ReadonlyMap<string, string>): string {
  const names = [...chunks.keys()];
  const functions = Array.from(chunks.values(), (code) => `()=>${CHUNK_START}${withoutModuleSyntax(code, names)}}`);
  return `var CHUNKS=[${functions.join(",\n")}];${LOADER}${withoutModuleSyntax(entry, names)}`;
}

function withoutModuleSyntax(code: string, names: readonly string[]): string {
  const loading = (source: Node): string | undefined => {
    const index = names.indexOf((source as Literal).value as string);
    return index < 0 ? undefined : `LOAD_CHUNK(${index})`;
  };
  const nameOf = (node: Node): string => (node as Identifier).name;
  const textFor = (node: Node): string | undefined => {
    switch (node.type) {
      case "ImportExpression":
        return loading((node as ImportExpression).source)?.replace(/^/, " ");
      case "ImportDeclaration": {
        const { specifiers, source } = node as ImportDeclaration;
        const pairs = specifiers.map((one) =>
          `${"imported" in one ? nameOf(one.imported) : "default"}:${one.local.name}`
        );
        return `var{${pairs}}=${loading(source) ?? fail(`A chunk imports ${source.value}`)};`;
      }
      case "ExportNamedDeclaration": {
        const { specifiers } = node as ExportNamedDeclaration;
        return `return{${specifiers.map(({ exported, local }) => `${nameOf(exported)}:${nameOf(local)}`)}};`;
      }
    }
    return undefined;
  };
  const edits = nodesIn(parseModule(code)).flatMap((node): Edit[] => {
    if (node.type === "ExportDefaultDeclaration") {
      // This is how a CommonJS library is exported.
      const value = code.slice(node.start + "export default".length, node.end).replace(/;$/, "");
      return [{ start: node.start, end: node.end, text: `return{default:${value}};` }];
    }
    const text = textFor(node);
    return text === undefined ? [] : [{ start: node.start, end: node.end, text }];
  });
  return applyEdits(code, edits);
}

function fail(message: string): never {
  throw new Error(message);
}
