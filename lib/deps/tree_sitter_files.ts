// Where the packages keep their WebAssembly. A run from source and the build read it from there.

/** Nothing calls this. It makes Deno fetch the package. */
export const fetchGrammars = (): Promise<unknown> => import("npm:@vscode/tree-sitter-wasm@0.3.1");

export function locateWasm(name: string): URL {
  return new URL(
    name === "runtime"
      ? import.meta.resolve("npm:web-tree-sitter@0.27.2/web-tree-sitter.wasm")
      : import.meta.resolve(`npm:@vscode/tree-sitter-wasm@0.3.1/wasm/tree-sitter-${name}.wasm`),
  );
}
