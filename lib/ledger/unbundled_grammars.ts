// What darn-grammars.js is to the bundle, this is to a run from source.
import { type Parse, type ReadWasm, startParser } from "../deps/tree_sitter.ts";
import { locateWasm } from "../deps/tree_sitter_files.ts";

export const readWasm: ReadWasm = (name) => Deno.readFileSync(locateWasm(name));

export function start(): Promise<Parse> {
  return startParser(readWasm);
}
