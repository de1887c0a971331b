import { deepEqual, equal, match } from "node:assert/strict";
import { hasKeys, IS_WINDOWS, page, stem, withProcesses, withTree } from "../cli.ts";

const FIELDS = "schema:\n  id: {type: sequence, prefix: T, digits: 3}\n  title: {type: string, required: true}";

Deno.test("new writes only a file that passes, and undo removes it", () =>
  withTree({ ".stem": stem(FIELDS) }, async (tree) => {
    const before = tree.snapshot();
    const [refused, diff] = await Promise.all(
      [["a/b.md"], ["a/b.md", "title=B", "--diff"]].map((args) => tree.darn(["new", ...args])),
    );
    hasKeys(refused, { code: 1, stdout: "" });
    match(refused.stderr, /^ {2}help: darn new a\/b\.md title=TEXT$/m);
    match(diff.stdout, /^--- \/dev\/null\n\+\+\+ b\/a\/b\.md$/m);
    equal(tree.exists("a"), false);
    hasKeys(await tree.darn(["new", "a/b.md", "title=B"]), {
      code: 0,
      stdout: "Created a/b.md\n  id: T001 (the next of its sequence)\n",
    });
    deepEqual(tree.snapshot(), { ...before, "a/b.md": page("id: T001\ntitle: B", "") });
    equal((await tree.darn(["undo"])).code, 0);
    deepEqual([tree.snapshot(), tree.exists("a")], [before, false]);
  }));

Deno.test("undo of new keeps a folder that was there, that holds something else, or that the user stands in", () =>
  withTree({ ".stem": stem() }, async (tree) => {
    Deno.mkdirSync(tree.path("old"));
    for (const top of ["old", "used", "here"]) await tree.darn(["new", `${top}/a/b/c.md`]);
    Deno.writeTextFileSync(tree.path("used/photo.png"), "");
    for (const cwd of ["here", ".", "."]) equal((await tree.darn(["undo"], { cwd })).code, 0);
    for (const top of ["old", "used", "here"]) deepEqual([tree.exists(top), tree.exists(`${top}/a`)], [true, false]);
  }));

Deno.test("runs at once get different ids, from whichever folder, and one name goes to one of them", () =>
  withProcesses({ ".stem": `version: 2\n${FIELDS}\n`, "t/T001.md": "" }, async (tree) => {
    const run = (path, cwd) => tree.darn(["new", path, "title=A"], { cwd });
    const runs = await Promise.all([
      ...["a", "b"].flatMap((name) => [run(`t/{id}-${name}.md`), run(`{id}-${name}.md`, "t")]),
      run("t/same.md"),
      run("same.md", "t"),
    ]);
    deepEqual(runs.map(({ code }) => code).sort(), [0, 0, 0, 0, 0, 1]);
    const ids = Object.values(tree.snapshot()).flatMap((text) => /^id: (.*)/m.exec(text)?.[1] ?? []);
    deepEqual(ids.sort(), ["T002", "T003", "T004", "T005", "T006"]);
  }));

Deno.test(
  { name: "new writes through no link that dangles or leaves the root", ignore: IS_WINDOWS },
  () =>
    withTree({ ".stem": stem() }, async (tree) => {
      Deno.symlinkSync("gone.md", tree.path("a.md"));
      Deno.symlinkSync(tree.outside, tree.path("out"));
      const runs = await Promise.all(["a.md", "out/a.md"].map((path) => tree.darn(["new", path, "-o", "json"])));
      for (const { code, json } of runs) deepEqual([code, json.code], [1, "invalid_path"]);
      deepEqual([tree.exists("gone.md"), tree.exists("out/a.md")], [false, false]);
    }),
);
