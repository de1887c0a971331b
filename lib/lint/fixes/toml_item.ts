import type { Document } from "../../document/document.ts";
import { nodeAt, type Segment } from "../../document/key_path.ts";
import { parseToml } from "../../document/toml/reader.ts";
import type { Outline } from "../../document/toml/tree_builder.ts";
import type { Operation } from "../../patch/operation.ts";

/**
 * Makes a TOML table the one item of a list by adding brackets, which keeps all that is in it. Undefined for a table
 * that has no braces, and no header as the first line to name it.
 */
export function bracketingTable({ text, block, fields }: Document, path: Segment[]): Operation | undefined {
  const source = text.slice(block!.start, block!.end);
  const start = nodeAt(fields, path)!.start - block!.start;
  const outline: Outline = { statements: [], ends: new Map() };
  parseToml(source, 0, outline);
  const bracketing = (from: number, to: number): Operation => (
    { op: "replace_text", from: source.slice(0, to), to: `${source.slice(0, from)}[${source.slice(from, to)}]` }
  );
  const [, end] = [...outline.ends].find(([node]) => node.start === start) ?? [];
  if (end !== undefined) return bracketing(start, end);
  const line = outline.statements.find(({ end }) => end > start)!;
  if (!line.isHeader || line.path.length !== path.length) return undefined;
  const [header] = /\[(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\]"'])*\]/.exec(source.slice(line.start, line.end))!;
  const at = source.indexOf(header, line.start);
  return bracketing(at, at + header.length);
}
