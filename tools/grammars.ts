// Makes dist/darn-grammars.js: the parser, with each grammar compressed. Every megabyte in darn.js would slow every start.

import { promisify } from "node:util";
import { deflateRaw } from "node:zlib";
import { readWasm } from "../lib/ledger/unbundled_grammars.ts";
import { LANGUAGES } from "../lib/review/syntax/languages.ts";
import { asAscii } from "./quick_start.ts";

export interface Bundle {
  code: string;
  /** The files that went into it. */
  sources: string[];
}

export const GRAMMARS_ENTRY = "lib/deps/packed_grammars.ts";

export async function bundleGrammars(scratch: string): Promise<Bundle> {
  const names = ["runtime", ...LANGUAGES.map(({ grammar }) => grammar)];
  const packing = Promise.all(
    names.map(async (name) => [name, (await promisify(deflateRaw)(readWasm(name))).toString("base64")]),
  );
  const output = `${scratch}/grammars.js`;
  const args = ["bundle", "-q", "--platform=browser", "--minify", "--sourcemap=external", "-o", output, GRAMMARS_ENTRY];
  const { success } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  if (!success) throw new Error("deno bundle failed");
  const packed = `const PACKED_WASM = ${JSON.stringify(Object.fromEntries(await packing))};`;
  return {
    code: `${packed}\n${asAscii(await Deno.readTextFile(output))}`,
    sources: JSON.parse(await Deno.readTextFile(`${output}.map`)).sources,
  };
}
