// The entry of darn-grammars.js.
import { inflateSync } from "npm:fflate@0.8.4/browser";
import { fromBase64 } from "../base/unpack.ts";
import { type Parse, startParser } from "./tree_sitter.ts";

/** Each WebAssembly file, deflated and in base64. tools/grammars.ts defines it. */
declare const PACKED_WASM: Record<string, string>;

/** A grammar is wanted from synchronous code, which cannot use `DecompressionStream`. */
export function start(): Promise<Parse> {
  return startParser((name) => inflateSync(fromBase64(PACKED_WASM[name]!)) as Uint8Array<ArrayBuffer>);
}
