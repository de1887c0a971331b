// The worker that builds the trees of Markdown and source files ahead of the main thread. Its first message is the review root.
import { isMarkdownName, relative } from "../base/paths.ts";
import { decodeText } from "../document/decode.ts";
import { type Digest, type Job, serveJob } from "../project/read_ahead.ts";
import { buildContentTree } from "../review/build_tree.ts";
import { packTree } from "../review/packed_tree.ts";
import { languageOf } from "../review/syntax/languages.ts";
import { prepareGrammars } from "./grammars.ts";
import { loadNativeHashes } from "./native_hashes.ts";

const encoder = new TextEncoder();
let realRoot: string;

const packedTreeOf: Digest = (path, bytes) => {
  const isWanted = isMarkdownName(path) || (languageOf(path, "") !== undefined && !bytes.includes(0));
  const decoded = isWanted ? decodeText(bytes) : undefined;
  if (decoded === undefined || decoded.problem !== undefined) return undefined;
  return encoder.encode(packTree(buildContentTree(relative(realRoot, path), decoded.text)));
};

(self as unknown as { onmessage(event: { data: string | Job }): Promise<void> }).onmessage = async ({ data }) => {
  if (typeof data === "string") return void (realRoot = data);
  await loadNativeHashes();
  const hasSource = (batch: string): boolean => batch.split("\0").some((path) => languageOf(path, "") !== undefined);
  if (data.batches.some(hasSource)) await prepareGrammars();
  serveJob(data, packedTreeOf);
};
