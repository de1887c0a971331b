import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { hasKeys, IS_WINDOWS, page, stem, withTree } from "../cli.ts";

const HOOK = ".git/hooks/pre-commit";
const FOREIGN = "#!/bin/sh\necho mine\n";
const BAD = page("other: 1");
const FILES = { "docs/.stem": stem("schema:\n  title: {type: string, required: true}"), "docs/a.md": page("title: A") };

const withRepository = (work) =>
  withTree(FILES, async (tree) => {
    await tree.git(["init", "-q"]);
    await work(tree);
  });

Deno.test("the hook stops a bad commit, from a subfolder and in a linked work tree too", () =>
  withRepository(async (tree) => {
    hasKeys(await tree.darn(["hooks", "install"]), { code: 0, stdout: `Installed ${HOOK}\n` });
    await tree.git(["add", "."]);
    await tree.git(["commit", "-m", "First"]);
    await tree.git(["worktree", "add", "../linked"]);
    tree.write({ "docs/a.md": BAD, "../linked/docs/a.md": BAD });
    const finding = /: docs\/a\.md:1:1: error\[required\]/;
    await rejects(tree.git(["commit", "-am", "Bad"], { cwd: "docs" }), finding);
    await rejects(tree.git(["--literal-pathspecs", "commit", "-m", "Bad", "a.md"], { cwd: "docs" }), finding);
    await rejects(tree.git(["commit", "-am", "Bad"], { cwd: "../linked/docs" }), finding);
    equal((await tree.darn(["hooks", "status"], { cwd: "../linked" })).stdout, "installed\n");
  }));

Deno.test("hooks follow core.hooksPath, and make its folder", () =>
  withRepository(async (tree) => {
    await tree.git(["config", "core.hooksPath", "tools/hooks"]);
    equal((await tree.darn(["hooks", "install", "--dry-run"])).stdout, "Would install tools/hooks/pre-commit\n");
    deepEqual(tree.snapshot(), FILES);
    equal((await tree.darn(["hooks", "install"], { cwd: "docs" })).code, 0);
    hasKeys((await tree.darn(["hooks", "status", "-o", "json"])).json, { installed: true, foreign: false });
    equal((await tree.darn(["hooks", "uninstall"])).stdout, "Removed tools/hooks/pre-commit\n");
    deepEqual(tree.snapshot(), FILES);
  }));

Deno.test("a core.hooksPath that is no folder is refused, in a dry run too", () =>
  withRepository(async (tree) => {
    await tree.git(["config", "core.hooksPath", "docs/a.md"]);
    const { code, stderr } = await tree.darn(["hooks", "install", "--dry-run"]);
    equal(code, 1);
    match(stderr, /docs\/a\.md is not a folder.*\n.*core\.hooksPath/);
  }));

Deno.test("a foreign hook is replaced only with --force, and no copy is overwritten", () =>
  withRepository(async (tree) => {
    tree.write({ [HOOK]: FOREIGN, [`${HOOK}.before-darn`]: "older" });
    for (const command of ["install", "uninstall"]) equal((await tree.darn(["hooks", command])).code, 1);
    equal(tree.read(HOOK), FOREIGN);
    equal((await tree.darn(["hooks", "install", "--force"])).code, 0);
    deepEqual([tree.read(`${HOOK}.before-darn`), tree.read(`${HOOK}.before-darn.2`)], ["older", FOREIGN]);
  }));

Deno.test("an edit within a line of darn's hook is not lost", () =>
  withRepository(async (tree) => {
    await tree.darn(["hooks", "install"]);
    const edited = tree.read(HOOK).replaceAll("--staged", "--staged --strict");
    tree.write({ [HOOK]: edited });
    equal((await tree.darn(["hooks", "uninstall"])).code, 1);
    equal((await tree.darn(["hooks", "install"])).code, 0);
    equal(tree.read(`${HOOK}.before-darn`), edited);
  }));

Deno.test("a hook from a darn in another place counts as unedited", () =>
  withRepository(async (tree) => {
    await tree.darn(["hooks", "install"]);
    tree.write({ [HOOK]: tree.read(HOOK).replace(/^exec .*/m, "exec '/opt/it'\\''s/darn' validate --staged") });
    equal((await tree.darn(["hooks", "uninstall"])).stdout, `Removed ${HOOK}\n`);
  }));

Deno.test(
  "status says when git would ignore the hook, and install mends it",
  { ignore: IS_WINDOWS },
  () =>
    withRepository(async (tree) => {
      await tree.darn(["hooks", "install"]);
      Deno.chmodSync(tree.path(HOOK), 0o644);
      match((await tree.darn(["hooks", "status"])).stderr, /is not executable, so git ignores it/);
      await tree.darn(["hooks", "install"]);
      hasKeys(await tree.darn(["hooks", "status"]), { stdout: "installed\n", stderr: "" });
    }),
);

Deno.test(
  "a hook that is a link is left alone, even with --force",
  { ignore: IS_WINDOWS },
  () =>
    withRepository(async (tree) => {
      tree.write({ ".git/hooks/mine": FOREIGN });
      Deno.symlinkSync("mine", tree.path(HOOK));
      equal((await tree.darn(["hooks", "install", "--force"])).code, 1);
      deepEqual([Deno.readLinkSync(tree.path(HOOK)), tree.read(HOOK)], ["mine", FOREIGN]);
    }),
);
