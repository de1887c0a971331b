import { deepEqual, equal, notEqual } from "node:assert/strict";
import { foldSpelling, isOneSlipAway, nearMatches } from "../../lib/base/fuzzy.ts";

Deno.test("near matches come nearest first, and far ones are left out", () => {
  deepEqual(nearMatches("draft", ["drift", "title", "Draft"]), ["Draft", "drift"]);
});

Deno.test("case and separators between letters fold away, but not those between digits", () => {
  deepEqual(["To Do", "to-do", "TO_DO"].map(foldSpelling), ["todo", "todo", "todo"]);
  notEqual(foldSpelling("1-2"), foldSpelling("12"));
});

Deno.test("a slip adds, drops or swaps one letter after the first", () => {
  for (const slip of ["pendng", "pendingg", "pedning"]) equal(isOneSlipAway(slip, "pending"), true, slip);
  for (const other of ["pending", "ending", "epnding", "panding", "pending2", "pendi"]) {
    equal(isOneSlipAway(other, "pending"), false, other);
  }
});
