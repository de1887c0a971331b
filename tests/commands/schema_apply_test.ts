import { deepEqual, equal, match } from "node:assert/strict";
import { hasKeys, IS_WINDOWS, page, REPOSITORY, stem, withTree } from "../cli.ts";

const slashed = (path) => path.replaceAll("\\", "/");
const create = (target, patch = stem(), more = {}) => ({ operation: "create_stem", target, patch, ...more });
const proposing = (...proposals) => ({ version: 1, kind: "rootline/schema-proposals", proposals });
const analysis = (...inferences) => ({
  version: 1,
  kind: "analyze",
  categories: [{ inferences }, { inferences: null }],
});
const applying = (tree, report, ...flags) =>
  tree.darn(["schema", "apply", "--report", "-", "-o", "json", ...flags], { stdin: JSON.stringify(report) });

Deno.test("what propose proposes is what apply writes, and --force overwrites", () =>
  withTree({ "docs/a.md": page("n: 1"), "docs/b.md": "---\nn: [\n---\n" }, async (tree) => {
    const report = (await tree.darn(["schema", "propose", "docs"])).json;
    const [{ id, target, patch }] = report.proposals;
    deepEqual([id, target], ["bootstrap-flat", slashed(tree.path("docs/.stem"))]);
    hasKeys((await applying(tree, report, "--dry-run")).json, {
      resolved_targets: { accepted: { [target]: target }, rejected: {} },
      validation_summary: undefined,
    });
    equal(tree.exists("docs/.stem"), false);
    const { code, json } = await applying(tree, report);
    hasKeys({ code, ...json }, {
      code: 0,
      complete: true,
      applied: [`create_stem: ${target}`],
      resolved_targets: undefined,
      validation_summary: { total_files: 2, valid_files: 1, invalid_files: 1, total_errors: 1 },
    });
    equal(tree.read("docs/.stem"), patch);
    tree.write({ "docs/.stem": stem() });
    hasKeys((await applying(tree, report)).json, {
      complete: true,
      rejected: [`.stem already exists in ${report.root} (use --force to overwrite)`],
    });
    deepEqual((await applying(tree, report, "--force")).json.applied, [`overwrite_stem: ${target}`]);
  }));

Deno.test("a patch is a root unless a marked one is above, and --incremental adds to what is there", () =>
  withTree({
    "marked/.stem": stem("# mine"),
    "marked/sub/a.md": page("n: 1"),
    "bare/.stem": "version: 2\n",
    "bare/sub/a.md": page("n: 1"),
  }, async (tree) => {
    const patchOf = async (...args) => (await tree.darn(["schema", "propose", ...args])).json.proposals[0].patch;
    equal((await patchOf("marked/sub")).includes("root:"), false);
    match(await patchOf("bare/sub"), /^root: true$/m);
    match(await patchOf("marked", "--incremental"), /^# mine$/m);
  }));

Deno.test("each refusal lands in its list, and only an error fails the run", () =>
  withTree({ "a.md": page("n: 1"), "sub/b.md": page("n: 1") }, async (tree) => {
    if (!IS_WINDOWS) Deno.symlinkSync(tree.outside, tree.path("link"));
    const escaping = ["../outside/.stem", ...IS_WINDOWS ? [] : ["link/.stem"]];
    const { code, json } = await applying(
      tree,
      proposing(
        ...escaping.map((target) => create(target)),
        create("a.md"),
        create(".stem", stem(), { operation: "delete_stem" }),
        create(".stem", stem(), { requires_agent: true }),
      ),
      "--dry-run",
      "--force",
    );
    deepEqual([code, json.applied, json.skipped], [0, [], [".stem (requires_agent)"]]);
    equal(json.rejected.at(-1), 'unknown operation "delete_stem" for .stem');
    deepEqual(json.resolved_targets.rejected, {
      ...Object.fromEntries(escaping.map((target) => [target, "escapes root"])),
      "a.md": "is not named .stem",
    });
    const failed = await applying(tree, proposing(create("sub/.stem", ""), create(".stem")));
    hasKeys({ code: failed.code, ...failed.json }, {
      code: 1,
      complete: false,
      errors: ["the proposal for sub/.stem has no patch; run darn schema propose again"],
    });
    equal(tree.read(".stem"), stem());
  }));

Deno.test("nothing is written if the planned schemas are faulty", () =>
  withTree({ "sub/a.md": page("n: 1"), "empty/x.txt": "" }, async (tree) => {
    const typed = (type) => `schema:\n  n: {type: ${type}}\n`;
    const before = tree.snapshot();
    for (const faulty of [create("sub/.stem", `version: 2\n${typed("list")}`), create("empty/.stem", "a: [")]) {
      const { code, json } = await applying(tree, proposing(create(".stem", stem(typed("integer"))), faulty));
      deepEqual([code, json.applied, tree.snapshot()], [1, [], before]);
    }
  }));

Deno.test("the root is --root, then root, then path, then the report's folder", () =>
  withTree({ "a/x.md": "", "b/x.md": "", "c/x.md": "" }, async (tree) => {
    const cases = [["a", { root: "b", path: "c" }, "--root", "a"], ["b", { root: "b", path: "c" }], ["c", {
      path: "c",
    }], ["d", {}]];
    for (const [expected, keys, ...flags] of cases) {
      tree.write({ "d/r.json": JSON.stringify({ ...proposing(), proposals: null, ...keys }) });
      const { json } = await tree.darn([
        "schema",
        "apply",
        "--report",
        "d/r.json",
        "--dry-run",
        "-o",
        "json",
        ...flags,
      ]);
      equal(json.root, slashed(tree.path(expected)));
    }
    const gone = await applying(tree, { ...proposing(), root: "gone" });
    deepEqual([gone.code, gone.json.validation_summary], [1, undefined]);
    equal((await applying(tree, { ...proposing(), version: 2 })).code, 2);
    equal((await applying(tree, { version: 1, kind: "rootline/repair" })).code, 2);
  }));

Deno.test("rootline's analysis edits a .stem in place, and values with spaces survive", () =>
  withTree({
    ".stem": stem("schema:\n  # kept\n  kind:   {type: enum, values: [a]}  # too"),
    "a.md": page("kind: b\nstatus: In Progress"),
    "b.md": page("kind: a\nstatus: Done"),
  }, async (tree) => {
    const { code, json } = await applying(
      tree,
      analysis(
        { type: "enum_values", field: "kind", value: "[a b]" },
        { type: "enum_values", field: "status", value: "[Done In Progress]" },
        { type: "required_field", field: "kind" },
        { type: "untyped_field", field: "x", value: " " },
        { type: "sequence_incomplete", field: "id", value: "T:0" },
        { type: "enum_without_values", field: "y", requires_agent: true },
      ),
    );
    hasKeys({ code, ...json }, {
      code: 0,
      applied: ["extend_enum: kind", "add_field: status (enum)", "add_required: kind"],
      skipped: ["enum_without_values: y (requires_agent)", "untyped_field: x (it has no type to give)"],
      rejected: ['sequence_incomplete: id: "T:0" is not a prefix and a width, such as T:3'],
    });
    equal(
      tree.read(".stem"),
      stem(`schema:
  # kept
  kind:   {type: enum, values: [a, b], required: true}  # too
  status:
    type: enum
    values:
      - Done
      - In Progress`),
    );
  }));

Deno.test("schema suggestions apply once, and data repairs are rejected", () =>
  withTree(
    { ".stem": stem("schema:\n  old: {type: string}\n  n: {type: string}"), "a.md": page("n: x") },
    async (tree) => {
      const report = {
        version: 1,
        kind: "rootline/proposals",
        proposals: [{ type: "correct_value", field: "n", paths: ["a.md"], from: "x", to: "y" }],
        schema_suggestions: [
          { type: "add_aggregate", field: "n", paths: [slashed(tree.path(".stem"))], aggregate_expr: '"x"' },
          { type: "remove_stem_field", field: "old", paths: [".stem"] },
        ],
      };
      const rejected = ["correct_value: n is not a schema change; data repairs are for darn repair apply"];
      hasKeys((await applying(tree, report)).json, {
        applied: ["add_aggregate: n", "remove_stem_field: old"],
        rejected,
      });
      hasKeys((await applying(tree, report)).json, { applied: [], rejected, errors: [] });
    },
  ));

Deno.test("errors of a folder alone keep the summary from looking green", () =>
  withTree({ "sub/a.md": "x\n", "sub/b.md": "x\n" }, async (tree) => {
    const { code, json } = await applying(
      tree,
      proposing(create(".stem", stem("structural: {subdirs: {require_index: README.md}}"))),
    );
    deepEqual([code, json.validation_summary], [0, {
      total_files: 2,
      valid_files: 1,
      invalid_files: 1,
      total_errors: 1,
    }]);
  }));

// Never regenerate these. They were made in a folder that is spelled /project in them.
const STORED = {
  schema_proposals: [{}, ["create_stem: /project/.stem"]],
  analyze: [{}, [
    "add_field: status (enum)",
    "add_field: title (string)",
    "add_required: status",
    "add_required: title",
  ]],
  proposals: [{ ".stem": stem("schema:\n  status: {type: enum, values: [To Do, Done]}") }, ["extend_enum: status"]],
};

for (const [name, [files, applied]] of Object.entries(STORED)) {
  Deno.test(`a stored version 1 report still applies: ${name}`, () =>
    withTree(files, async (tree) => {
      const folder = `${REPOSITORY}fixtures/formats/reports_v1`;
      const here = (text) => text.replaceAll("/project", slashed(tree.root));
      tree.copy(`${folder}/tree`);
      hasKeys((await applying(tree, JSON.parse(here(Deno.readTextFileSync(`${folder}/${name}.json`))))).json, {
        applied: applied.map(here),
        stem_health: [],
        validation_summary: { total_files: 6, valid_files: 6, invalid_files: 0, total_errors: 0 },
      });
    }));
}
