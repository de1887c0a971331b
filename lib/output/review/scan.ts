import type { Scan } from "../../jobs/review/scan.ts";
import type { ReviewedTree } from "../../review/reviewed_block.ts";
import { joinLines, type Paint } from "../style.ts";
import { blockLines, summaryLine } from "./blocks.ts";

function opening({ root }: Scan): object {
  return { version: 1, kind: "darn/review-scan", root };
}

function ending(scan: Scan): object {
  const { total, open, binaries } = scan.summary();
  return { summary: { total, open, binary_files: binaries }, errors: scan.faults(), warnings: scan.warnings };
}

export function scanJson(scan: Scan, withTrees: boolean): object {
  const files = [...scan.files];
  const tree = withTrees ? files.map(({ tree }) => tree) : undefined;
  return { ...opening(scan), blocks: files.flatMap(({ blocks }) => blocks), tree, ...ending(scan) };
}

/** The text of `scanJson` without trees, a file at a time. */
export function* scanJsonChunks(scan: Scan): Generator<string> {
  yield `${JSON.stringify(opening(scan)).slice(0, -1)},"blocks":[`;
  let separator = "";
  for (const { blocks } of scan.files) {
    if (blocks.length === 0) continue;
    yield separator + JSON.stringify(blocks).slice(1, -1);
    separator = ",";
  }
  yield `],${JSON.stringify(ending(scan)).slice(1)}\n`;
}

export function* scanTextChunks(scan: Scan, paint: Paint): Generator<string> {
  const outline = (node: ReviewedTree, depth: number): string[] => [
    ...blockLines(node, paint).map((line) => "  ".repeat(depth) + line),
    ...node.children.flatMap((child) => outline(child, depth + 1)),
  ];
  for (const { blocks, tree } of scan.files) {
    yield joinLines(tree ? outline(tree, 0) : blocks.map((block) => blockLines(block, paint).join("\n")));
  }
  yield joinLines([summaryLine(scan.summary(), "block")]);
}
