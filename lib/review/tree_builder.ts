import { LineIndex, type Span } from "../base/lines.ts";
import {
  boundTo,
  type ContentFile,
  type ContentNode,
  fileOf,
  hashOf,
  type HashVersion,
  labelOf,
} from "./content_tree.ts";
import { ParentNode } from "./parent_node.ts";

/** These mean nothing apart from their file, so a verdict on one holds there only. */
const BOUND_KINDS = new Set(["key", "frontmatter", "directive"]);

interface LeafOptions {
  /** The default is the start of its text. */
  label?: string;
  /** What counts in the block and is not in its form. Hash version 1 goes without. */
  detail?: string;
}

/** Makes the nodes of one file's tree. */
export class TreeBuilder {
  readonly lines: LineIndex;
  /** Whether some hash is not the one that version 1 has. */
  differsFromFirst = false;

  constructor(readonly path: string, readonly text: string, readonly version: HashVersion) {
    this.lines = new LineIndex(text);
  }

  leaf(kind: string, form: string, { start, end }: Span, { label, detail }: LeafOptions = {}): ContentNode {
    while (end > start && " \t\r\n".includes(this.text[end - 1]!)) end--;
    const hasDetail = detail !== undefined && this.version > 1;
    const hash = hasDetail ? hashOf(kind, JSON.stringify([form, detail]), 2) : hashOf(kind, form);
    this.differsFromFirst ||= hasDetail;
    return {
      kind,
      label: label ?? labelOf(this.text.slice(start, Math.min(end, start + 400))),
      start,
      end,
      line: this.lines.lineOf(start),
      endLine: this.lines.lineOf(Math.max(start, end - 1)),
      hash,
      fingerprint: BOUND_KINDS.has(kind) ? boundTo(this.path, hash) : hash,
      children: [],
    };
  }

  /** The default `hash` is that of the children. */
  file(children: ContentNode[], buildFirst?: () => ContentFile, hash?: string): ContentFile {
    const { path, text, differsFromFirst } = this;
    return fileOf({ path, text, root: new ParentNode("file", path, children, hash), differsFromFirst }, buildFirst);
  }
}
