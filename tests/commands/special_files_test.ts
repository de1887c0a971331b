import { equal, match, ok } from "node:assert/strict";
import { IS_WINDOWS, page, stem, withProcesses, withTree } from "../cli.ts";
import { capped } from "./capped.ts";

const COMMANDS = [["validate"], ["fix"], ["set", ".", "n=2"], ["review", "scan"]];
const makePipe = (path) => ok(new Deno.Command("mkfifo", { args: [path] }).outputSync().success);

Deno.test(
  "loops of links, and a named pipe, stop nothing",
  { ignore: IS_WINDOWS },
  () =>
    withTree({ ".stem": stem(), "sub/a.md": page("n: 1", "[[x]] [[one]]\n") }, async (tree) => {
      for (const [link, target] of [["one.md", "two.md"], ["two.md", "one.md"], ["sub/up", ".."]]) {
        Deno.symlinkSync(target, tree.path(link));
      }
      makePipe(tree.path("x.md"));
      for (const args of COMMANDS) ok((await capped(tree, args)).code <= 1, args.join(" "));
      match(tree.read("sub/a.md"), /n: 2/);
      for (const [name, cause] of [["x.md", /not a regular file/], ["one.md", /link|no such/i]]) {
        const { code, stdout, stderr } = await capped(tree, ["validate", name]);
        ok(code > 0);
        match(stdout + stderr, cause);
      }
    }),
);

Deno.test("a named pipe in the place of one of darn's own files is not opened", { ignore: IS_WINDOWS }, async () => {
  for (
    const [name, ...args] of [
      ["sub/.stem", "validate"],
      ["schema.json", "validate"],
      [".darn/baseline.json", "validate"],
      [".darn/reviews.jsonl", "review", "check"],
      [".darn/review-policy.yaml", "review", "check"],
    ]
  ) {
    const rules = stem(name === "schema.json" ? "json_schema: schema.json" : "");
    await withTree({ ".stem": rules, "sub/a.md": "[[gone]]\n", ".darn/.keep": "" }, async (tree) => {
      makePipe(tree.path(name));
      const { code, stdout, stderr } = await capped(tree, args);
      ok(code > 0);
      match(stdout + stderr, /not a regular file/);
    });
  }
});

// The binary may be built on an older Deno.
const IS_KEPT_OUT = Deno.build.os === "linux" && !Deno.env.has("DARN_BIN");

Deno.test(
  "a tree that the runtime may not open is not called missing",
  { ignore: !IS_KEPT_OUT },
  () =>
    withProcesses({}, async (tree) => {
      const { code, stderr } = await tree.darn(["validate", "/dev/shm/notes"]);
      equal(code, 2);
      match(stderr, /Cannot open \/dev\/shm\/notes: the runtime keeps darn out of \/dev/);
    }),
);
