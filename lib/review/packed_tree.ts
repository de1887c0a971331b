// A file's tree as text, in which one thread hands it to another.
import { buildContentTree } from "./build_tree.ts";
import { type ContentFile, type ContentNode, fileOf, isBlock } from "./content_tree.ts";
import { ParentNode } from "./parent_node.ts";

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
  return JSON.stringify([pack(root, grammar !== undefined), differsFromFirst, { grammar, isCutBySyntax }]);
}

/** The hash of a file or section is left out where it follows from those of its blocks. */
function pack(node: ContentNode, hasOwnHash = isBlock(node)): Packed {
  const { kind, label, start, end, line, endLine, level = 0, isNamed = false, tail = 0 } = node;
  const hash = hasOwnHash ? node.hash : "";
  const bound = hasOwnHash && node.fingerprint !== hash ? node.fingerprint : "";
  return [
    kind,
    label,
    start,
    end,
    line,
    endLine,
    hash,
    bound,
    level,
    isNamed,
    node.children.map((own) => pack(own)),
    tail,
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
  if (!isBlock(node)) return new ParentNode(kind, label, children, hash || undefined);
  if (level > 0) node.level = level;
  if (isNamed) node.isNamed = true;
  if (packed[11]) node.tail = packed[11];
  return node;
}
