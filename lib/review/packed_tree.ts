// A file's tree as text, in which one thread hands it to another.
import { buildContentTree } from "./build_tree.ts";
import { type ContentFile, type ContentNode, fileOf } from "./content_tree.ts";

type Packed = [
  kind: string,
  label: string,
  start: number,
  end: number,
  line: number,
  endLine: number,
  hash: string,
  boundFingerprint: string,
  level: number,
  isNamed: boolean,
  children: Packed[],
  tail: ContentNode["tail"] | 0,
];

export function packTree({ root, differsFromFirst, grammar, isCutBySyntax }: ContentFile): string {
  return JSON.stringify([pack(root), differsFromFirst, { grammar, isCutBySyntax }]);
}

function pack(node: ContentNode): Packed {
  const { kind, label, start, end, line, endLine, hash, fingerprint, level = 0, isNamed = false, children } = node;
  return [
    kind,
    label,
    start,
    end,
    line,
    endLine,
    hash,
    fingerprint === hash ? "" : fingerprint,
    level,
    isNamed,
    children.map(pack),
    node.tail ?? 0,
  ];
}

export function unpackTree(path: string, text: string, packed: string): ContentFile {
  const [tree, differsFromFirst, ofSource]: [Packed, boolean, Partial<ContentFile>] = JSON.parse(packed);
  const file = fileOf({ path, text, root: unpack(tree), differsFromFirst }, () => buildContentTree(path, text, 1));
  return Object.assign(file, ofSource);
}

function unpack(packed: Packed): ContentNode {
  const { 0: kind, 1: label, 2: start, 3: end, 4: line, 5: endLine, 6: hash, 7: bound, 8: level, 9: isNamed } = packed;
  const children = packed[10].map(unpack);
  const node: ContentNode = { kind, label, start, end, line, endLine, hash, fingerprint: bound || hash, children };
  if (level > 0) node.level = level;
  if (isNamed) node.isNamed = true;
  if (packed[11]) node.tail = packed[11];
  return node;
}
