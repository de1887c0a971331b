// Work is counted as the questions that a project is asked, and the files that it calls stale.
import { deepEqual, equal, ok } from "node:assert/strict";
import { FixBoard } from "../../lib/change/fix_board.ts";
import { runFixes } from "../../lib/change/fix_run.ts";
import { fixContext } from "../../lib/lint/fix.ts";
import { page, stem } from "../cli.ts";
import { inTree, nameOf, projectOf } from "../memory.ts";

const SCHEMA = "schema:\n  status: {type: enum, values: [Done]}\n  group: {type: enum, values: [All]}";
const AGREE = "validate:\n  - {rule: agree, field: status, by: group}";
const COUNT = `derive:\n  done: count(children, .status == "Done")`;

const crowdOf = (size, frontmatter) =>
  Object.fromEntries(Array.from({ length: size }, (_, number) => [`${1000 + number}.md`, page(frontmatter)]));

function fixCounting(files) {
  const project = projectOf(files);
  let work = 0;
  const count = (object, name, amount) => {
    const real = object[name].bind(object);
    object[name] = (...args) => {
      const result = real(...args);
      work += amount(result);
      return result;
    };
  };
  count(project.view.answers, "note", () => 1);
  count(project.view.answers, "forget", ({ size }) => size);
  const board = new FixBoard(project, { least: 3, share: 1 });
  for (const target of project.select(["."]).targets) board.add(project.read(target), false);
  return { ...runFixes(board, fixContext(project.view), { allowance: {} }), work };
}

const GROWING = {
  "one group that must agree": AGREE,
  "a formula over children": COUNT,
  "a group that a formula over children gives": `derive:\n  peers: count(children, .id == id)\n${
    AGREE.replace("group", "peers")
  }`,
};

for (const [name, rules] of Object.entries(GROWING)) {
  Deno.test(`the work of fix grows in step with the files, under ${name}`, () => {
    const [small, large] = [100, 400].map((size) => {
      const run = fixCounting({ ".stem": stem(`${SCHEMA}\n${rules}`), ...crowdOf(size, "status: done\ngroup: all") });
      deepEqual([run.changes.changed.length, run.unresolved], [size, []]);
      return run.work;
    });
    ok(large < small * 6, `${small} became ${large}`);
  });
}

Deno.test("a finding that many fixes lead to is put down to the last of them", () => {
  const { uncovered } = fixCounting({
    ".stem": stem(`${SCHEMA}\n${COUNT}\nvalidate:\n  - {rule: requires, if: {done: 60}, then: {fields: [x]}}`),
    "a.md": page("status: Done"),
    ...crowdOf(60, "status: done\nx: 1"),
  });
  deepEqual(uncovered.map(({ path, by }) => [path, by.path].map(nameOf)), [["a.md", "1059.md"]]);
});

Deno.test("an update still names a check that a step has made stale before", () => {
  const project = projectOf({ ".stem": stem(AGREE), ...crowdOf(3, "status: a\ngroup: g") });
  for (const target of project.select(["."]).targets) project.check(project.read(target));
  const edit = (status) => inTree({ "1000.md": page(`status: ${status}\ngroup: g`) });
  equal(project.advance(edit("b")).stale.size, 3);
  equal(project.advance(edit("c")).stale.size, 1);
  equal(project.update(edit("d")).size, 3);
});

Deno.test("in a large group, a record that joins and differs is named by the others", () => {
  const project = projectOf({ ".stem": stem(AGREE), ...crowdOf(200, "status: a\ngroup: g") });
  const messages = () => project.check(project.view.read("/tree/1000.md")).findings.map(({ message }) => message);
  project.update(inTree({ "1150.md": page("status: b\ngroup: h") }));
  deepEqual(messages(), []);
  project.advance(inTree({ "1150.md": page("status: b\ngroup: g") }));
  deepEqual(messages(), ['status is "a" here, but "b" in 1150.md, which has the same group']);
});

Deno.test("a finding that a record's own fix uncovers is put down to it, also if a later fix concerns the record", () => {
  const { uncovered } = fixCounting({
    ".stem": stem(`${SCHEMA}\n${COUNT}\nvalidate:\n  - {rule: requires, if: {group: All}, then: {fields: [x]}}`),
    "a.md": page("group: all"),
    "b.md": page("status: done"),
  });
  deepEqual(uncovered.map(({ path, by }) => [path, by.path].map(nameOf)), [["a.md", "a.md"]]);
});
