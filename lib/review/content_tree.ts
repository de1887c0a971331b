import { nextLine, type Span } from "../base/lines.ts";
import { hashText } from "../deps/hashes.ts";
import { proseForm } from "./normal_forms.ts";

/**
 * Version 2 tells apart what version 1 took for the same, and cuts source files by their syntax. All other content has the
 * same hash in both.
 */
export type HashVersion = 1 | 2;
export const HASH_VERSION = 2;

const LABEL_LENGTH = 60;
const CHECK_LENGTH = 8;

/** A node of a file's Merkle tree. Blocks are what gets counted; a file and a section hold them, and lines are in them. */
export interface ContentNode extends Span {
  kind: string;
  label: string;
  line: number;
  endLine: number;
  /** Of the content alone. */
  hash: string;
  /** What verdicts name it by: its hash, which for frontmatter is bound to the file's path. */
  fingerprint: string;
  /** Empty for a block, whose lines `linesOf` gives. */
  children: ContentNode[];
  /** Set for a block that opens its section, as a heading or the head of a class does. The outermost have the lowest. */
  level?: number;
  /** Whether the label is a name, which stays when the content changes. */
  isNamed?: boolean;
  /** The lines that close a class. They belong to the block that opens it. */
  tail?: Span & { line: number; endLine: number };
}

export interface ContentFile {
  /** From the review root. */
  path: string;
  text: string;
  root: ContentNode;
  /** In the order of the text. */
  blocks: ContentNode[];
  /** Whether some hash is not the one that version 1 has. */
  differsFromFirst: boolean;
  /** The file as hash version 1 has it. That is this very object, if no hash differs. */
  inFirstVersion(): ContentFile;
  /** For a file in a language that darn has a grammar for, the name and version of that. */
  grammar?: string;
  /** For such a file, false if it does not parse, and so is cut at blank lines. */
  isCutBySyntax?: boolean;
  /** Whether git takes it for a program. Asking may start git. */
  isExecutable?(): boolean;
}

/** `buildFirst` is called at most once, and only if version 1 has other hashes. */
export function fileOf(
  { path, text, root, differsFromFirst }: Pick<ContentFile, "path" | "text" | "root" | "differsFromFirst">,
  buildFirst?: () => ContentFile,
): ContentFile {
  let first: ContentFile | undefined;
  const inFirstVersion = (): ContentFile => first ??= differsFromFirst ? buildFirst!() : file;
  const file = { path, text, root, blocks: blocksOf(root), differsFromFirst, inFirstVersion };
  return file;
}

export function hashOf(kind: string, form: string, version: HashVersion = 1): string {
  return hashText(`darn/review/${version}/${kind}\n${form}`);
}

/** The name of some content in one file only. */
export function boundTo(path: string, hash: string): string {
  return hashOf("at", `${hash}${path}`);
}

/** What a verdict on a whole file names it by. It stands for the file's path, its mode and the order of its blocks too. */
export function nameOfFile({ path, root, isExecutable }: ContentFile, executable = isExecutable?.()): string {
  return boundTo(path, executable ? hashOf("executable", root.hash, 2) : root.hash);
}

/** What a verdict on all of a file's blocks, and on nothing else of it, names them by. */
export function nameOfBlocks({ path, root }: ContentFile): string {
  return boundTo(path, hashOf("blocks", root.hash, 2));
}

/** Every name that a verdict on all of a file's text may have. It has both modes, since it takes git to tell which holds. */
export function namesOfWhole(file: ContentFile): string[] {
  return [nameOfFile(file, false), nameOfFile(file, true), nameOfBlocks(file)];
}

/** A name for a change that no text of today's files stands for. It checks itself, so a verdict on it needs no base. */
export function changeName(kind: string, path: string, hash: string): string {
  return withCheck(hashOf(kind, boundTo(path, hash)).slice(0, -CHECK_LENGTH));
}

export function isChangeName(text: string): boolean {
  return text.length === 64 && withCheck(text.slice(0, -CHECK_LENGTH)) === text;
}

function withCheck(name: string): string {
  return name + hashOf("removal-check", name).slice(0, CHECK_LENGTH);
}

export function isBlock({ kind }: ContentNode): boolean {
  return kind !== "file" && kind !== "section" && kind !== "line";
}

export function blocksOf(node: ContentNode): ContentNode[] {
  return collectBlocks(node, []);
}

function collectBlocks(node: ContentNode, blocks: ContentNode[]): ContentNode[] {
  if (isBlock(node)) blocks.push(node);
  else for (const child of node.children) collectBlocks(child, blocks);
  return blocks;
}

/** A block's text, with the lines that close it. */
export function textOf({ text }: ContentFile, { start, end, tail }: ContentNode): string {
  return text.slice(start, end) + (tail === undefined ? "" : `\n${text.slice(tail.start, tail.end)}`);
}

export function labelOf(text: string): string {
  const first = wordsIn(text.slice(0, LABEL_LENGTH + 8));
  const words = first.length > LABEL_LENGTH || text.length <= LABEL_LENGTH ? first : wordsIn(text);
  return words.length > LABEL_LENGTH ? `${words.slice(0, LABEL_LENGTH - 3).toWellFormed()}...` : words;
}

function wordsIn(text: string): string {
  const trimmed = text.trim();
  // The test is several times as quick as the search for all of Unicode's spaces.
  return /[^ -~]| {2}/.test(trimmed) ? trimmed.replace(/\s{2,}|[^\S ]/g, " ") : trimmed;
}

/** A block's lines. Each is bound to its block, so that approved lines cannot be put together into something new. */
export function linesOf({ text }: ContentFile, block: ContentNode): ContentNode[] {
  const lines: ContentNode[] = [];
  for (const part of block.tail === undefined ? [block] : [block, block.tail]) {
    for (let start = part.start, line = part.line; start < part.end; start = nextLine(text, start), line++) {
      const end = Math.min(nextLine(text, start), part.end);
      const form = proseForm(text.slice(start, end));
      if (form === "") continue;
      const hash = hashOf("line", `${block.fingerprint}${lines.length}:${form}`);
      const label = labelOf(form.slice(0, 400));
      lines.push({ kind: "line", label, start, end, line, endLine: line, hash, fingerprint: hash, children: [] });
    }
  }
  return lines;
}
