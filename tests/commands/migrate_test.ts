import { deepEqual, equal, match } from "node:assert/strict";
import { crlf, hasKeys, page, stem, withTree } from "../cli.ts";

const OLD = stem(`schema:
  status: {type: enum, values: [todo, wip]}
  legacy: {type: string}
  owner: {type: string, required: true}
  rank: {type: string}
  title: {type: string, max_length: 9}
  note: {type: string}
  author: {type: map, fields: {name: {type: string}}}`);
const NEW = stem(`unknown_fields: warn
schema:
  status: {type: enum, values: [todo, done]}
  owner: {type: string}
  rank: {type: integer}
  title: {type: string, max_length: 3}
  note: {type: string, severity: warn}
  author: {type: map, fields: {name: {type: string, required: true}}}
validate:
  - {rule: exists, field: rank}`);
const RECORDS = {
  "a.md": page("status: wip\nlegacy: x\nowner: me\nrank: high\ntitle: Long"),
  "sub/b.md": page("status: todo\nnote: 1\nauthor: {}"),
};

const brief = ({ kind, field, breaking, affected_paths }) => `${kind} ${field} ${breaking} ${affected_paths}`;

Deno.test("changes against a file come with their verdicts, their files and all six proposals", () =>
  withTree({ ...RECORDS, ".stem": NEW, "old": OLD }, async (tree) => {
    const { code, json } = await tree.darn(["migrate", "--from", "old", "-o", "json"]);
    equal(code, 0);
    hasKeys(json, { kind: "rootline/migrate-diff", stem_path: ".stem", breaking_count: 7, total_count: 10 });
    deepEqual(json.changes.map(brief), [
      "enum_value_removed status true a.md",
      "enum_value_added status false ",
      "field_removed legacy true a.md",
      "required_removed owner false sub/b.md",
      "type_changed rank true a.md",
      "constraint_tightened title true a.md",
      "severity_changed note false sub/b.md",
      "required_added author.name true sub/b.md",
      "rule_added rank true sub/b.md",
      "unknown_fields_tightened unknown_fields true a.md",
    ]);
    deepEqual([...new Set(json.proposals.map(({ type }) => type))], [
      "replace_enum_values",
      "remove_field",
      "loosen_required",
      "change_type",
      "schema_evolution",
      "loosen_severity",
    ]);
  }));

Deno.test("changes against git name a deleted .stem, and an inherited change once", () =>
  withTree({ ...RECORDS, ".stem": OLD, "sub/.stem": "version: 2\nschema: {x: {type: any}}\n" }, async (tree) => {
    equal((await tree.darn(["migrate"])).code, 2);
    for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) await tree.git(args);
    equal((await tree.darn(["migrate"])).stdout, "No schema changes against HEAD.\n");
    tree.write({ ".stem": OLD.replace("todo, ", "") });
    Deno.removeSync(tree.path("sub/.stem"));
    const { json } = await tree.darn(["migrate", "--from", "main", "-o", "json"]);
    hasKeys(json, {
      kind: "rootline/migrate-batch",
      summary: { stems_checked: 2, total_changes: 2, breaking_count: 2 },
    });
    deepEqual(json.results.map(({ changes }) => changes.map(brief)), [
      ["enum_value_removed status true sub/b.md"],
      ["field_removed x true "],
    ]);
    match((await tree.darn(["migrate", "--from", "nowhere"])).stderr, /neither a file nor a git commit/);
  }));

const using = (key, variable = key, member = `.${key}`) => ({
  ".stem": stem(`schema:
  ${key}: {type: string} # the state
  parent: {type: list, items: {type: string, references: ${key}}}
validate:
  - {rule: requires, if: {${key}: done}, then: {fields: [parent, ${key}]}}
  - {rule: non_empty, field: ${key}}
derive:
  label: 'concat(${variable}, " state")'
aggregate:
  ${key}: 'all(descendants, ${member} == "done") ? "done" : "open"'`),
  "a.md": crlf(page(`# first\n${key}: 'open'  # why\nmeta: {state: 1}`, "state\n")),
  "broken.md": page("title: [unclosed"),
});

Deno.test("rename edits documents and schemas in one run that undo takes back", () =>
  withTree(using("state"), async (tree) => {
    const rename = (...rest) => tree.darn(["migrate", "--rename", ...rest]);
    equal((await rename("state=phase", "--diff")).code, 1);
    hasKeys((await rename("state=phase", "--dry-run", "-o", "json")).json, {
      kind: "rootline/migrate-rename",
      files_updated: ["a.md"],
      stems_updated: [".stem"],
      manual_edits: [],
    });
    deepEqual(tree.snapshot(), using("state"));
    hasKeys(await rename("state=phase"), {
      code: 0,
      stdout: 'a.md: changed\n.stem: changed\nRenamed "state" to "phase" in 1 file and 1 schema.\n',
    });
    deepEqual(tree.snapshot(), using("phase"));
    await tree.darn(["undo"]);
    deepEqual(tree.snapshot(), using("state"));
    await rename("state=work-phase");
    deepEqual(tree.snapshot(), using("work-phase", '$env["work-phase"]', '#["work-phase"]'));
  }));

Deno.test("rename changes nothing if any file stands in the way", () =>
  withTree({
    ...using("state"),
    "both.md": page("state: a\nphase: b"),
    "js.md": '---js\n{state: "a"}\n---\n',
    "sub/c.md": page("state: a"),
  }, async (tree) => {
    const before = tree.snapshot();
    const { code, json } = await tree.darn(["migrate", "--rename", "state=phase", "-o", "json"]);
    equal(code, 1);
    deepEqual(json.errors.map(({ path, code }) => `${path} ${code}`), [
      "both.md key_exists",
      "js.md unsupported_frontmatter",
    ]);
    match((await tree.darn(["migrate", "sub", "--rename", "state=phase"])).stderr, /governs more than the path/);
    match((await tree.darn(["migrate", "--rename", "state=parent"])).stderr, /declares or inherits both/);
    deepEqual(tree.snapshot(), before);
  }));

Deno.test("rename names the uses that it cannot rewrite", () =>
  withTree({
    ".stem": stem("json_schema: s.json\nderive:\n  x: meta.state"),
    "s.json": '{"required": ["state"]}',
    "a.md": page("state: a"),
  }, async (tree) => {
    hasKeys(await tree.darn(["migrate", "--rename", "state=phase"]), {
      code: 0,
      stderr: 's.json: check by hand: this JSON Schema names "state"\n' +
        '.stem: check by hand: derive.x may use "state": meta.state\n',
    });
  }));

Deno.test("scaffold adds each missing required section once, under its parent", () =>
  withTree({
    ".stem": stem(`schema:
  risks: {type: string, required: true, source: 'body.section["## Plan"]["### Risks"]'}
  goal: {type: string, required: true, default: None yet, source: 'body.section["## Goal"]'}
  notes: {type: string, source: 'body.section["## Notes"]'}`),
    "a.md": page("x: 1", "## Plan\n\nSteps\n\n## End\n"),
    "b.md": page("goal: given"),
  }, async (tree) => {
    const { json } = await tree.darn(["migrate", "--scaffold", "-o", "json"]);
    hasKeys(json, { files_scaffolded: 2, sections_added: 3 });
    const risks = "### Risks\n\n<!-- TODO -->\n";
    equal(tree.read("a.md"), page("x: 1", `## Plan\n\nSteps\n\n${risks}\n## End\n\n## Goal\n\nNone yet\n`));
    equal(tree.read("b.md"), page("goal: given", `Body\n\n## Plan\n\n${risks}`));
    equal((await tree.darn(["migrate", "--scaffold"])).stdout, "Added 0 sections to 0 files.\n");
  }));

Deno.test("scaffold names each error that its placeholders bring, and still succeeds", () =>
  withTree({
    ".stem": stem(`schema:\n  goal: {type: string, required: true, unique: true, source: 'body.section["## Goal"]'}`),
    "a.md": page("x: 1", "## Goal\n\n<!-- TODO -->\n"),
    "b.md": page("x: 1"),
    "c.md": page("x: 1"),
  }, async (tree) => {
    const { code, json, stderr } = await tree.darn(["migrate", "--scaffold", "-o", "json"]);
    deepEqual([code, json.files_scaffolded], [0, 2]);
    deepEqual(json.added_errors.map(({ path, rule }) => `${path} ${rule}`), [
      "b.md unique",
      "c.md unique",
    ]);
    match(stderr, /^b\.md: now has an error: goal must be unique, .* in a\.md and c\.md \[unique\]$/m);
  }));

Deno.test("--split and wrong usage exit with 2", () =>
  withTree({}, async (tree) => {
    match((await tree.darn(["migrate", "--split"])).stderr, /does not offer migrate --split\n.*darn init/);
    for (const args of [["--split"], ["--rename", "a"], ["--rename", "a=b", "--scaffold"], ["--diff"]]) {
      equal((await tree.darn(["migrate", ...args])).code, 2);
    }
  }));

Deno.test("migrate --rename follows the key that an agree rule groups by", () => {
  const agreeing = (by) => stem(`validate:\n  - {rule: agree, field: v, by: ${by}, severity: error}`);
  return withTree({ ".stem": agreeing("k"), "a.md": page("k: 1") }, async (tree) => {
    equal((await tree.darn(["migrate", "--rename", "k=slug"])).code, 0);
    deepEqual(tree.snapshot(), { ".stem": agreeing("slug"), "a.md": page("slug: 1") });
  });
});
