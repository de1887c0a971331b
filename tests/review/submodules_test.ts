import { deepEqual, equal } from "node:assert/strict";
import { withTree } from "../cli.ts";

const gitlink = (digit, path) => ["update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},${path}`];

Deno.test("a submodule that changed since the base needs approval, and a warning says that its files are not compared", () =>
  withTree({ "docs/a.md": "Text\n", "was_file": "", "was_folder/empty": "" }, async (tree) => {
    await tree.git(["init", "-q"]);
    await tree.git(["add", "-A"]);
    for (const path of ["moved", "removed", "same"]) {
      Deno.mkdirSync(tree.path(path));
      await tree.git(gitlink("1", path));
    }
    await tree.git(["commit", "-qm", "Base"]);
    await tree.git(["rm", "-qr", "--cached", "removed", "was_file", "was_folder"]);
    for (const path of ["removed", "was_file", "was_folder"]) Deno.removeSync(tree.path(path), { recursive: true });
    tree.write({ "was_file/empty": "", "was_folder": "" });
    Deno.mkdirSync(tree.path("added"));
    for (const path of ["added", "moved"]) await tree.git(gitlink("2", path));
    await tree.git(["init", "-q", "nested"]);

    const names = ["added", "moved", "nested", "removed"];
    const { json: { blocks } } = await tree.darn(["review", "diff", "-o", "json"]);
    deepEqual(blocks.map(({ path, change, kind }) => `${path} ${change} ${kind}`), [
      "added added submodule",
      "moved changed submodule",
      "removed removed submodule",
      "was_file removed empty",
      "was_file/empty added empty",
      "was_folder added empty",
      "was_folder/empty removed empty",
    ]);
    for (
      const [status, ...args] of [[1, "check"], [0, "diff"], [0, "approve", ".", "--as", "ana@example.org"], [
        0,
        "check",
      ]]
    ) {
      const { code, json, stderr } = await tree.darn(["review", ...args, "--base", "HEAD", "-o", "json"]);
      equal(code, status, stderr);
      deepEqual(json.warnings.map(({ path }) => path.split("/").at(-1)), names);
      deepEqual(stderr.match(/(?<=^warning: )\w+(?=:1: This submodule)/gm), names);
    }
    for (const args of [["check", "docs"], ["approve", "docs", "--as", "ana@example.org"]]) {
      deepEqual((await tree.darn(["review", ...args, "--base", "HEAD", "-o", "json"])).json.warnings, []);
    }
  }));
