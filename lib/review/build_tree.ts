import { isMarkdownName } from "../base/paths.ts";
import { changeName, type ContentFile, HASH_VERSION, type HashVersion } from "./content_tree.ts";
import { markdownNodes } from "./markdown_nodes.ts";
import { plainBlocks } from "./plain_blocks.ts";
import { languageOf } from "./syntax/languages.ts";
import { buildSourceTree } from "./syntax/source_tree.ts";
import { TreeBuilder } from "./tree_builder.ts";

export function buildContentTree(path: string, text: string, version: HashVersion = HASH_VERSION): ContentFile {
  const buildFirst = (): ContentFile => buildContentTree(path, text, 1);
  const language = version === 1 || isMarkdownName(path) ? undefined : languageOf(path, text);
  if (language !== undefined) return buildSourceTree(path, text, language, buildFirst);
  const builder = new TreeBuilder(path, text, version);
  // Stored verdicts name the blocks of an `.mdc` file as those of plain text.
  const nodes = isMarkdownName(path) ? markdownNodes(builder) : plainBlocks(builder);
  return builder.file(nodes, buildFirst);
}

/** The base's text of a source file, cut as today's is, so that making or mending a syntax error does not change every block. */
export function cutLike(before: ContentFile, after: ContentFile | undefined): ContentFile {
  const { path, text, isCutBySyntax, inFirstVersion, isExecutable } = before;
  if (isCutBySyntax === undefined || after?.isCutBySyntax !== !isCutBySyntax) return before;
  const bySyntax = isCutBySyntax ? "never" : "despite errors";
  return Object.assign(buildSourceTree(path, text, languageOf(path, text)!, inFirstVersion, bySyntax), {
    isExecutable,
  });
}

/** A file that is one block, known only by `identity`: a link's target, or the hash of bytes that are not text. */
export function buildOpaqueTree(path: string, kind: string, identity: string, label: string): ContentFile {
  const builder = new TreeBuilder(path, label, HASH_VERSION);
  return builder.file([builder.leaf(kind, identity, { start: 0, end: label.length })]);
}

/** What git stores of a path besides text: its mode, a submodule's commit, or that an empty file is there. */
export type FactKind = "mode" | "submodule" | "empty";

/** A fact as a file of one block. Only a comparison with a base has such blocks. */
export function buildFactTree(path: string, kind: FactKind, label: string): ContentFile {
  const file = buildOpaqueTree(path, kind, label, label);
  for (const block of file.blocks) block.fingerprint = changeName(kind, path, block.hash);
  return file;
}

export function isFact({ kind }: { kind: string }): boolean {
  return kind === "mode" || kind === "submodule" || kind === "empty";
}

/** Whether the block's text only describes it. */
export function isOpaque(node: { kind: string }): boolean {
  return isFact(node) || node.kind === "binary" || node.kind === "bytes" || node.kind === "link";
}
