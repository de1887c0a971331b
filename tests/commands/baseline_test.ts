import { deepEqual, equal, match } from "node:assert/strict";
import { findingsOf, page, REPOSITORY, stem, withTree } from "../cli.ts";

const FILES = {
  ".stem": stem("schema: {status: {type: enum, values: [todo], required: true}}"),
  "a.md": page("status: odd", "[[gone]]\n"),
  "sub/b.md": "Text\n",
};
const recorded = (tree) =>
  JSON.parse(tree.read(".darn/baseline.json")).findings.map(({ path, rule }) => `${path} ${rule}`);

Deno.test("only new findings fail, wherever the old ones move", () =>
  withTree(FILES, async (tree) => {
    equal((await tree.darn(["baseline"])).code, 0);
    tree.write({ "a.md": page("title: A\nstatus: odd", "\n[[gone]]\n") });
    const quiet = await tree.darn(["validate"]);
    equal(quiet.code, 0);
    match(quiet.stdout, /3 known findings/);
    equal((await tree.darn(["validate", "b.md"], { cwd: "sub" })).code, 0);
    equal((await tree.darn(["validate", "--no-baseline"])).code, 1);
    tree.write({ "a.md": page("status: other", "[[gone]] [[gone]]\n") });
    const { json } = await tree.darn(["validate", "-o", "json"]);
    deepEqual(findingsOf(json), { "a.md": ["enum 2:9", "link_resolve 4:10"], "sub/b.md": [] });
    equal(json.summary.baselined_count, 2);
  }));

Deno.test("--prune drops the mended, adds nothing, and keeps to its paths", () =>
  withTree(FILES, async (tree) => {
    await tree.darn(["baseline", "--dry-run"]);
    equal(tree.exists(".darn"), false);
    await tree.darn(["baseline"]);
    tree.write({ "a.md": page("status: todo", "[[gone]]\n"), "new.md": "" });
    Deno.removeSync(tree.path("sub/b.md"));
    await tree.darn(["baseline", "--prune", "a.md"]);
    deepEqual(recorded(tree), ["a.md link_resolve", "sub/b.md required"]);
    await tree.darn(["baseline", "--prune"]);
    deepEqual(recorded(tree), ["a.md link_resolve"]);
  }));

Deno.test("a damaged or newer baseline exits 2", () =>
  withTree(FILES, async (tree) => {
    for (const text of ["<<<<<<<", '{"version": 2, "kind": "darn/baseline", "findings": []}']) {
      tree.write({ ".darn/baseline.json": text });
      const { code, stderr } = await tree.darn(["validate"]);
      equal(code, 2);
      match(stderr, /Cannot read the baseline/);
    }
  }));

// Never regenerate this fixture: users have committed such files.
Deno.test("a stored version 1 baseline covers the same findings", () =>
  withTree({}, async (tree) => {
    tree.copy(`${REPOSITORY}fixtures/formats/baseline_v1`);
    const { code, json } = await tree.darn(["validate", "-o", "json"]);
    deepEqual([code, json.summary.baselined_count], [0, 5]);
  }));
