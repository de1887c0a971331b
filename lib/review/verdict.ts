import {
  blocksOf,
  boundTo,
  type ContentFile,
  type ContentNode,
  HASH_VERSION,
  isBlock,
  nameOfBlocks,
  nameOfFile,
  namesOfWhole,
} from "./content_tree.ts";
import type { BlockChange } from "./delta.ts";
import { firstBlocksOf } from "./first_version.ts";
import type { Ledger } from "./ledger.ts";
import { placeNamesOf } from "./places.ts";
import { NO_POLICY, type Policy, reviewsMoves } from "./policy.ts";
import { compareRecords, type ReviewRecord } from "./record.ts";

/** The part of a record that says what it is about. */
export type Subject = Omit<ReviewRecord, "time" | "reviewer" | "verdict" | "note" | "signature">;

/** What a verdict is about, with the file that it is in, if it is content. */
export interface Target {
  subject: Subject;
  file?: ContentFile;
}

/** A node in its file; for a line, with its block. */
export interface Chosen {
  file: ContentFile;
  node: ContentNode;
  block?: ContentNode;
}

/**
 * With `pins`, the verdict holds in this file only. A file is always named with its path, since its approval also
 * stands for what was taken out of it.
 */
export function subjectOf({ file, node, block }: Chosen, pins: boolean, policy: Policy = NO_POLICY): Subject {
  const nameOf = ({ hash, fingerprint }: ContentNode): string => pins ? boundTo(file.path, hash) : fingerprint;
  const places = reviewsMoves(policy, file.path) ? blocksOf(node).flatMap((own) => placeNamesOf(file, own)) : [];
  return {
    target: node.kind === "file" ? nameOfFile(file) : nameOf(node),
    target_kind: node.kind,
    path: file.path,
    label: node.label,
    covers: isBlock(node) || node.kind === "line" ? undefined : [...new Set(blocksOf(node).map(nameOf))],
    block: block?.fingerprint,
    hash_version: HASH_VERSION,
    places: places.length === 0 ? undefined : places,
    grammar: file.grammar,
  };
}

export function targetOf(chosen: Chosen, pins: boolean, policy: Policy): Target {
  return { subject: subjectOf(chosen, pins, policy), file: chosen.file };
}

/** All of a file's blocks in one record, without its mode, its path or what was taken out of it. */
export function targetOfBlocks(file: ContentFile, policy: Policy): Target {
  return { subject: { ...subjectOf({ file, node: file.root }, false, policy), target: nameOfBlocks(file) }, file };
}

/** For a change that no text of today stands for: a removal, a mode, a submodule, an empty file or a renamed one. */
export function targetOfChange({ change, fingerprint, file, block }: BlockChange): Target {
  const target_kind = change === "removed"
    ? "removal"
    : block.kind === "file"
    ? "rename"
    : change === "moved"
    ? "move"
    : block.kind;
  return {
    subject: { target: fingerprint, target_kind, path: file.path, label: block.label, hash_version: HASH_VERSION },
  };
}

/** The comments on a node, pinned or not, from the earliest. Those on a block of hash version 1 go with all that it held. */
export function commentsOn(file: ContentFile, node: ContentNode, ledger: Ledger): ReviewRecord[] {
  if (!ledger.hasComments) return [];
  const first = isBlock(node) ? firstBlocksOf(file, node) : node.kind === "file" ? [file.inFirstVersion().root] : [];
  const on = (nodes: ContentNode[]): ReviewRecord[] =>
    nodes.flatMap(({ hash, fingerprint }) => [fingerprint, boundTo(file.path, hash)]).flatMap((name) =>
      ledger.commentsOn(name)
    );
  const onWhole = node.kind === "file" ? namesOfWhole(file).flatMap((name) => ledger.commentsOn(name)) : [];
  const older = on(first).filter(({ hash_version }) => hash_version === undefined);
  return [...new Set([...on([node]), ...onWhole, ...older])].sort(compareRecords);
}

/** Whether every block of the file has an approval, so that its hash counts as an approved one. */
export function isWhollyApproved(file: ContentFile, ledger: Ledger): boolean {
  return file.blocks.every((block) => ["approved", "insufficient"].includes(ledger.judgeBlock(file, block).status));
}
