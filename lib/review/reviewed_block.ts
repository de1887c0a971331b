import { type ContentFile, type ContentNode, isBlock } from "./content_tree.ts";
import type { BlockChange } from "./delta.ts";
import { judgeChange } from "./judge_change.ts";
import type { Ledger } from "./ledger.ts";
import type { ReviewRecord } from "./record.ts";
import type { ShownPlace } from "./shown_change.ts";
import { type Standing, worstOf } from "./standing.ts";
import { commentsOn } from "./verdict.ts";

/** A block with its standing. For a removal, the lines are those that it had. */
export interface ReviewedBlock extends Standing {
  path: string;
  kind: string;
  label: string;
  line: number;
  end_line: number;
  fingerprint: string;
  change?: BlockChange["change"];
  /** Where a block that was moved or copied stood in the base. */
  from?: ShownPlace;
  comments?: Pick<ReviewRecord, "reviewer" | "time" | "note">[];
}

/** Only a line has `text`. */
export type ReviewedTree = ReviewedBlock & { text?: string; children: ReviewedTree[] };

export function reviewedBlock(
  path: string,
  node: ContentNode,
  standing: Standing,
  comments: ReviewRecord[],
): ReviewedBlock {
  const { kind, label, line, endLine: end_line, fingerprint } = node;
  const said = comments.length === 0
    ? undefined
    : comments.map(({ reviewer, time, note }) => ({ reviewer, time, note }));
  return {
    path,
    kind,
    label,
    line,
    end_line,
    fingerprint,
    status: standing.status,
    reason: standing.reason,
    comments: said,
  };
}

/** The blocks that are not approved. `path` is how the file is shown. */
export function openBlocksIn(file: ContentFile, ledger: Ledger, path: string): ReviewedBlock[] {
  const open: ReviewedBlock[] = [];
  for (const block of file.blocks) {
    const standing = ledger.judgeBlock(file, block);
    if (standing.status !== "approved") {
      open.push(reviewedBlock(path, block, standing, commentsOn(file, block, ledger)));
    }
  }
  return open;
}

/** Undefined if the change is approved. */
export function openBlockOf(change: BlockChange, ledger: Ledger, path: string): ReviewedBlock | undefined {
  const { file, block, fingerprint } = change;
  const standing = judgeChange(change, ledger);
  if (standing.status === "approved") return undefined;
  const comments = change.change === "removed" || block.kind === "file"
    ? ledger.commentsOn(fingerprint)
    : commentsOn(file, block, ledger);
  return { ...reviewedBlock(path, block, standing, comments), fingerprint, change: change.change };
}

export function reviewedTree(file: ContentFile, node: ContentNode, ledger: Ledger, path: string): ReviewedTree {
  const children = isBlock(node)
    ? ledger.judgeLines(file, node).map(({ line, standing }) => ({
      ...reviewedBlock(path, line, standing, ledger.commentsOn(line.fingerprint)),
      text: file.text.slice(line.start, line.end).replace(/\r?\n$/, ""),
      children: [],
    }))
    : node.children.map((child) => reviewedTree(file, child, ledger, path));
  const { status, reason } = worstOf(children);
  return { ...reviewedBlock(path, node, { status, reason }, commentsOn(file, node, ledger)), children };
}
