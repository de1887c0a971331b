import assert from "node:assert/strict";
import { YAML } from "../deps.ts";
import { append, page, set, unset } from "./helpers.ts";
import { assertSoundEdit } from "./oracle.ts";

Deno.test("the oracle fails a parse-and-dump round trip, even one that keeps comments", () => {
  for (const rest of ["tags: [a,b]", "n:    1   # wide", "list:\n- x", "a: 1\n\n\nb: 2", "text: >\n  one\n  two"]) {
    const before = page(`title: Old\n${rest}`);
    const document = YAML.parseDocument(`title: Old\n${rest}\n`);
    document.set("title", "New");
    for (const dumped of [String(document), YAML.stringify(document.toJS())]) {
      assert.throws(() => assertSoundEdit(before, set(["title"], "New"), page(dumped.trimEnd())), /Bytes outside/);
    }
    assertSoundEdit(before, set(["title"], "New"), before.replace("Old", "New"));
  }
});

Deno.test("the oracle names each kind of damage", () => {
  const rows = [
    ["a: 1", set(["a"], "2"), "a: 2", /Wrong values/],
    ["a: 1", set(["b"], 2), "b: 2\na: 1", /Wrong key order/],
    ["a: 1.0", set(["a"], 1), "a: 1", /for nothing/],
    ["a: 1 # c", set(["a"], 2), "a: 2", /Lost the comment/],
    ["a: # c\n  - x", set(["a"], 2), "a: 2", /Lost the comment/],
    ["a: 1", set(["a"], 2), "a: 2 # c", /New comments/],
    ["a: 1\n\nb: 2", unset(["a"]), "b: 2", /Bytes outside/],
    ["a: [x,  y]", append(["a"], "z"), "a: [x, y, z]", /Bytes outside/],
  ];
  for (const [before, op, after, damage] of rows) {
    assert.throws(() => assertSoundEdit(page(before), op, page(after)), damage);
  }
});
