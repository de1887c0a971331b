import { deepEqual, equal, throws } from "node:assert/strict";
import { readDocument } from "../../lib/document/document.ts";
import { toPlain } from "../../lib/document/node.ts";
import { applyInDialect } from "../../lib/patch/apply.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { CURSOR } from "../../lib/sites/cursor.ts";
import { stem } from "../cli.ts";
import { check, fix, nameOf, projectOf } from "../memory.ts";

const rule = (lines) => `---\n${lines}\n---\nBody.\n`;

const SOUND = [
  ["globs: **/*.css, web/**", { globs: "**/*.css, web/**" }],
  ["globs: {a,b}/*.ts", { globs: "{a,b}/*.ts" }],
  ["globs: [id]/*.tsx", { globs: "[id]/*.tsx" }],
  ["globs:\n  - **/*.ts\n  - '*.js'\n  - *.css", { globs: ["**/*.ts", "*.js", "*.css"] }],
  ["description:\nglobs:\nalwaysApply: true", { description: null, globs: null, alwaysApply: true }],
  ["description: Use when: styling", { description: "Use when: styling" }],
  ["description: Issue #12 and C#", { description: "Issue #12 and C#" }],
  ["description: [WIP] Styles", { description: "[WIP] Styles" }],
  ['description: "Strict" mode', { description: '"Strict" mode' }],
  ['description: "Say "hi" in C:\\Users"', { description: 'Say "hi" in C:\\Users' }],
  ["description: @docs `x`", { description: "@docs `x`" }],
  ["description:Tight\nalwaysApply:true\nx:y", { description: "Tight", alwaysApply: true, x: "y" }],
  ["author: Ann: ops", { author: "Ann: ops" }],
];

Deno.test("what Cursor reads well has its values, no finding and no repair", async () => {
  for (const [lines, values] of SOUND) {
    for (const text of [rule(lines), `\n${rule(lines)}`, rule(lines).replaceAll("\n", "\r\n")]) {
      deepEqual(toPlain(readDocument(text, CURSOR).fields), values, text);
      for (const above of [{}, { ".stem": stem("scope: {match: '*.mdc'}") }]) {
        const files = { ...above, "a.mdc": text };
        deepEqual(await check(files), { "a.mdc": [] }, text);
        deepEqual((await fix(files, { unsafe: true })).changed, {}, text);
      }
    }
  }
});

Deno.test("what Cursor misreads is a warning, and a block that is broken an error", async () => {
  const found = async (text) => (await check({ "a.mdc": text }))["a.mdc"].map((f) => `${f.severity} ${f.rule}`);
  for (
    const lines of [
      "description: >\n  Folded",
      "description: One\n  two",
      "description: Before --- after",
      "globs:\n- a.ts",
      "globs: [*.ts, *.js]",
      'globs: "*.ts", "*.js"',
      "globs: *.ts # sources",
      "alwaysApply: True",
      'alwaysApply: "true"',
      "alwaysApply: true # always",
    ]
  ) deepEqual(await found(rule(lines)), ["warn site_value"], lines);
  deepEqual(await found("---\nglobs: *.ts\nBody\n"), ["error malformed_yaml"]);
  deepEqual(await found(rule("globs: *.ts\nglobs: *.js")), ["warn duplicate_key"]);
});

Deno.test("a description on several lines is put on one, and the globs stay bare", async () => {
  for (
    const lines of [">\n  Use this for\n  style sheets", "Use this for\n  style sheets", "Use this for\nstyle sheets"]
  ) {
    const { changed } = await fix({ "a.mdc": rule(`description: ${lines}\nglobs: *.css`) }, { unsafe: true });
    equal(changed["a.mdc"], rule("description: Use this for style sheets\nglobs: *.css"), lines);
  }
});

Deno.test("an edit keeps the other bare values, and writes its own as Cursor reads it", () => {
  const edited = (lines, op, path, value) => applyInDialect(rule(lines), [{ op, path, value }], CURSOR).text;
  for (const [lines] of SOUND) equal(edited(lines, "set", "owner", "ops"), rule(`${lines}\nowner: ops`));
  for (
    const [before, op, path, value, after] of [
      ["globs: *.js", "set", "globs", "**/*.css, web/**", "globs: **/*.css, web/**"],
      ['globs: "*.js"', "set", "globs", "*.ts", "globs: *.ts"],
      ['globs: ["*.js"]', "set", "globs", "*.ts", "globs: *.ts"],
      ["globs:", "set", "globs", ["*.ts", "*.js"], "globs: *.ts,*.js"],
      ["globs:", "append", "globs", "*.ts", "globs: *.ts"],
      ["globs: *.a, *.b", "append", "globs", "*.c", "globs: *.a, *.b, *.c"],
      ["globs: *.{a,b}, *.c", "remove", "globs", "*.{a,b}", "globs: *.c"],
      ["globs:\n  - *.a\n  - *.b", "remove", "globs", "*.a", "globs:\n  - *.b"],
      ["description: Old: one", "set", "description", "New: two", 'description: "New: two"'],
      ['description: "Old"', "set", "description", 'Say: "hi"', 'description: Say: "hi"'],
    ]
  ) equal(edited(before, op, path, value), rule(after));
  throws(() => edited("description: a", "set", "description", "b\nc"), /only up to a line break/);
  throws(() => applyInDialect(rule("globs: *.a"), [{ op: "quote", path: "globs" }], CURSOR), /takes no quotes/);
});

Deno.test("a rule is a record only if it is named, or a .stem asks for it", () => {
  const recordsWith = (stems, paths = ["."]) => {
    const files = { "docs/a.mdc": "", ".cursor/rules/b.mdc": "", ...stems };
    const { targets, syntaxOnly } = projectOf(files).select(paths);
    if (paths[0] === ".") equal(targets.length + syntaxOnly.length, 2);
    return targets.map(({ path }) => nameOf(path));
  };
  const scoped = (glob) => ({ ".stem": stem(`scope: {match: "${glob}"}`) });
  for (
    const stems of [{}, { ".stem": stem("") }, { "docs/.stem": stem("") }, ...["*.md", "**/*", "docs/"].map(scoped)]
  ) {
    deepEqual(recordsWith(stems), []);
  }
  deepEqual(recordsWith({ ".stem": stem("") }, [".cursor/rules"]), []);
  deepEqual(recordsWith({ ".stem": stem("") }, ["docs/a.mdc"]), ["docs/a.mdc"]);
  for (const stems of [{ ".cursor/.stem": stem("") }, { ".cursor/rules/.stem": stem("") }, scoped(".cursor/rules/")]) {
    deepEqual(recordsWith(stems), [".cursor/rules/b.mdc"]);
  }
  for (const glob of ["*.mdc", "*.{md,mdc}"]) {
    deepEqual(recordsWith(scoped(glob)), [".cursor/rules/b.mdc", "docs/a.mdc"]);
  }
});

Deno.test("review hashes a rule as plain text, as its stored verdicts did", () => {
  const text = "---\nglobs: *.ts\n---\n# Title\n\nBody.\n";
  const asPlain = JSON.stringify(buildContentTree("a.abc", text)).replaceAll("a.abc", "a.mdc");
  equal(JSON.stringify(buildContentTree("a.mdc", text)), asPlain);
});
