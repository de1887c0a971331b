import { deepEqual, equal, throws } from "node:assert/strict";
import { applyEdits, editBetween } from "../../lib/base/edits.ts";

const edit = (start, end, text) => ({ start, end, text });

Deno.test("edits apply in any order, and may not overlap", () => {
  equal(applyEdits("abcd", [edit(3, 4, ""), edit(1, 1, "x"), edit(1, 1, "y")]), "axybc");
  throws(() => applyEdits("abcd", [edit(0, 2, ""), edit(1, 3, "")]), RangeError);
});

Deno.test("the edit between two texts is the smallest that splits no character", () => {
  const long = "x".repeat(5000);
  deepEqual(editBetween(`${long}a${long}`, `${long}bc${long}`), edit(5000, 5001, "bc"));
  deepEqual(editBetween("a😀", "a😁"), edit(1, 3, "😁"));
  const texts = ["", "a", "aa", "aba", "😀", "😀😀", "\u{1fa00}"];
  for (const from of texts) {
    for (const to of texts) {
      const between = editBetween(from, to);
      deepEqual([applyEdits(from, [between]), between.text.isWellFormed()], [to, true]);
    }
  }
});
