import { equal, match, ok } from "node:assert/strict";
import { page, stem, withTree } from "../cli.ts";
import { capped, lines, MIB } from "./capped.ts";

Deno.test("a report and a list of operations have at most 256 MiB", () =>
  withTree({ ".stem": stem(), "a.md": page("n: 1") }, async (tree) => {
    for (
      const [json, ...args] of [
        ['{"version":1,"kind":"rootline/proposals","path":".","proposals":[]}', "repair", "apply", "--report"],
        ['[{"op":"set","path":"n","value":2}]', "patch", "a.md", "--ops"],
      ]
    ) {
      const bytes = new Uint8Array(256 * MIB).fill(0x20);
      new TextEncoder().encodeInto(json, bytes);
      tree.write({ "input.json": bytes });
      equal((await capped(tree, [...args, "input.json"])).code, 0);
      Deno.writeTextFileSync(tree.path("input.json"), " ", { append: true });
      const { code, stderr } = await capped(tree, [...args, "input.json"]);
      equal(code, 2);
      match(stderr, /limit of 256 MiB/);
    }
  }));

Deno.test("20,000 keys are checked, set and fixed", () => {
  const document = (status, last) => page(`status: ${status}\n${lines(20_000, (n) => `key${n}: v`)}\nlast: ${last}`);
  const rules = stem("unknown_fields: warn\nschema: {status: {type: enum, values: [todo]}}");
  return withTree({ ".stem": rules, "a.md": document("Todo", "a") }, async (tree) => {
    equal((await capped(tree, ["validate", "-o", "json"])).json.results[0].warnings.length, 20_001);
    equal((await capped(tree, ["set", "a.md", "last=b"])).code, 0);
    equal((await capped(tree, ["fix"])).code, 0);
    ok(tree.read("a.md") === document("todo", "b"));
  });
});

Deno.test("a mistake after two million items is found", () =>
  withTree({ ".stem": stem(), "a.md": page(`a: [${"x,".repeat(2e6)}x]\nb: c: d`) }, async (tree) => {
    match((await capped(tree, ["validate"])).stdout, /a\.md:3:\d+: error.* Invalid YAML/);
  }));
