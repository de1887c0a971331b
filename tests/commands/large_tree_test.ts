import { deepEqual, equal } from "node:assert/strict";
import { findingsOf, page, stem, withTree } from "../cli.ts";

const LONG = "A line of prose.\n".repeat(200);
const bytes = (text, ...more) => Uint8Array.from([...new TextEncoder().encode(text), ...more]);

// Past 1,500 files a second thread reads ahead, and bodies that no rule reads are not decoded twice.
Deno.test("a tree that is read ahead gives the findings that its files give alone", () => {
  const odd = {
    "z/bad-byte.md": bytes(page("status: done", LONG), 0xff),
    "z/late-link.md": page("status: done", `${LONG}[[nowhere]]\n`),
    "z/long-block.md": page(`${"# a comment\n".repeat(200)}status: dun`, LONG),
    "z/false-closer.md": `---\nstatus: done\nnote: ${"x".repeat(996)}\n--- no\n${LONG}`,
    "z/typo.md": page("status: Done", LONG),
    "z/huge.md": page("status: done", `${LONG.repeat(700)}[[nowhere]]\n`),
    "z/sourced/.stem": "version: 2\nschema:\n  goal: {type: string, source: 'body.section[\"## Goal\"]'}\n",
    "z/sourced/twice.md": page("status: done", `## Goal\n${LONG}## Goal\n`),
    "z/linked/.stem": "version: 2\nlinks: {styles: [markdown]}\n",
    "z/linked/broken.md": page("status: done", `${LONG}[a](nowhere.md)\n`),
  };
  const clean = Object.fromEntries(
    Array.from({ length: 1600 }, (_, index) => [`a/${index}.md`, page("status: done", LONG)]),
  );
  const schema = stem("schema:\n  status: {type: enum, values: [done]}");
  return withTree({ ".stem": schema, ...clean, ...odd }, async (tree) => {
    const whole = (await tree.darn(["validate", "-o", "json"])).json;
    const alone = (await tree.darn([
      "validate",
      "-o",
      "json",
      ...Object.keys(odd).filter((name) => name.endsWith(".md")),
    ])).json;
    deepEqual(whole.results.filter(({ valid }) => !valid), alone.results);
    deepEqual(findingsOf(alone, ({ rule }) => rule), {
      "z/bad-byte.md": ["encoding"],
      "z/false-closer.md": ["malformed_yaml"],
      "z/huge.md": ["link_resolve"],
      "z/late-link.md": ["link_resolve"],
      "z/linked/broken.md": ["link_resolve"],
      "z/long-block.md": ["enum"],
      "z/sourced/twice.md": ["source"],
      "z/typo.md": ["enum"],
    });
    equal(whole.summary.total, 1608);
    await tree.darn(["fix"]);
    equal(tree.read("z/typo.md"), page("status: done", LONG));
  });
});
