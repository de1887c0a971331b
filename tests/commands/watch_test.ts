import { deepEqual, equal, ok } from "node:assert/strict";
import { findingsOf, page, stem, withTree } from "../cli.ts";

const STEM = stem("schema:\n  n: {type: integer}");

/** A file appears whole, so that no run sees half of it. */
function put(tree, name, text) {
  Deno.writeTextFileSync(`${tree.outside}/next`, text);
  Deno.renameSync(`${tree.outside}/next`, tree.path(name));
}

Deno.test("--watch follows records and the baseline, and outlives a vanished .stem", () =>
  withTree({ ".stem": STEM, "docs/a.md": page("n: old") }, async (tree) => {
    await tree.darn(["baseline"]);
    const running = tree.spawn(["validate", "docs", "--watch", "-o", "json"]);
    const after = async (change, text = "Watching for changes") => {
      change();
      ok(await running.says(text));
    };
    await after(() => {});
    await after(() => put(tree, "docs/b.md", page("n: new")));
    await after(() => Deno.removeSync(tree.path(".stem")), "warning: .stem vanished");
    await after(() => put(tree, ".stem", STEM));
    await after(() => Deno.removeSync(tree.path(".darn/baseline.json")));
    const { stdout } = await running.kill();
    deepEqual(stdout.trim().split("\n").map((line) => findingsOf(JSON.parse(line))), [
      { "a.md": [] },
      { "a.md": [], "b.md": ["type 2:4"] },
      { "a.md": [], "b.md": ["type 2:4"] },
      { "a.md": ["type 2:4"], "b.md": ["type 2:4"] },
    ]);
  }));

Deno.test("--watch refuses git's views, and a path that is not there", () =>
  withTree({}, async (tree) => {
    for (const other of ["--staged", "nowhere"]) equal((await tree.darn(["validate", "--watch", other])).code, 2);
  }));
