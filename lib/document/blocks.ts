import { remember } from "../base/collections.ts";
import type { Span } from "../base/lines.ts";
import { loadMarkdownIt } from "../deps/on_demand.ts";
import { lineStartsOf } from "./markdown.ts";

/** A block at the top level of a body, with all that is nested in it. */
export interface BodyBlock extends Span {
  /** markdown-it's name for it, such as `paragraph` or `bullet_list`. */
  type: string;
  parts: { type: string; tag: string; info: string; content: string; level: number }[];
}

/** The parser passes over whatever is nested this deeply, and so may take the rest of the body for it. */
const MAX_NESTING = 20;

/** Whether `parts` holds all of the block's text. */
export function isFullyParsed({ parts }: BodyBlock): boolean {
  return parts.every(({ level }) => level < MAX_NESTING - 1);
}

type Parser = ReturnType<ReturnType<typeof loadMarkdownIt>>;
type Token = ReturnType<Parser["parse"]>[number];

let parser: Parser | undefined;
/** A fresh string for each block would be slow to look up and to compare. */
const blockTypes = new Map<string, string>();

/** Every line of a body that is not blank is in one of these blocks. */
export function readBodyBlocks(text: string, bodyStart: number): BodyBlock[] {
  if (parser === undefined) {
    // A link definition would leave no token behind, so it is read as a paragraph.
    parser = loadMarkdownIt()("commonmark").disable("reference");
    parser.block.State = class extends parser.block.State {
      // The library looks at every character to find the lines.
      constructor(source: string, ...rest: [Parser, Record<string, unknown>, Token[]]) {
        super("", ...rest);
        Object.assign(this, { src: source }, lineTablesOf(source));
      }

      // The library's own tokens take longer to make than the blocks take to find.
      override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
        if (nesting < 0) this.level--;
        const token = { type, tag, nesting, level: this.level, map: null, info: "", content: "", markup: "" } as Token;
        if (nesting > 0) this.level++;
        this.tokens.push(token);
        return token;
      }
    };
  }
  const starts = lineStartsOf(text, bodyStart);
  const blocks: BodyBlock[] = [];
  const tokens: Token[] = [];
  // This is the library's own first step, which also rebuilds a text that it has nothing to change in.
  const body = text.slice(bodyStart);
  const withLineFeeds = body.includes("\r") ? body.replace(/\r\n?/g, "\n") : body;
  parser.block.parse(withLineFeeds.replaceAll("\0", "\uFFFD"), parser, {}, tokens);
  for (const token of tokens) {
    const { level, map, type } = token;
    if (level === 0 && map !== null) {
      blocks.push({
        type: remember(blockTypes, type, () => type.replace("_open", "")),
        start: starts[map[0]]!,
        end: starts[map[1]] ?? text.length,
        parts: [],
      });
    }
    blocks.at(-1)!.parts.push(token);
  }
  return blocks;
}

/** Where each line starts and ends, and its indentation in characters and in columns, as markdown-it's state has them. */
function lineTablesOf(source: string): object {
  const [bMarks, eMarks, tShift, sCount]: number[][] = [[], [], [], []];
  const add = (start: number, end: number, blanks: number, columns: number): void => {
    bMarks!.push(start);
    eMarks!.push(end);
    tShift!.push(blanks);
    sCount!.push(columns);
  };
  for (let start = 0; start < source.length;) {
    let at = start;
    let columns = 0;
    for (; source[at] === " " || source[at] === "\t"; at++) columns += source[at] === " " ? 1 : 4 - columns % 4;
    // Blanks after the last line break make no line.
    if (at === source.length) break;
    const newline = source.indexOf("\n", at);
    const end = newline < 0 ? source.length : newline;
    add(start, end, at - start, columns);
    start = end + 1;
  }
  add(source.length, source.length, 0, 0);
  return { bMarks, eMarks, tShift, sCount, bsCount: bMarks!.map(() => 0), lineMax: bMarks!.length - 1 };
}
