import { deepEqual, equal } from "node:assert/strict";
import { hashText } from "../../lib/deps/hashes.ts";
import { loadMarkdownIt } from "../../lib/deps/on_demand.ts";
import { readBodyBlocks } from "../../lib/document/blocks.ts";
import { loadNativeHashes } from "../../lib/ledger/native_hashes.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { packTree, unpackTree } from "../../lib/review/packed_tree.ts";
import { page, withTree } from "../cli.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const body = fc.array(
  fc.constantFrom("\n", "\n", "\n\n", " ", "  ", "\t", "a", "é", "# ", "- ", "1. ", "> ", "```", "---", "<div>", "\r"),
  { maxLength: 16 },
).map((parts) => parts.join(""));

const library = loadMarkdownIt()("commonmark").disable("reference");
library.core.ruler.enableOnly(["normalize", "block"]);

fuzz("blocks are read as markdown-it reads them with its own state", [body], (text) => {
  const partOf = ({ type, tag, info, content, level, map }) => [type, tag, info, content, level, map];
  deepEqual(readBodyBlocks(text, 0).flatMap(({ parts }) => parts.map(partOf)), library.parse(text, {}).map(partOf));
}, { runs: 1000 });

fuzz(
  "a tree is the same after it has been packed",
  [body, fc.constantFrom("a: 1", "a: 1.10 # darn: ignore", "[")],
  (text, keys) => {
    const file = buildContentTree("a.md", page(keys, text));
    const dataOf = ({ root, blocks, inFirstVersion }) => [root, root.hash, blocks, inFirstVersion().root.hash];
    deepEqual(dataOf(unpackTree(file.path, file.text, packTree(file))), dataOf(file));
  },
);

Deno.test("native hashes are SHA-256 of UTF-8, also for half a character", async () => {
  await loadNativeHashes();
  for (const text of ["", "é😀", "a\ud800"]) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
    equal(hashText(text), Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
});

Deno.test("a tree large enough for a second thread has the blocks that its folders have", () => {
  const entries = Array.from({ length: 600 }, (_, number) => [
    `${number % 2}/${number}.${number % 7 === 0 ? "txt" : "md"}`,
    number % 50 === 0
      ? new Uint8Array([0xff, number])
      : page(`v: ${number}.10`, `# é\n\n${"Text.\n\n".repeat(number % 9)}`),
  ]);
  return withTree(Object.fromEntries(entries), async (tree) => {
    const blocksIn = async (place) => (await tree.darn(["review", "scan", place, "-o", "json"])).json.blocks;
    deepEqual(await blocksIn("."), [...await blocksIn("0"), ...await blocksIn("1")]);
  });
});
