import { deepEqual } from "node:assert/strict";
import { prepareGrammars } from "../../lib/ledger/grammars.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { linesOf } from "../../lib/review/content_tree.ts";

await prepareGrammars();

const FILES = {
  "a.md": "---\na: [1, '1', {b: 2024-01-02}]\n---\n# A\n\nb  c\n\n- d\n\n> e\n\n```f\ng\n  h\n```\n\n<hr>\n\n***\n",
  "b.md": "---\n[\n---\n",
  "c.py": "a\n  b\n",
  "d.txt": "a\n  b\n",
};

function fingerprints() {
  const flatten = (node) => [node, ...node.children.flatMap(flatten)];
  return Object.entries(FILES).flatMap(([path, text]) => {
    const file = buildContentTree(path, text).inFirstVersion();
    return [...flatten(file.root), linesOf(file, file.blocks[0])[0]]
      .map(({ kind, fingerprint }) => `${path} ${kind} ${fingerprint.slice(0, 16)}`);
  });
}

// Stored ledgers depend on these values: a change to one needs a new hash version.
Deno.test("the fingerprints of hash version 1", () => {
  deepEqual(fingerprints(), [
    "a.md file 9e65213ee8e65d09",
    "a.md key 0ab3c74815779096",
    "a.md section 3148b49de9364d0c",
    "a.md heading 5603552aad092c23",
    "a.md paragraph ccb39758d3699191",
    "a.md list 2631be919798d53e",
    "a.md quote 620af6b337a39fb3",
    "a.md code 6f5a799f2bf6e07c",
    "a.md html ad49dada98338d57",
    "a.md rule c7249f0102c3cc2b",
    "a.md line ecf20402233b6801",
    "b.md file df7a71c7406b2103",
    "b.md frontmatter 5d1ce7b036c8dc67",
    "b.md line ac198ccc75fd7e38",
    "c.py file bbdceedf760c50d7",
    "c.py block cf900504ffc4011d",
    "c.py line b75fbcaab02465dd",
    "d.txt file e52c6e8e9c911523",
    "d.txt prose 54897bf0a2978207",
    "d.txt line 8e14c9d143ac27d2",
  ]);
});
