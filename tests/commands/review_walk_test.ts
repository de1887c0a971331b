// The walk, through a real pseudo-terminal.
import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { IS_WINDOWS, REPOSITORY, withTree } from "../cli.ts";
import {
  EVERY_CHANGE,
  LEDGER,
  openBlocks,
  POLICY,
  recordsIn,
  review,
  RULES,
  STRICT,
  SWAPPED,
  withChange,
  withEveryChange,
} from "./reviewing.ts";

const [CTRL_C, CTRL_D] = ["\x03", "\x04"];
const FILES = { "a.md": "First line.\nSecond line.\n\nOther.\n", "b.md": "Beta.\n" };
const test = (name, work) => Deno.test(name, { ignore: IS_WINDOWS }, work);

/** Runs `darn review`, types each answer at its prompt, and gives what was on the screen. */
async function walk(tree, answers, { args = [], code = 0, env = { NO_COLOR: "1" } } = {}) {
  const through = ["python3", join(REPOSITORY, "tests/commands/typist.py"), JSON.stringify(answers)];
  const result = await tree.darn(["review", ...args, "--as", "ana@example.org"], { through, env });
  deepEqual([result.stderr, result.code], ["", code], result.stderr + result.stdout);
  return result.stdout;
}

const recorded = (tree) =>
  recordsIn(tree.exists(LEDGER) ? tree.read(LEDGER) : "")
    .map(({ verdict, target_kind, label, note }) => `${verdict} ${target_kind} ${label}${note ? ` (${note})` : ""}`);

test("each key does its work on a file, and an unknown one is asked again", () =>
  withTree({ ...FILES, "c.md": "Gamma.\n", "d.md": "Delta.\n", "e.md": "Last.\n" }, async (tree) => {
    const screen = await walk(tree, ["x", "", "A", "c", "why?", "c", "", "s", "r", "zu früh", "reject", "", "q"]);
    match(screen, /a\.md:1 \w{12} unreviewed paragraph: .*\n {4}1 \| First line\.\n {4}2 \| Second line\.\n/);
    match(screen, /a\.md, 2 open blocks\? \[a\]pprove \[r\]eject \[c\]omment \[s\]kip \[d\]escend \[q\]uit /);
    match(screen, /Recorded 4 verdicts\.\n$/);
    deepEqual(recorded(tree), [
      "approved file a.md",
      "comment file b.md (why?)",
      "rejected file c.md (zu früh)",
      "rejected file d.md",
    ]);
  }));

test("descending reaches blocks and then lines", () =>
  withTree(FILES, async (tree) => {
    const screen = await walk(tree, ["d", "d", "a", "d", "c", "hm", "r", "wrong", "s", "d", "d", "a"]);
    match(screen, /This line\? \[a\]pprove \[r\]eject \[c\]omment \[s\]kip \[q\]uit /);
    match(screen, /There is nothing more to go through\.\n$/);
    deepEqual(recorded(tree), [
      "approved line First line.",
      "comment line Second line. (hm)",
      "rejected line Second line. (wrong)",
      "approved line Beta.",
      "approved paragraph Beta.",
    ]);
    deepEqual(await openBlocks(tree), ["a.md:1 rejected: by ana@example.org: wrong", "a.md:4 unreviewed"]);
    await walk(tree, ["d", "d", "q"]);
    equal(recorded(tree).length, 5);
  }));

test("Ctrl-C and the end of the input keep the verdicts given, record no half of one, and leave no lock", async () => {
  for (const [keys, code] of [[[CTRL_C], 130], [["r", CTRL_C], 130], [[CTRL_D], 0], [["r", CTRL_D], 0]]) {
    await withTree(FILES, async (tree) => {
      await walk(tree, ["a", ...keys], { code });
      deepEqual(recorded(tree), ["approved file a.md"]);
      await review(tree, ["approve", "b.md"]);
    });
  }
});

test("text that was approved in one file is not asked about in the next", () =>
  withChange({ "z.md": "Z.\n" }, { "a.md": "Same.\n", "b.md": "Same.\n" }, async (tree) => {
    doesNotMatch(await walk(tree, ["a"], { args: ["--base", "HEAD"] }), /b\.md/);
  }));

test("a changed block is shown against HEAD, and folded only if the rest was approved", () => {
  const text = (word) => `# Pay\n\n${"Line.\n".repeat(9)}In ${word} days.\n`;
  return withChange({ "a.md": text("ten") }, { "a.md": text("two") }, async (tree) => {
    const screen = await walk(tree, ["q"]);
    match(screen, /\n {2}in # Pay\n {4}3 \| Line\.\n/);
    match(screen, /\n {3}12 - In ten days\.\n {3}12 \+ In two days\.\n {6}~ In \[-ten-\]\{\+two\+\} days\.\n/);
    tree.write({ "a.md": text("ten") });
    await review(tree, ["approve", "a.md"]);
    tree.write({ "a.md": text("two") });
    const coloured = await walk(tree, ["q"], { env: {} });
    match(coloured, /\.\.\. 6 unchanged lines/);
    equal(coloured.includes("+ In \x1b[7mtwo\x1b[27m days."), true);
  });
});

test("with a base it asks about each open change, and approving them all passes the check", async () => {
  const args = ["--base", "HEAD"];
  // The nine files have one change each, but for two that have two.
  const oneByOne = [1, 1, 2, 1, 1, 1, 2, 1, 1].flatMap((changes) => ["d", ...Array(changes).fill("a")]);
  for (const answers of [Array(9).fill("a"), oneByOne]) {
    await withEveryChange(async (tree) => {
      const screen = await walk(tree, answers, { args });
      match(screen, /a\.md, 2 open changes\?/);
      match(screen, /removed paragraph: Gone\.\n {4}1 - Gone\.\n/);
      match(screen, new RegExp(`Recorded ${EVERY_CHANGE} verdicts`));
      deepEqual(await openBlocks(tree, args), []);
      doesNotMatch(recorded(tree).join(), /Kept|Test it/);
      match(await walk(tree, [], { args }), /^Recorded 0 verdicts\. There is nothing more/);
    });
  }
});

test("a verdict on a file's blocks leaves the removals and the mode, which were not shown, as they stood", async () => {
  const base = ["--base", "HEAD"];
  for (const answers of [["a"], ["r", "no"]]) {
    await withChange({ "a.md": "Be kind.\n\nNever share keys.\n" }, { "a.md": "Be nice.\n" }, async (tree) => {
      Deno.chmodSync(tree.path("a.md"), 0o755);
      const { blocks } = (await review(tree, ["diff", "-o", "json"])).json;
      const removal = blocks.find(({ change }) => change === "removed");
      await review(tree, ["reject", removal.fingerprint, "--as", "bo@example.org"]);
      await walk(tree, answers);
      deepEqual(await openBlocks(tree, base), [
        ...answers[0] === "r" ? ["a.md:1 rejected: by ana@example.org: no"] : [],
        `a.md:${removal.line} rejected: by bo@example.org`,
        "a.md:1 unreviewed",
      ]);
    });
  }
});

test("a verdict on a file's blocks is one record and one remark, and its keys follow a rename", () =>
  withTree({ "a.md": "---\ntitle: A\n---\n# One\n\n# Two\n", "b.md": "B.\n\nC.\n" }, async (tree) => {
    await walk(tree, ["a", "c", "hm", "r", "no"]);
    equal(recorded(tree).length, 3);
    const { items } = (await review(tree, ["feedback", "-o", "json"])).json;
    deepEqual(items.map(({ kind, note, remaining }) => [kind, note, remaining]), [
      ["file", "hm", undefined],
      ["file", "no", undefined],
    ]);
    Deno.renameSync(tree.path("a.md"), tree.path("c.md"));
    deepEqual(await openBlocks(tree, ["c.md"]), []);
  }));

test("rejecting a move does not reject the text", () =>
  withChange({ "a.md": RULES, ...STRICT }, {}, async (tree) => {
    await review(tree, ["approve", "."]);
    tree.write({ "a.md": SWAPPED });
    match(await walk(tree, ["d", "r", "put it back", "s"], { args: ["--base", "HEAD"] }), /This move\?/);
    equal((await openBlocks(tree, ["--base", "HEAD"]))[0], "a.md:5 rejected: by ana@example.org: put it back");
    tree.write({ "a.md": RULES });
    deepEqual(await openBlocks(tree), []);
  }));

test("a block whose lines are approved is asked about again if its place is not", () =>
  withChange({ "a.md": "One.\n", ...STRICT }, { "b.md": "One.\n" }, async (tree) => {
    await review(tree, ["approve", "a.md:1"]);
    await walk(tree, ["d", "d", "a"], { args: ["--base", "HEAD"] });
    deepEqual(await openBlocks(tree, ["--base", "HEAD"]), []);
  }));

test("the walk says so if the policy does not count its approvals", () =>
  withTree({ "a.md": "A.\n", [POLICY]: "version: 1\nrules: [{ reviewers: [bo@example.org] }]\n" }, async (tree) => {
    match(await walk(tree, ["a"]), /warning: .*The approval of a\.md does not count/);
  }));

Deno.test("without a terminal the walk is refused, also when only flags name it", () =>
  withTree(FILES, async (tree) => {
    const { code, stderr } = await tree.darn(["review", "--base", "HEAD"]);
    equal(code, 2);
    match(stderr, /needs a terminal/);
  }));
