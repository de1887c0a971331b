import assert from "node:assert/strict";
import cases from "../../fixtures/patch/cases.json" with { type: "json" };
import { apply } from "../../mod.ts";
import { assertRefused } from "./helpers.ts";

for (const { name, input, ops, expected, refused } of cases) {
  Deno.test(`case ${name}`, { permissions: "none" }, () => {
    if (refused) return void assertRefused(() => apply(input, ops));
    const { text, report } = apply(input, ops);
    assert.equal(text, expected);
    assert.deepEqual(report.widened, []);
  });
}
