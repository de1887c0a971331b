import { deepEqual } from "node:assert/strict";
import { itemKeysOf } from "../../lib/schema/expression/item_keys.ts";
import { parseExpression } from "../../lib/schema/expression/parse.ts";

const keysIn = (source) => itemKeysOf([parseExpression(source)], "children")?.sort().join(" ");

Deno.test("the keys that a formula reads of children are known where no whole item is looked at", () => {
  const rows = {
    "len(children) + 1": "",
    "count(children, .parent == id && any(.tags, # == 1))": "parent tags",
    "sum(map(filter(children, .done), .extra.hours))": "done extra hours",
    "first(children).a ?? find(children, .b).c": "a b c",
    'x ? [all(children, .a)] : {b: none(children, .c in ["d"])}': "a c",
  };
  for (const [source, keys] of Object.entries(rows)) deepEqual(keysIn(source), keys, source);
});

Deno.test("a formula that may see a whole item reads every key", () => {
  for (
    const source of [
      "children",
      "children[0].a",
      "filter(children, .a)",
      "string(first(children))",
      "map(children, #)",
      "count(children, #[name] == 1)",
      'any(children, "a" in #)',
      "len(uniq(children))",
      'len($env["children"])',
      "count(children, any([#], .a))",
    ]
  ) deepEqual(keysIn(source), undefined, source);
});
