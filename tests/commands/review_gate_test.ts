// With --base, every file that git says changed is covered.
import { deepEqual, equal, match } from "node:assert/strict";
import { IS_WINDOWS, withTree } from "../cli.ts";
import { commitAll, LEDGER, POLICY, review } from "./reviewing.ts";

const BASE = {
  ".github/workflows/ci.yml": "run: a\n",
  ".gitignore": "built/\n",
  ".stemignore": "old/\n",
  "built/a.css": "a {}\n",
  "old/a.md": "Old.\n",
  "logo.png": new Uint8Array([137, 0, 1]),
  "run.cmd": "echo a\n",
  "a.md": "# Do\n\nThis.\n\n# Never\n\nThat.\n",
};

const onBranch = (files, test) =>
  withTree({ ...BASE, ...files }, async (tree) => {
    await tree.git(["init", "-q"]);
    await tree.git(["add", "-f", "built"]);
    await review(tree, ["approve", "."]);
    await commitAll(tree);
    await tree.git(["checkout", "-qb", "change"]);
    await test(tree);
  });

const check = async (tree) => (await tree.darn(["review", "check", "--base", "main", "-o", "json"])).json;
const open = async (tree) => (await check(tree)).blocks.map(({ path, change, kind }) => `${path} ${change} ${kind}`);

async function changeAll(tree) {
  tree.write({
    ".darn/baseline.json": "{}\n",
    ".github/workflows/ci.yml": "run: b\n",
    ".nojekyll": "",
    "built/a.css": "b {}\n",
    "logo.png": new Uint8Array([137, 0, 2]),
    "old/a.md": "New.\n",
  });
  Deno.chmodSync(tree.path("run.cmd"), 0o755);
  Deno.symlinkSync("nowhere", tree.path("link"));
  await commitAll(tree);
}

const WAYS = {
  "its folder, with --base": () => [".", "--base", "main"],
  "each file's name": (blocks) => blocks.map(({ path }) => path),
  "each whole fingerprint": (blocks) => blocks.map(({ fingerprint }) => fingerprint),
  "each short fingerprint, with --base": (blocks) => [
    ...blocks.map(({ fingerprint }) => fingerprint.slice(0, 12)),
    "--base=main",
  ],
};

for (const [way, argumentsFor] of Object.entries(WAYS)) {
  Deno.test(
    `what a walk passes over is open, and is approved by ${way}`,
    { ignore: IS_WINDOWS },
    () =>
      onBranch({}, async (tree) => {
        await changeAll(tree);
        deepEqual(await open(tree), [
          ".darn/baseline.json added block",
          ".github/workflows/ci.yml changed block",
          ".nojekyll added empty",
          "built/a.css changed block",
          "link added link",
          "logo.png changed binary",
          "old/a.md changed paragraph",
          "run.cmd changed mode",
        ]);
        await review(tree, ["approve", ...argumentsFor((await check(tree)).blocks)]);
        await commitAll(tree);
        equal((await check(tree)).passed, true);
      }),
  );
}

Deno.test("the mode that git records counts where the disk has none", () =>
  onBranch({}, async (tree) => {
    await tree.git(["config", "core.fileMode", "false"]);
    await tree.git(["update-index", "--chmod=+x", "run.cmd"]);
    deepEqual(await open(tree), ["run.cmd changed mode"]);
    await review(tree, ["approve", "run.cmd"]);
    deepEqual(await open(tree), []);
  }));

Deno.test("deleting what a walk passes over is open, and a tool's untracked folder is no change", () =>
  onBranch({}, async (tree) => {
    await tree.git(["rm", "-q", "logo.png", ".github/workflows/ci.yml"]);
    tree.write({ "node_modules/a/index.md": "Theirs.\n" });
    deepEqual(await open(tree), [".github/workflows/ci.yml removed block", "logo.png removed binary"]);
  }));

Deno.test("a changed policy is shown and needs approval, as other attributes than darn's own do", () =>
  onBranch({ [POLICY]: "version: 1\nmoves: review\n" }, async (tree) => {
    tree.write({
      [POLICY]: "version: 1\n",
      ".darn/.gitattributes": "reviews.jsonl merge=union -diff\n",
      "a.md": "# Do\n\nThat.\n\n# Never\n\nThis.\n",
    });
    const { blocks, warnings } = await check(tree);
    match(warnings[0].message, /^The policy has changed/);
    deepEqual(await open(tree), [
      ".darn/.gitattributes changed block",
      `${POLICY} changed block`,
      "a.md moved paragraph",
      "a.md moved paragraph",
    ]);
    await review(tree, ["approve", ...blocks.map(({ fingerprint }) => fingerprint.slice(0, 12))]);
    deepEqual(await open(tree), []);
  }));

Deno.test("a change does not get rid of a rejection by deleting its line", () =>
  onBranch({}, async (tree) => {
    const approvals = tree.read(LEDGER);
    await review(tree, ["reject", "a.md:3"]);
    await commitAll(tree);
    await tree.git(["branch", "-f", "main"]);
    tree.write({ [LEDGER]: approvals, "b.md": "This.\n" });
    deepEqual((await check(tree)).blocks.map(({ path, status }) => `${path} ${status}`), ["b.md rejected"]);
  }));

Deno.test("a submodule's commit is approved by its name, in the outer ledger", () =>
  onBranch({}, async (tree) => {
    const inner = (...args) => tree.git(["-C", "theme", ...args]);
    tree.write({ "theme/a.md": "Theirs.\n" });
    for (const args of [["init", "-q"], ["add", "-A"], ["commit", "-qm", "One"]]) await inner(...args);
    await commitAll(tree);
    await review(tree, ["approve", "theme", "--base", "main"]);
    deepEqual([await open(tree), tree.exists("theme/.darn")], [[], false]);
    await inner("commit", "-qm", "Two", "--allow-empty");
    await commitAll(tree);
    deepEqual(await open(tree), ["theme added submodule"]);
  }));

Deno.test("rejecting a move leaves its text approved where it was", () =>
  onBranch({ [POLICY]: "version: 1\nmoves: review\n" }, async (tree) => {
    tree.write({ "a.md": "# Do\n\nThis.\n\nThat.\n\n# Never\n" });
    await review(tree, ["reject", (await check(tree)).blocks[0].fingerprint, "--base", "main"]);
    deepEqual((await check(tree)).blocks.map(({ change, status }) => `${change} ${status}`), ["moved rejected"]);
    tree.write({ "a.md": BASE["a.md"] });
    await review(tree, ["check"]);
  }));

Deno.test("approving with --base goes by the policy of the base, which the branch may lack", () =>
  onBranch({}, async (tree) => {
    await tree.git(["checkout", "-q", "main"]);
    tree.write({ [POLICY]: "version: 1\nmoves: review\n" });
    await commitAll(tree);
    await tree.git(["checkout", "-q", "change"]);
    tree.write({ "a.md": "# Do\n\nThat.\n\n# Never\n\nThis.\n" });
    equal((await open(tree)).length, 2);
    await review(tree, ["approve", "a.md:3", "a.md:7", "--base", "main"]);
    deepEqual(await open(tree), []);
  }));
