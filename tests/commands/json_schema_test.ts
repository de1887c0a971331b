import { deepEqual, equal, match } from "node:assert/strict";
import { findingsOf, page, stem, withTree } from "../cli.ts";

const SCHEMAS = {
  "schemas/page.json": JSON.stringify({
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: "https://example.org/page.json",
    required: ["status"],
    additionalProperties: false,
    properties: {
      title: { type: "string", pattern: "^[\\w\\_ ]+$" },
      status: { $ref: "common.yaml#/$defs/status" },
      date: { type: "string", format: "date" },
      level: { anyOf: [{ $ref: "#/$defs/level" }, { type: "null" }] },
      kind: { oneOf: [{ const: "post" }, { const: "page" }] },
      author: { anyOf: [{ type: "string" }, { $ref: "#/$defs/person" }] },
      tags: { type: "array", items: { type: "string" } },
      weight: { type: ["integer", "null"], minimum: 0 },
      labels: { propertyNames: { pattern: "^[a-z]+$" }, additionalProperties: { type: "string" } },
      version: { anyOf: [{ type: "string" }, { type: "null" }] },
      retired: false,
    },
    if: { properties: { status: { const: "done" } }, required: ["status"] },
    then: { required: ["date"] },
    $defs: {
      level: { type: "string", enum: ["low", "high"] },
      person: { type: "object", properties: { mail: { format: "email" }, boss: { $ref: "#/$defs/person" } } },
    },
  }),
  "schemas/common.yaml": "$defs:\n  status: {type: string, enum: [todo, done], default: todo}\n",
};
const GOVERNED = { ...SCHEMAS, ".stem": stem("json_schema: schemas/page.json") };
const todo = (rest) => page(`status: todo\n${rest}`);

Deno.test("findings point at the exact key, with no .stem", () =>
  withTree({
    ...SCHEMAS,
    "good.md": todo("date: 2024-01-01\nlevel:\nauthor: A") + "[[no link]]",
    "bare.md": "Text\n",
    "done.md": page("status: done"),
    "branches.md": todo("level: High\nkind: x\nauthor:\n  mail: x\nversion: 1"),
    "keys.md": todo("titel: a\nretired: 1\nlabels:\n  Bad: a"),
    "values.md": todo("date: 2024-02-30\ntags: [a, 1]\nweight: -1\ntitle: a!"),
  }, async (tree) => {
    const { code, json } = await tree.darn(["validate", "--schema", "schemas/page.json", "-o", "json"]);
    equal(code, 1);
    deepEqual(findingsOf(json, ({ rule, line, column, message }) => `${rule} ${line}:${column} ${message}`), {
      "bare.md": ['required 1:1 The required key "status" is missing'],
      "branches.md": [
        'enum 3:8 "High" is not an allowed value of level',
        'enum 4:7 "x" is not an allowed value of kind',
        'json_schema 6:9 author.mail must match format "email"',
        "type 7:10 version must be a string or empty, but is an integer",
      ],
      "done.md": ['required 1:1 The required key "date" is missing'],
      "good.md": [],
      "keys.md": [
        'unknown_field 3:1 The key "titel" is not declared',
        "json_schema 4:10 retired is not allowed here",
        'json_schema 6:3 The key "labels.Bad" must match pattern "^[a-z]+$"',
      ],
      "values.md": [
        'json_schema 3:7 date must match format "date"',
        "type 4:11 tags[1] must be a string, but is an integer",
        "min 5:9 weight must be >= 0",
        'pattern 6:8 title must match pattern "^[\\w\\_ ]+$"',
      ],
    });
  }));

Deno.test("draft 7 is read from YAML, with its definitions and tuples", () =>
  withTree({
    "s.yaml": `$schema: http://json-schema.org/draft-07/schema#
properties: {pair: {items: [{$ref: "#/definitions/name"}, {type: integer}]}}
definitions: {name: {type: string, maxLength: 0}}`,
    "a.md": page("pair: [a, b]"),
  }, async (tree) => {
    const { json } = await tree.darn(["validate", "--schema", "s.yaml", "-o", "json"]);
    deepEqual(findingsOf(json), { "a.md": ["max_length 2:8", "type 2:11"] });
  }));

Deno.test("fix uses the schema's enums, defaults and types", () =>
  withTree({ ...GOVERNED, "a.md": page("level: High\nkind: Post\nversion: 12") }, async (tree) => {
    await tree.darn(["fix"]);
    equal(tree.read("a.md"), page('level: high\nkind: post\nversion: "12"\nstatus: todo'));
  }));

Deno.test("set gives values the schema's types, and refuses what it forbids", () =>
  withTree({ ...GOVERNED, "a.md": todo("tags: []") }, async (tree) => {
    equal((await tree.darn(["set", "a.md", "tags=[1, 2]", "weight=null", "version=2", "labels.a=3"])).stderr, "");
    equal((await tree.darn(["set", "a.md", "kind=x"])).code, 1);
    equal(tree.read("a.md"), todo('tags: ["1", "2"]\nweight: null\nversion: "2"\nlabels:\n  a: "3"'));
  }));

Deno.test("a schema that cannot be used exits 2 with the cause", () =>
  withTree({ "a.md": "", "cut.json": "{", "lost.json": '{"$ref": "gone.json"}' }, async (tree) => {
    for (
      const [file, cause] of [["cut.json", /not valid JSON/], ["lost.json", /gone\.json/], ["no.json", /no such/i]]
    ) {
      const { code, stdout, stderr } = await tree.darn(["validate", "--schema", file]);
      equal(code, 2);
      match(stdout + stderr, cause);
    }
  }));
