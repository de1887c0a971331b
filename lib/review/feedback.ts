// The open rejections and comments, each at the node that it is about.
import { remember } from "../base/collections.ts";
import { boundTo, type ContentFile, type ContentNode, isBlock, nameOfFile, namesOfWhole } from "./content_tree.ts";
import { type BlockChange, hasNoText } from "./delta.ts";
import type { InForce } from "./in_force.ts";
import { judgeChange } from "./judge_change.ts";
import type { Ledger } from "./ledger.ts";
import type { ReviewRecord } from "./record.ts";
import type { Chosen } from "./verdict.ts";

export interface Remark extends Chosen {
  record: ReviewRecord;
  /** Set if it is about a change that has no text, or about a block's place. */
  change?: BlockChange;
  /** For a file or section that has been edited since, the blocks that the rejection still falls on. */
  remaining?: ContentNode[];
}

export function feedbackIn(file: ContentFile, ledger: Ledger, inForce: InForce): Remark[] {
  const rejected = new Map<ReviewRecord, Chosen[]>();
  const blocks = file.blocks.filter((block) => ledger.judgeBlock(file, block).status === "rejected");
  for (const node of file.blocks.length === 0 ? [file.root] : blocks) {
    const lines = new Map<ReviewRecord, (ContentNode | undefined)[]>();
    for (const part of inForce.partsOf({ file, node })) {
      for (const record of inForce.verdictsOn(part).filter(isRejection)) {
        remember(lines, record, () => []).push(part.line);
      }
    }
    for (const [record, [line, other]] of lines) {
      const isOnLine = record.target_kind === "line" && line !== undefined && other === undefined;
      remember(rejected, record, () => []).push(isOnLine ? { file, node: line, block: node } : { file, node });
    }
  }
  return [
    ...[...rejected].flatMap(([record, hits]) => placed(record, file, hits)),
    ...inForce.commentsIn({ file, node: file.root }),
  ];
}

function isRejection({ verdict }: ReviewRecord): boolean {
  return verdict === "rejected";
}

/** A rejection of a file or section is one remark, however many blocks it falls on. */
function placed(record: ReviewRecord, file: ContentFile, hits: Chosen[]): Remark[] {
  const isNamed = ({ kind, hash, fingerprint }: ContentNode): boolean =>
    kind === "file"
      ? [file, file.inFirstVersion()].flatMap(namesOfWhole).includes(record.target)
      : [fingerprint, boundTo(file.path, hash)].includes(record.target);
  const holders = record.covers === undefined ? [] : holdersOf(file.root, hits[0]!.node);
  const node = holders.find(isNamed);
  if (node !== undefined) return [{ file, node, record }];
  const edited = record.path === file.path ? holders.findLast(({ kind }) => kind === record.target_kind) : undefined;
  if (edited === undefined) return hits.map((hit) => ({ ...hit, record }));
  return [{ file, node: edited, record, remaining: hits.map(({ node }) => node) }];
}

/** The file and the sections that a block is in, from the outermost. */
function holdersOf(node: ContentNode, block: ContentNode): ContentNode[] {
  const child = node.children.find((own) =>
    own === block || (!isBlock(own) && own.start <= block.start && block.end <= own.end)
  );
  return child === undefined || child === block ? [node] : [node, ...holdersOf(child, block)];
}

/** What was said of a change under its own name. All else is said of a text, where `feedbackIn` finds it. */
export function feedbackOnChange(change: BlockChange, ledger: Ledger, inForce: InForce): Remark[] {
  const { file, block: node, fingerprint, pair, isPlaced } = change;
  if (!hasNoText(change) && !isPlaced) return [];
  const names = [fingerprint, ...pair.after ? [nameOfFile(pair.after)] : []];
  const part = { ...inForce.partNamed(names, file.path), standing: judgeChange(change, ledger) };
  const comments = ledger.commentsOn(fingerprint).filter((record) => !inForce.isClosed(record, [part]));
  return [...inForce.verdictsOn(part).filter(isRejection), ...comments].map((record) => ({
    file,
    node,
    record,
    change,
  }));
}
