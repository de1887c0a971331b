import { deepEqual, equal, match } from "node:assert/strict";
import { findingsOf, page, stem, withTree } from "../cli.ts";

const FILES = {
  ".stem": stem("schema: {status: {type: enum, values: [doing, done]}}\nderive: {big: points > 2}"),
  "a.md": page("status: doing\npoints: 3"),
  "b.md": page("status: Done\npoints: 1"),
  "c.md": page("status: Doing\npoints: 5"),
  "d.md": "Text\n",
};

Deno.test("validate checks the files for which every --where holds", () =>
  withTree(FILES, async (tree) => {
    const { json } = await tree.darn(["validate", "--where", "big", "--where", 'path != "a.md"', "-o", "json"]);
    deepEqual(findingsOf(json), { "c.md": ["enum 2:9"] });
  }));

Deno.test("edits and fix change only the files that match", () =>
  withTree(FILES, async (tree) => {
    equal((await tree.darn(["set", ".", "status=done", "--where", 'status == "doing"'])).code, 0);
    equal((await tree.darn(["fix", "--where", "points == 1"])).code, 0);
    deepEqual(tree.snapshot(), {
      ...FILES,
      "a.md": page("status: done\npoints: 3"),
      "b.md": page("status: done\npoints: 1"),
    });
  }));

Deno.test("a file that --where cannot judge is reported and left alone", () => {
  const files = { ".stem": FILES[".stem"], "e.md": page("status: Done\npoints: many"), "f.md": page("by: @me") };
  return withTree(files, async (tree) => {
    for (const command of [["validate"], ["fix"], ["set", ".", "x=1"]]) {
      const { code, stdout, stderr } = await tree.darn([...command, "--where", "points > 2"]);
      equal(code, 1, command[0]);
      match(stdout + stderr, /cannot compare a string with a number/);
      match(stdout + stderr, /f\.md/);
    }
    deepEqual(tree.snapshot(), files);
  });
});

Deno.test("an expression that cannot be read is wrong usage", () =>
  withTree(FILES, async (tree) => {
    const { code, stderr } = await tree.darn(["set", ".", "x=1", "--where", 'status = "doing"']);
    equal(code, 2);
    match(stderr, /to compare, write ==/);
    deepEqual(tree.snapshot(), FILES);
  }));
