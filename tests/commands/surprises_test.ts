import { deepEqual, equal, match } from "node:assert/strict";
import { findingsOf, page, stem, withTree } from "../cli.ts";

Deno.test("the items of a list default or argument keep their spelling and type", () =>
  withTree({
    ".stem": stem("schema:\n  v: {type: list, required: true, default: [1.10, 007, 2024-01-01, '3', 4]}"),
    "a.md": page("title: A"),
  }, async (tree) => {
    await tree.darn(["fix"]);
    equal(tree.read("a.md"), page('title: A\nv:\n  - "1.10"\n  - "007"\n  - 2024-01-01\n  - "3"\n  - 4'));
    equal((await tree.darn(["set", "a.md", "v=[a] #b"])).code, 1);
  }));

Deno.test("undo on a folder takes back the last run that changed something in it", () =>
  withTree({ ".stem": stem(), "x/a.md": page("a: 1"), "y/a.md": page("a: 1") }, async (tree) => {
    for (const args of [["set", "x", "a=2"], ["set", "y", "a=2"], ["undo", "x"]]) await tree.darn(args);
    deepEqual([tree.read("x/a.md"), tree.read("y/a.md")], [page("a: 1"), page("a: 2")]);
  }));

Deno.test("a dotted name finds the flat key that a file has, and += is no key", () =>
  withTree({ "a.md": page("og.title: a\nb: 1") }, async (tree) => {
    await tree.darn(["set", "a.md", "og.title=b"]);
    equal(tree.read("a.md"), page("og.title: b\nb: 1"));
    await tree.darn(["unset", "a.md", "--key", "og.title"]);
    const { code, stderr } = await tree.darn(["set", "a.md", "tags+=x"]);
    deepEqual([code, tree.read("a.md")], [2, page("b: 1")]);
    match(stderr, /darn append/);
  }));

Deno.test("a block hidden by a comment or an invisible character is named, and gets no second block", () => {
  const files = { "a.md": "---\u00a0\ntitle: a\n---\n", "b.md": "<!-- c -->\n---\ntitle: a\n---\n" };
  return withTree(files, async (tree) => {
    deepEqual(findingsOf((await tree.darn(["validate", "-o", "json"])).json), {
      "a.md": ["misplaced_frontmatter 1:1"],
      "b.md": ["misplaced_frontmatter 2:1"],
    });
    equal((await tree.darn(["set", "a.md", "b.md", "title=b"])).code, 1);
    deepEqual(tree.snapshot(), files);
  });
});

Deno.test("fix takes neither a Roman numeral for a typo, nor a number for a comment, nor link for lang", () => {
  const files = {
    ".stem": stem(
      "schema:\n  phase: {type: enum, values: [Phase III]}\n  lang: {type: string, required: true, default: en}",
    ),
    "a.md": page("lang: de\nphase: Phase II"),
    "b.md": page("lang: de\ntitle: Fix: bug # 12 again"),
    "c.md": page("link: x"),
  };
  return withTree(files, async (tree) => {
    await tree.darn(["fix"]);
    deepEqual(tree.snapshot(), { ...files, "c.md": page("link: x\nlang: en") });
  });
});

Deno.test("an ignore file with bare carriage returns still ignores", () =>
  withTree({ ".stemignore": "a.md\rb.md\r", "a.md": page("a: @"), "b.md": page("a: @"), "c.md": "" }, async (tree) => {
    deepEqual(findingsOf((await tree.darn(["validate", "-o", "json"])).json), { "c.md": [] });
  }));
