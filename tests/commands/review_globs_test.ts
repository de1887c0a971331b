import { deepEqual, equal, match } from "node:assert/strict";
import { withTree } from "../cli.ts";
import { FILES, MEANS } from "../schema/globs.ts";
import { commitAll, openBlocks, POLICY, review } from "./reviewing.ts";

Deno.test("a glob in the policy means the same files as in a .stem", () =>
  withTree(FILES, async (tree) => {
    await review(tree, ["approve", "."]);
    for (const [glob, below] of Object.entries(MEANS)) {
      tree.write({ [POLICY]: `version: 1\nrules:\n  - {path: "${glob}", approvals: 2}\n` });
      deepEqual([...new Set((await openBlocks(tree)).map((block) => block.split(":")[0]))], below, glob);
    }
  }));

Deno.test("a policy path that matches no file in the whole root is warned of, and fails nothing", () =>
  withTree(
    { ...FILES, [POLICY]: "version: 1\nrules:\n  - path: specs-old/\n  - path: [a.md, spces/]\n" },
    async (tree) => {
      await tree.git(["init", "-q"]);
      await review(tree, ["approve", "."]);
      await commitAll(tree);
      for (const args of [["check"], ["check", "docs"], ["check", "--base", "HEAD"], ["scan"], ["stats"], ["diff"]]) {
        const { json, stderr } = await review(tree, [...args, "-o", "json"]);
        deepEqual(json.warnings.map(({ line }) => line), [4]);
        match(stderr, /^warning: .darn\/review-policy.yaml:4: The path "spces\/" matches no file[^\n]*\n$/);
      }
      Deno.removeSync(tree.path("specs-old"), { recursive: true });
      equal((await review(tree, ["diff", "-o", "json"])).json.warnings.length, 1);
    },
  ));

Deno.test("a policy path that matches a tracked file is not idle, though a walk passes the file over", () =>
  withTree({
    ".github/ci.yml": "on: push\n",
    "built/logo.png": "\0",
    ".gitignore": "built/\n",
    [POLICY]: 'version: 1\nrules:\n  - path: [.github/, "*.png", .darn/]\n  - path: .gitlab/\n',
  }, async (tree) => {
    await tree.git(["init", "-q"]);
    await tree.git(["add", "-f", "built"]);
    await commitAll(tree);
    for (const args of [["check", "--base", "HEAD"], ["stats"]]) {
      deepEqual((await review(tree, [...args, "-o", "json"])).json.warnings.map(({ line }) => line), [4]);
    }
  }));
