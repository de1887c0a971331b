// Runs on copies of real repositories. DARN_CORPORA names the folder that holds them, unpacked.
import { deepEqual, equal, ok } from "node:assert/strict";
import { crlf, findingsOf, hasKeys, mapValues, stem, withTree } from "../cli.ts";

const corpora = Deno.env.get("DARN_CORPORA");

function onCorpus(corpus, name, work) {
  Deno.test(`${corpus}: ${name}`, { ignore: !corpora }, () =>
    withTree({}, (tree) => {
      tree.copy(`${corpora}/${corpus}`);
      return work(tree);
    }));
}

const changedNames = (before, after) =>
  Object.keys({ ...before, ...after }).filter((name) => String(before[name]) !== String(after[name])).sort();

onCorpus("backlog", "21 invalid blocks are found, repaired by quotes alone, and restored", async (tree) => {
  const original = tree.snapshot();
  const lines = findingsOf((await tree.darn(["validate", "-o", "json"])).json, ({ line }) => line);
  const invalid = Object.keys(lines).filter((name) => lines[name].length > 0).sort();
  equal(invalid.length, 21);
  equal((await tree.darn(["fix"])).code, 0);
  const fixed = tree.snapshot();
  deepEqual(changedNames(original, fixed), invalid);
  for (const name of invalid) {
    const [before, after] = [original[name].split("\n"), fixed[name].split("\n")];
    deepEqual(lines[name], [before.findIndex((line, index) => line !== after[index]) + 1], name);
    deepEqual(after.map((line, index) => line === before[index] ? line : line.replace(/"(.*)"/, "$1")), before);
  }
  equal((await tree.darn(["validate"])).code, 0);

  tree.write({ ".stem": stem("schema:\n  status: {type: enum, values: [To Do, In Progress, Done]}") });
  const misspelt = Object.keys(fixed).filter((name) => /^status: ["']?To do\b/m.test(fixed[name]));
  equal(misspelt.length, 1);
  await tree.darn(["fix"]);
  equal(tree.read(misspelt[0]), fixed[misspelt[0]].replace(/(?<=^status: ["']?)To do/m, "To Do"));
  Deno.removeSync(tree.path(".stem"));
  for (const expected of [fixed, original]) {
    equal((await tree.darn(["undo"])).code, 0);
    deepEqual(changedNames(expected, tree.snapshot()), []);
  }
});

const COPIES = { "as it is": (text) => text, "with CRLF": crlf, "with a BOM": (text) => `\uFEFF${text}` };
const BLOCK = /^\uFEFF?--- *\r?\n(?:[^]*?\n)??(?=--- *\r?$)/my;
const TITLE = /^(title: *)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[>|].*(?:\r?\n +.*)+|.*?(?:\r?\n +\S.*?)*(?= +#| *$))/m;

for (const corpus of ["backlog", "eips", "hugo"]) {
  for (const [copy, convert] of Object.entries(COPIES)) {
    onCorpus(corpus, `${copy}, set and unset change only the bytes of their key`, async (tree) => {
      if (corpus === "backlog") await tree.darn(["fix"]);
      tree.write(mapValues(tree.snapshot(), (text, name) => name.endsWith(".md") ? convert(text) : text));
      const before = tree.snapshot();
      const blockOf = (text) => new RegExp(BLOCK).exec(text)?.[0];
      const pages = Object.keys(before).filter((name) => name.endsWith(".md") && blockOf(before[name])).sort();
      ok(pages.length > 100);
      equal((await tree.darn(["set", ".", "darn_probe=1"])).code, 0);
      deepEqual(changedNames(before, tree.snapshot()), pages);
      equal((await tree.darn(["unset", ".", "--key", "darn_probe"])).code, 0);
      deepEqual(changedNames(before, tree.snapshot()), []);

      equal((await tree.darn(["set", ".", "title=Probe"])).code, 0);
      for (const name of pages) {
        const [old, text] = [before[name], tree.read(name)];
        const title = TITLE.exec(blockOf(old));
        if (title === null) equal(text.replace(/^title: Probe\r?\n/m, ""), old, name);
        else {
          const [head, tail] = [old.slice(0, title.index + title[1].length), old.slice(title.index + title[0].length)];
          ok(text.startsWith(head) && text.endsWith(tail), name);
          ok(/^(?:(["']?)Probe\1|[>|]-\s+Probe)$/.test(text.slice(head.length, text.length - tail.length)), name);
        }
      }
    });
  }
}

onCorpus("rustblog", "TOML frontmatter validates, and set refuses every file", async (tree) => {
  const before = tree.snapshot();
  const validated = await tree.darn(["validate", "-o", "json"]);
  equal(validated.code, 0);
  const { code, json } = await tree.darn(["set", ".", "title=Probe", "-o", "json"]);
  equal(code, 1);
  hasKeys(json.summary, { changed: 0, refused: validated.json.summary.total });
  deepEqual(changedNames(before, tree.snapshot()), []);
});
