import { isWithin, join, relative } from "../../base/paths.ts";
import { ReviewFiles } from "../../ledger/files.ts";
import { Git, SUBMODULE_MODE } from "../../project/git.ts";
import { isLedgerFile } from "../../ledger/store.ts";
import {
  boundTo,
  type ContentFile,
  type ContentNode,
  isBlock,
  linesOf,
  namesOfWhole,
} from "../../review/content_tree.ts";
import type { BlockChange } from "../../review/delta.ts";
import { placeNamesOf } from "../../review/places.ts";
import { prefixIndex, startsWithAny } from "../../review/prefix_index.ts";
import type { Chosen } from "../../review/verdict.ts";

/** A node, with the name that it was found by: its fingerprint, that of its place, or one that a record has for it. */
export type Named = Chosen & { name: string; isPlace?: boolean; isPinned?: boolean };

type Namer = (file: ContentFile) => Named[];

const flatten = (node: ContentNode): ContentNode[] => [node, ...isBlock(node) ? [] : node.children.flatMap(flatten)];
const nodesOf: Namer = (file) => flatten(file.root).map((node) => ({ file, node, name: node.fingerprint }));
const placesOf: Namer = (file) =>
  file.blocks.flatMap((node) => placeNamesOf(file, node).map((name) => ({ file, node, name, isPlace: true })));
const linesIn: Namer = (file) =>
  file.blocks.flatMap((block) => linesOf(file, block).map((node) => ({ file, node, block, name: node.fingerprint })));
const boundIn: Namer = (file) =>
  flatten(file.root).flatMap((node) =>
    (node.kind === "file" ? namesOfWhole(file) : [boundTo(file.path, node.hash)])
      .filter((name) => name !== node.fingerprint)
      .map((name) => ({ file, node, name, isPinned: node.kind !== "file" }))
  );
const rarerIn: Namer = (file) => [...placesOf(file), ...linesIn(file), ...boundIn(file)];

/** What the prefixes may name. The rarer kinds of name are worked out only for a prefix that nothing else has. */
export function findByPrefix(
  files: ReviewFiles,
  scope: string,
  prefixes: readonly string[],
  changes: readonly BlockChange[],
): Named[] {
  const walked = (): Iterable<ContentFile> => files.in(scope);
  const searches: [() => Iterable<ContentFile>, Namer][] = [
    [walked, nodesOf],
    [() => passedOver(files, scope, changes), (file) => [...nodesOf(file), ...rarerIn(file)]],
    [walked, rarerIn],
  ];
  const found: Named[] = [];
  const changesAt = prefixIndex(changes.filter(({ isPlaced }) => !isPlaced), ({ fingerprint }) => fingerprint);
  let open = prefixes;
  for (const [filesOf, namesIn] of searches) {
    if (open.length === 0) break;
    const isWanted = startsWithAny(open);
    for (const file of filesOf()) for (const named of namesIn(file)) if (isWanted(named.name)) found.push(named);
    const foundAt = prefixIndex(found, ({ name }) => name);
    open = open.filter((prefix) =>
      foundAt(prefix).length === 0 && !changesAt(prefix).some(({ change }) => change === "removed")
    );
  }
  return found;
}

/** The files that only a comparison with a base shows: binary or hidden ones, which git tracks or calls changed. */
function* passedOver(files: ReviewFiles, scope: string, changes: readonly BlockChange[]): Generator<ContentFile> {
  const { tree, root } = files;
  if (tree.folders.at(root).gitTop === undefined) return;
  const git = Git.at(root, "Finding a fingerprint");
  const tracked = git.workEntries().filter(({ mode }) => mode !== SUBMODULE_MODE).map(({ path }) =>
    relative(git.top, path)
  );
  const seen = new Set(files.pathsIn(scope).filter((path) => !files.binaries.has(path)));
  // A file that cannot be read is no fault here, where nobody has named it.
  const others = new ReviewFiles(tree, root);
  for (const local of new Set([...tracked, ...changes.map(({ file }) => file.path)])) {
    const path = join(root, local);
    const file = seen.has(path) || !isWithin(scope, path) || isLedgerFile(root, path) ? undefined : others.read(path);
    if (file !== undefined) yield file;
  }
}
