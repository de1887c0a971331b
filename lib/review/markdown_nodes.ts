import { type Span, spanAt } from "../base/lines.ts";
import { type BodyBlock, readBodyBlocks } from "../document/blocks.ts";
import { type Document, readDocument } from "../document/document.ts";
import type { ContentNode } from "./content_tree.ts";
import { keyBlocks, markBlocks } from "./frontmatter_blocks.ts";
import { bodyBlockForm } from "./normal_forms.ts";
import { ParentNode } from "./parent_node.ts";
import { exactLines, isColumnLanguage, lineCommentDetail, proseDetail } from "./text_details.ts";
import type { TreeBuilder } from "./tree_builder.ts";

const BLOCK_KINDS: Record<string, string> = {
  bullet_list: "list",
  ordered_list: "list",
  fence: "code",
  code_block: "code",
  blockquote: "quote",
  html_block: "html",
  hr: "rule",
};

/** The tags of Hugo and Liquid that open and close a piece of code. */
const CODE_TAG = /\{\{[<%] *(\/?) *(?:highlight|code|mermaid)\b|\{%-? *(end)?highlight\b/g;

/** The frontmatter's blocks, and then the sections of the body. */
export function markdownNodes(builder: TreeBuilder): ContentNode[] {
  const document = readDocument(builder.text);
  const bodyStart = endOfFrontmatter(document);
  const keys = keyBlocks(builder, document, bodyStart);
  const body = sections(builder, readBodyBlocks(builder.text, bodyStart));
  // A mark takes on the stored verdicts of the block beside it, so alone it would be open in a file that had passed.
  const marks = keys.length + body.length === 0 ? [] : markBlocks(builder, document);
  return [...[...keys, ...marks].sort((a, b) => a.start - b.start), ...body];
}

function endOfFrontmatter({ text, block, bodyStart, problem }: Document): number {
  // JSON frontmatter may end in the middle of a line.
  if (block !== undefined) return block.format === "json" && text[block.end - 1] === "}" ? block.end : bodyStart;
  if (problem === undefined || bodyStart > problem.start) return bodyStart;
  // A block that is misplaced or unclosed is still no prose. It runs to its delimiter, or else to a blank line.
  const rest = text.slice(problem.end);
  const end = /\n(?:---|\+\+\+)[ \t]*(?:\r?\n|$)/.exec(rest) ?? /\n[ \t]*\r?\n/.exec(rest);
  return end === null ? text.length : problem.end + end.index + end[0].length;
}

/** A section is a heading and what follows it, up to the next heading of any level. */
function sections(builder: TreeBuilder, blocks: readonly BodyBlock[]): ContentNode[] {
  const { text } = builder;
  const code = codeBetweenTags(text);
  const sections: ContentNode[][] = [];
  for (const block of blocks) {
    const source = text.slice(block.start, block.end);
    const detail = spanAt(code, block.start) === undefined ? detailOf(block) : exactLines(source).trimEnd();
    const node = builder.leaf(BLOCK_KINDS[block.type] ?? block.type, bodyBlockForm(block, source), block, { detail });
    if (block.type === "heading") node.level = Number(block.parts[0]!.tag.slice(1));
    if (block.type === "heading" || sections.length === 0) sections.push([]);
    sections.at(-1)!.push(node);
  }
  return sections.map((own) =>
    new ParentNode("section", own[0]!.kind === "heading" ? own[0]!.label : "(before the first heading)", own)
  );
}

/** A blank line ends a paragraph there too, but what follows it is still code. */
function codeBetweenTags(text: string): Span[] {
  const spans: Span[] = [];
  let start: number | undefined;
  for (const { 1: slash, 2: end, index } of text.includes("{") ? text.matchAll(CODE_TAG) : []) {
    if ((slash || end) && start !== undefined) spans.push({ start, end: index });
    start = slash || end ? undefined : index;
  }
  return spans;
}

function detailOf({ parts }: BodyBlock): string | undefined {
  let details = "";
  for (let index = 0; index < parts.length; index++) {
    const { type, info, content } = parts[index]!;
    if (content === "") continue;
    const own = type === "inline" ? proseDetail(content) : type === "fence" ? columnDetail(info, content) : undefined;
    const comments = type === "inline" || type === "html_block" ? lineCommentDetail(content) : undefined;
    if (own !== undefined) details += `${index}:${JSON.stringify(own)}`;
    if (comments !== undefined) details += `${index}:${JSON.stringify(comments)}`;
  }
  return details || undefined;
}

function columnDetail(info: string, code: string): string | undefined {
  return isColumnLanguage(/^\W*(\w*)/.exec(info)![1]!) && /^[ \t]/m.test(code) ? code.trimEnd() : undefined;
}
