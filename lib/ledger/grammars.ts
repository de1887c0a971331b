import { messageOf } from "../base/words.ts";
import { toInternalPath } from "../project/disk.ts";
import type { Parse } from "../deps/tree_sitter.ts";
import { useParser } from "../review/syntax/parser.ts";

/** The name of the module beside the bundle. tools/build.ts defines it there. */
declare const GRAMMARS_MODULE: string | undefined;

let started: Promise<void> | undefined;

/**
 * Has to finish before a source file is read. It starts the parser alone, and each grammar is unpacked for the first file in
 * its language. If it fails, only reading such a file does.
 */
export function prepareGrammars(): Promise<void> {
  return started ??= start().then(useParser);
}

async function start(): Promise<Parse> {
  const name = typeof GRAMMARS_MODULE === "undefined" ? "unbundled_grammars.ts" : GRAMMARS_MODULE;
  try {
    // Deno would load a module that is named outright at every start.
    const module: { start(): Promise<Parse> } = await import(new URL(name, ownRealUrl()).href);
    return await module.start();
  } catch (error) {
    const cause = messageOf(error).split("\n")[0];
    return () => {
      throw new Error(`source files need ${name}, which belongs beside darn.js; install darn again (${cause})`);
    };
  }
}

/** darn may have been started through a symbolic link. In a binary, its file is on no disk. */
function ownRealUrl(): URL {
  const url = new URL(import.meta.url);
  try {
    if (Deno.lstatSync(url).isSymlink) {
      url.pathname = toInternalPath(Deno.realPathSync(url)).replace(/[%\\]/g, encodeURIComponent);
    }
  } catch { /* then it is no link */ }
  return url;
}
