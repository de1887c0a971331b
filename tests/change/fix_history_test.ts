import { deepEqual, equal } from "node:assert/strict";
import { FixBoard } from "../../lib/change/fix_board.ts";
import { runFixes } from "../../lib/change/fix_run.ts";
import { fixContext } from "../../lib/lint/fix.ts";
import { mapValues, page, stem } from "../cli.ts";
import { nameOf, projectOf } from "../memory.ts";

function run(files, options = {}, withSiblings = false) {
  const project = projectOf(files);
  const board = new FixBoard(project, { least: 3, share: 0.7 });
  for (const target of project.select(["."]).targets) board.add(project.read(target), withSiblings);
  return runFixes(board, fixContext(project.view), { allowance: {}, ...options });
}

Deno.test("a finding that a fix uncovers is put down to that fix, also in another file", () => {
  const { uncovered, rounds } = run({
    ".stem": stem("schema:\n  s: {type: enum, values: [Open]}\naggregate:\n  open: count(descendants, .s == 'Open')"),
    "README.md": page("open: 0"),
    "a.md": page("s: open"),
    "b.md": page("t: @x\ns: open"),
  });
  const chain = uncovered.map(({ path, finding, by }) =>
    `${nameOf(path)} ${finding.rule} < ${nameOf(by.path)} ${by.fix.summary.type}`
  );
  deepEqual(chain.sort(), ["README.md aggregate < a.md correct_value", "b.md enum < b.md quote_scalar"]);
  deepEqual(rounds.map(({ errors }) => errors), [2, 2]);
});

Deno.test("an outlier that a fix makes is uncovered by it", () => {
  const statuses = { "a.md": "open", "b.md": "open", "c.md": "shut", "d.md": "Open" };
  const files = mapValues(statuses, (status) => page(`s: ${status}`));
  const { uncovered } = run({ ".stem": stem("schema:\n  s: {type: enum, values: [open, shut]}"), ...files }, {}, true);
  deepEqual(uncovered.map(({ path, finding, by }) => [nameOf(path), finding.rule, nameOf(by.path)]), [
    ["c.md", "outlier", "d.md"],
  ]);
});

// Each file takes two rounds: one for the key, and one for its value.
const WARNED = "schema:\n  kind: {type: enum, required: true, values: [task], severity: warn}";

Deno.test("a .stem sets the cap for its folder and below, and the option overrides it", () => {
  const files = {
    ".stem": stem(`${WARNED}\nfix: {max_rounds: 1}`),
    "a.md": page("Kind: Task"),
    "sub/.stem": "version: 2\nfix: {max_rounds: 2}\n",
    "sub/b.md": page("Kind: Task"),
  };
  const { changes, escalations } = run(files);
  deepEqual(changes.changed.map(({ after }) => after), [page("kind: Task"), page("kind: task")]);
  deepEqual(escalations, [{ afterRound: 2, remaining: 1, answer: "not_asked" }]);
  equal(run(files, { maxRounds: 2 }).stopped, undefined);
});

Deno.test("each time the cap is reached, the answer is recorded", () => {
  const files = { ".stem": stem(WARNED), "a.md": page("Kind: Task") };
  const answers = ["yes", "no"];
  const { escalations, rounds } = run(files, { maxRounds: 0, goOn: () => answers.shift() === "yes" });
  deepEqual(escalations.map(({ afterRound, answer }) => [afterRound, answer]), [[0, "yes"], [1, "no"]]);
  deepEqual(rounds, [{ errors: 0, warnings: 1, suggestions: 0 }]);
});
