import { groupBy } from "../base/collections.ts";
import { compareText } from "../base/words.ts";
import { alignItems } from "../patch/align.ts";
import { boundTo, type ContentFile, type ContentNode, hashOf } from "./content_tree.ts";
import type { Ledger, Standing } from "./ledger.ts";
import { type Policy, rulesFor } from "./policy.ts";

/** A file that differs between the base and now. */
export interface FilePair {
  before: ContentFile | undefined;
  after: ContentFile | undefined;
}

export interface BlockChange {
  change: "added" | "changed" | "removed";
  /** For a removal, the file as it was. */
  file: ContentFile;
  block: ContentNode;
  /** For a removal, a name of its own: approving a text is not approving its loss. */
  fingerprint: string;
  /** What a changed block was. */
  previous?: { file: ContentFile; block: ContentNode };
  /** For a removal, what is left of the file. */
  remainder?: ContentFile;
}

const CHECK_LENGTH = 8;

function withCheck(name: string): string {
  return name + hashOf("removal-check", name).slice(0, CHECK_LENGTH);
}

/** A removal's fingerprint checks itself, so that it can be approved without naming the base that it is against. */
export function isRemovalFingerprint(text: string): boolean {
  return text.length === 64 && withCheck(text.slice(0, -CHECK_LENGTH)) === text;
}

/**
 * The blocks that are new, changed or gone. A block that only moved, even to another file, is none of those, unless
 * other rules of the policy govern it there.
 */
export function findChanges(pairs: readonly FilePair[], policy: Policy): BlockChange[] {
  const pathOf = ({ before, after }: FilePair): string => (after ?? before)!.path;
  const zones = groupBy(
    pairs,
    (pair) => rulesFor(policy, pathOf(pair)).map((rule) => policy.rules.indexOf(rule)).join(),
  );
  return [...zones.values()].flatMap(changesAmong).sort((a, b) => compareText(a.file.path, b.file.path));
}

function changesAmong(pairs: readonly FilePair[]): BlockChange[] {
  const deleted = groupBy(pairs.filter(({ after }) => after === undefined), ({ before }) => before?.root.hash);
  const renamed = new Set(pairs.flatMap((pair) => {
    const origin = pair.before === undefined ? deleted.get(pair.after?.root.hash)?.pop() : undefined;
    return origin === undefined ? [] : [pair, origin];
  }));
  const files = pairs.filter((pair) => !renamed.has(pair)).map((pair) => ({
    ...pair,
    ...withoutShared(pair.before?.blocks ?? [], pair.after?.blocks ?? []),
  }));
  // Matching by fingerprint lets prose move between files, and never a key, which is bound to its path.
  const { gone, come } = withoutShared(files.flatMap(({ gone }) => [...gone]), files.flatMap(({ come }) => [...come]));
  // A file that was renamed and edited has lost none of the keys that turn up in a new file.
  const carried = new Set(
    files.flatMap(({ before, come }) => before === undefined ? Array.from(come, ({ hash }) => hash) : []),
  );
  return files.flatMap(({ before, after }): BlockChange[] => {
    const replaced = before && after
      ? pairUp(before.blocks, after.blocks, gone, come)
      : new Map<ContentNode, ContentNode>();
    const superseded = new Set(replaced.values());
    return [
      ...(after?.blocks ?? []).filter((block) => come.has(block)).map((block): BlockChange => {
        const old = replaced.get(block);
        return {
          change: old ? "changed" : "added",
          file: after!,
          block,
          fingerprint: block.fingerprint,
          previous: old && { file: before!, block: old },
        };
      }),
      ...(before?.blocks ?? []).filter((block) =>
        gone.has(block) && !superseded.has(block) &&
        !(after === undefined && block.kind === "key" && carried.has(block.hash))
      )
        .map((block): BlockChange => {
          const fingerprint = withCheck(hashOf("removal", boundTo(before!.path, block.hash)).slice(0, -CHECK_LENGTH));
          return { change: "removed", file: before!, block, fingerprint, remainder: after };
        }),
    ];
  });
}

function withoutShared(
  before: readonly ContentNode[],
  after: readonly ContentNode[],
): Record<"gone" | "come", Set<ContentNode>> {
  const waiting = groupBy(before.toReversed(), ({ fingerprint }) => fingerprint);
  const come = new Set(after.filter(({ fingerprint }) => waiting.get(fingerprint)?.pop() === undefined));
  return { gone: new Set([...waiting.values()].flat()), come };
}

/** A key takes the place of the key of its name, and any other new block that of a lost one between the same neighbours. */
function pairUp(
  before: ContentNode[],
  after: ContentNode[],
  gone: Set<ContentNode>,
  come: Set<ContentNode>,
): Map<ContentNode, ContentNode> {
  const nameOf = ({ kind, label, fingerprint }: ContentNode): string => kind === "key" ? `key ${label}` : fingerprint;
  const sources = alignItems(before.map(nameOf), after.map(nameOf));
  return new Map(after.flatMap((block, index) => {
    const old = before[sources[index]?.index ?? -1];
    const isSameKey = old !== undefined &&
      (old.kind === "key" || block.kind === "key" ? nameOf(old) === nameOf(block) : true);
    return isSameKey && come.has(block) && gone.has(old) ? [[block, old] as const] : [];
  }));
}

/** Approving a file as it now is approves what was taken out of it. */
export function judgeChange({ change, file, block, fingerprint, remainder }: BlockChange, ledger: Ledger): Standing {
  if (change !== "removed") return ledger.judgeBlock(file, block);
  const whole = remainder === undefined ? [] : [boundTo(remainder.path, remainder.root.hash)];
  return ledger.judgeNamed([fingerprint, ...whole], file.path);
}
