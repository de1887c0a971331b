import { deepEqual, equal } from "node:assert/strict";
import { page, stem, withTree } from "../cli.ts";

const brief = ({ type, field, value, to, requires_agent }) =>
  [type + (requires_agent ? "!" : ""), field, value, to].filter(Boolean).join(" ");
const byCategory = ({ categories }) =>
  Object.fromEntries(categories.map(({ id, inferences }) => [id, inferences.map(brief)]));
const record = (n, body = "") =>
  page(`id: T00${n}\nstatus: ${n % 2 ? "To Do" : "Done"}\nteam: core`, `## Goal\n${body}\n`);

const PROJECT = {
  ".stem": stem(`schema:
  id: {type: sequence}
  team: {required: true}
  status: {type: enum}
links: {allowed: [reference]}`),
  "E01-a/README.md": record(1, "[[blocks:../E02-b/README]]\n## Notes"),
  "E01-a/F01-x/README.md": record(2, "INV1: Totals add up\n## Notes"),
  "E02-b/README.md": record(3, "See E01/F01 and E09/F09. It depends on T001.\n## Notes"),
  "E03-c/README.md": record(4, "Implements: T001\n\nCovers: nothing"),
  "misc/README.md": record(5),
};

Deno.test("analyze reports every category, in rootline's order", () =>
  withTree(PROJECT, async (tree) => {
    const { code, json } = await tree.darn(["analyze"]);
    deepEqual([code, json.version, json.kind], [0, 1, "rootline/analyze"]);
    deepEqual(
      Object.entries(byCategory(json)),
      Object.entries({
        field_types: ["field_type id string", "field_type status enum", "field_type team string"],
        required_fields: ["required_field id", "required_field status", "required_field team"],
        enum_values: ["enum_values status [Done To Do]"],
        constant_fields: ["constant_field team core"],
        link_types: ["link_type_violation blocks ../E02-b/README"],
        back_references: ["missing_back_reference E02-b/README.md"],
        cross_references: ["broken_cross_reference E09/F09", "cross_reference E01/F01 E01-a/F01-x/README.md"],
        section_patterns: ["optional_section notes 0.60", "required_section goal 1.00"],
        invariants: ["invariant_declaration INV1 Totals add up"],
        formal_dependencies: [
          "formal_dependency blocks ../E02-b/README",
          "informal_dependency_candidate! depends on T001",
        ],
        traceability: [
          "unverified_traceability! Covers nothing",
          "verified_traceability Implements T001 E01-a/README.md",
        ],
        structural: [
          "add_structural_rule max_children 5",
          "add_structural_rule min_children 1",
          "add_structural_rule require_index README.md",
          "naming_inconsistency! ENN-",
        ],
        schema_coverage: ["implicit_schema!"],
        validation_gaps: [
          "enum_without_values! status",
          "required_understatement! id",
          "required_understatement! status",
          "sequence_incomplete id T:3",
          "untyped_field team string",
        ],
      }),
    );
    const narrow = byCategory((await tree.darn(["analyze", "--incremental", "--threshold", "0.8"])).json);
    deepEqual(narrow.required_fields, ["required_field id", "required_field status"]);
    deepEqual(narrow.section_patterns, ["required_section goal 1.00"]);
    equal((await tree.darn(["analyze", "--threshold", "2"])).code, 2);
  }));

Deno.test("applying an analysis completes faulty declarations", () =>
  withTree(PROJECT, async (tree) => {
    const stdin = (await tree.darn(["analyze"])).stdout;
    const { json } = await tree.darn(["schema", "apply", "--report", "-", "-o", "json"], { stdin });
    deepEqual([json.errors, json.rejected, json.stem_health], [[], [], []]);
    equal(tree.read(".stem").split("\n")[3], "  id: {type: sequence, prefix: T, digits: 3, required: true}");
  }));

Deno.test("without a .stem, the report has the start of one that fits", () =>
  withTree(
    { "README.md": "# Hi\n", "a.md": page("n: 1", "[[x]] [[y]]\n"), "b.md": page("n: 2", "[[z]]\n") },
    async (tree) => {
      const { json, stdout: stdin } = await tree.darn(["analyze"]);
      const { link_types, schema_coverage } = byCategory(json);
      deepEqual([link_types, schema_coverage], [["link_type_suggestion reference"], ["missing_schema"]]);
      const applied = (await tree.darn(["schema", "apply", "--report", "-", "-o", "json"], { stdin })).json;
      deepEqual(applied.applied, ["add_field: n (integer)", "add_required: n"]);
      deepEqual(applied.validation_summary, { total_files: 2, valid_files: 2, invalid_files: 0, total_errors: 0 });
    },
  ));

Deno.test("a habit of one folder does not bind the others", () =>
  withTree({
    ".stem": stem("schema:\n  weight: {type: integer}"),
    "a.md": page("top: 1\nboth: 1", "## Intro\n"),
    "b.md": page("top: 2", "## Intro\n"),
    "sub/.stem": "version: 2\n",
    "sub/c.md": page("weight: 1\nboth: x\nown: 1"),
    "sub/d.md": page("weight: 2\nown: 2"),
  }, async (tree) => {
    const changes = async (folder) =>
      (await tree.darn(["analyze", folder, "--incremental"])).json.categories.flatMap(({ inferences }) => inferences)
        .map((item) => `${item.source}: ${brief(item)}`);
    deepEqual(await changes("."), [
      ".stem: field_type both any",
      ".stem: field_type top integer",
      "sub/.stem: field_type own integer",
      "sub/.stem: required_field own",
    ]);
    deepEqual((await changes("sub")).filter((line) => line.includes("required_field")), [
      "../.stem: required_field! weight",
      ".stem: required_field own",
    ]);
  }));
