import { deepEqual, equal } from "node:assert/strict";
import { crlf, IS_WINDOWS, mapValues, page, REPOSITORY, stem, withTree } from "../cli.ts";
import { accountOf, applied, corrected, FIXED, proposal, report, run, STEM, TYPO, typo } from "./reports.ts";

const pending = (rest, body) => page(["status: Pending", rest].filter(Boolean).join("\n"), body);
const set = (field, value, paths = "a.md") => proposal("set_field", field, paths, { value });
const section = (heading, value, mode, paths = "a.md") => proposal("set_section", "", paths, { heading, value, mode });
const link = (from, to, paths = "a.md") => proposal("correct_link", "", paths, { from, to });
const withRecords = (files, work) => withTree({ ".stem": STEM, ...files }, work);
const holds = (tree, files) => deepEqual(mapValues(files, (_, name) => tree.read(name)), files);
const apply = (tree, args, options) => tree.darn(["repair", "apply", ...args], options);
const NOT_ALLOWED = 'status: "Bad" is not an allowed value of status';

Deno.test("the workflow: make a report, preview it, apply it, and undo it", () =>
  withTree({ "docs/.stem": STEM, "docs/tasks/T001.md": TYPO }, async (tree) => {
    const cwd = "docs";
    const made = await tree.darn(["fix", "--all", ".", "--dry-run", "-o", "json"], { cwd });
    tree.write({ "docs/fix-proposals.json": made.stdout });
    const args = ["--report", "fix-proposals.json"];
    deepEqual((await apply(tree, [...args, "--dry-run", "-o", "json"], { cwd })).json, {
      version: 1,
      kind: "rootline/repair",
      root: tree.path("docs"),
      complete: true,
      dry_run: true,
      changed: [corrected("tasks/T001.md")],
      skipped: [],
      rejected: [],
      errors: [],
      rolled_back: [],
      would_roll_back: [],
      resolved_targets: { accepted: { "tasks/T001.md": tree.path("docs/tasks/T001.md") }, rejected: {} },
    });
    const { stdout } = await apply(tree, [...args, "--diff"], { cwd });
    deepEqual(stdout.match(/^[-+]\w.*/gm), ["-status: Completd", "+status: Completed"]);
    deepEqual([tree.read("docs/tasks/T001.md"), tree.exists("docs/.darn")], [TYPO, false]);
    const real = await apply(tree, args, { cwd });
    deepEqual([real.code, real.stdout, real.stderr], [0, `Applied (1)\n  ${corrected("tasks/T001.md")}\n`, ""]);
    holds(tree, { "docs/tasks/T001.md": FIXED });
    await tree.darn(["undo"], { cwd });
    holds(tree, { "docs/tasks/T001.md": TYPO });
  }));

Deno.test("a report kept in another folder applies to the folder that was scanned", () =>
  withTree({ "docs/.stem": STEM, "docs/a.md": TYPO, "artifacts/a.md": TYPO }, async (tree) => {
    const made = await tree.darn(["fix", "--all", "docs/", "--dry-run", "-o", "json"]);
    tree.write({ "artifacts/repairs.json": made.stdout });
    deepEqual((await apply(tree, ["--report", "artifacts/repairs.json", "-o", "json"])).json, {
      version: 1,
      kind: "rootline/repair",
      root: tree.path("docs"),
      complete: true,
      dry_run: false,
      changed: [corrected("a.md")],
      skipped: [],
      rejected: [],
      errors: [],
      rolled_back: [],
    });
    holds(tree, { "docs/a.md": FIXED, "artifacts/a.md": TYPO });
  }));

Deno.test("the root is --root, else the report's root, else its path, else its folder", () => {
  const rungs = ["flag", "root", "path", "reports"];
  return withRecords(Object.fromEntries(rungs.map((rung) => [`${rung}/a.md`, TYPO])), async (tree) => {
    const both = { root: tree.path("root"), path: "path" };
    const cases = [[both, "--root", "flag"], [both], [{ root: "", path: "path" }], [{ root: null }]];
    for (const [index, [recorded, ...flags]] of cases.entries()) {
      tree.write({ "reports/r.json": report([typo("a.md")], recorded) });
      const { json } = await apply(tree, ["--report", "reports/r.json", "-o", "json", ...flags]);
      equal(json.root, tree.path(rungs[index]));
      deepEqual(rungs.map((rung) => tree.read(`${rung}/a.md`)), rungs.map((_, at) => at <= index ? FIXED : TYPO));
    }
    deepEqual(await applied(tree, [typo("a.md")], "--root", "gone"), {
      code: 1,
      errors: [`the root ${tree.path("gone")} is not a folder; give the right one with --root`],
    });
  });
});

Deno.test("only version 1 of rootline/proposals is taken, and its list may be null", () =>
  withRecords({ "a.md": TYPO }, async (tree) => {
    for (
      const [envelope, message] of [
        [{ kind: "rootline/analyze" }, "wrong report kind: rootline/analyze (expected rootline/proposals)"],
        [{ version: 2 }, 'unsupported report version: "2" (expected the number 1)'],
      ]
    ) {
      const { code, stdout, stderr } = await apply(tree, ["--report", "-"], {
        stdin: report([typo("a.md")], envelope),
      });
      deepEqual([code, stdout, stderr.split("\n")[0]], [2, "", `error: ${message}`]);
    }
    const { code, stdout } = await apply(tree, ["--report", "-"], { stdin: report(null) });
    deepEqual([code, stdout], [0, `No repairs applied in ${tree.root}\n`]);
    holds(tree, { "a.md": TYPO });
  }));

Deno.test("every type of repair applies, and applying it again touches nothing", () => {
  const same = { from: "Pending", to: "Completed" };
  const migration = { from: "Pending (blocked by T1)", to: "Pending", wiki_links: ["[[blocks:T1]]"] };
  const blocked = "status: Pending (blocked by T1)";
  const cases = {
    "correct.md": [crlf(page("status: Completd # why")), typo([]), crlf(page("status: Completed # why"))],
    "nulls.md": [
      TYPO,
      typo([], { applicability: null, value: null, wiki_links: null, from_representation: "" }),
      FIXED,
    ],
    "add.md": [
      page("# note"),
      proposal("add_field", "status", [], { value: "Pending" }),
      page("# note\nstatus: Pending"),
    ],
    "bare.md": ["Body\n", proposal("add_field", "status", [], { value: "", to: "Pending" }), pending()],
    "siblings.md": [pending(), proposal("infer_from_siblings", "owner", [], { value: "a" }), pending("owner: a")],
    "children.md": [pending(), proposal("infer_from_children", "owner", [], { to: "a" }), pending("owner: a")],
    "extract.md": [
      pending("", "**Owner**: a\n"),
      proposal("extract_body", "owner", [], { from: "a", to: "a" }),
      pending("owner: a", "**Owner**: a\n"),
    ],
    "outlier.md": [pending(), proposal("correct_outlier", "status", [], same), FIXED],
    "aggregate.md": [pending(), proposal("propagate_aggregate", "status", [], same), FIXED],
    "migrate.md": [
      page(blocked, "# T\n\n## S\n"),
      proposal("migrate_value", "status", [], migration),
      pending("", "# T\n\n[[blocks:T1]]\n\n## S\n"),
    ],
    "echo.md": [
      page(`${blocked}\nowner: ana`, "ana\n"),
      proposal("migrate_value", "status", [], migration),
      pending("owner: ana", "ana\n\n[[blocks:T1]]\n"),
    ],
    "rename.md": [
      page("Status: Pending"),
      proposal("rename_field", "status", [], { from: "Status", to: "status" }),
      pending(),
    ],
    "quote.md": [pending("owner: a: b"), proposal("quote_scalar", "owner", []), pending('owner: "a: b"')],
    "set.md": [pending(), set("status", "Completed"), FIXED],
    "link.md": [pending("", "[[T1]]\n"), { ...link("T1", "T1-x"), field: null }, pending("", "[[T1-x]]\n")],
    "replace.md": [
      pending("", "## A\n\nx\n\n### B\n\n## C\n"),
      section("## A", "y"),
      pending("", "## A\n\ny\n\n## C\n"),
    ],
    "append.md": [pending("", "## A\n\nx\n"), section("## A", "y", "append"), pending("", "## A\n\nx\n\ny\n")],
    "create.md": [pending(), section("## A", "y", "create"), pending("", "Body\n\n## A\n\ny\n")],
  };
  const names = Object.keys(cases);
  const proposals = names.map((name) => ({ ...cases[name][1], paths: [name] }));
  return withRecords({ ...mapValues(cases, ([before]) => before), "T1.md": FIXED, "T1-x.md": FIXED }, async (tree) => {
    const preview = await applied(tree, proposals, "--dry-run");
    const real = await applied(tree, proposals);
    deepEqual(real, { code: 0, changed: preview.changed });
    deepEqual(real.changed.map((label) => label.split(" in ").at(-1)), names);
    const after = mapValues(cases, ([, , after]) => after);
    holds(tree, after);
    for (const name of names) Deno.utimeSync(tree.path(name), 1000, 1000);
    const { skipped, ...rest } = await applied(tree, proposals);
    deepEqual([skipped.length, rest], [names.length, { code: 0 }]);
    holds(tree, after);
    deepEqual(names.filter((name) => Deno.statSync(tree.path(name)).mtime.getTime() !== 1_000_000), []);
  });
});

Deno.test("a file's proposals compose in order, and only the final document is validated", () =>
  withRecords({ "a.md": pending("", "[[a]] [[a]]\n"), "b.md": pending(), "c.md": FIXED }, async (tree) => {
    const proposals = [
      set("status", "Completd"),
      typo("./a.md"),
      link("[[a]]", "[[b]]"),
      link("[[b]]", "[[c]]"),
      link("absent", "x"),
      link(undefined, "x"),
      link("[[a]]", "[[a]]"),
      set("status", "Completed", "b.md"),
      set("status", "Pending", "b.md"),
    ];
    const expected = {
      code: 0,
      changed: [
        'set status="Completd" in a.md',
        corrected("./a.md"),
        "correct link: [[a]] -> [[b]] in a.md",
        "correct link: [[b]] -> [[c]] in a.md",
      ],
      skipped: [
        ...Array(3).fill("correct_link in a.md: no content change"),
        ...["Completed", "Pending"].map((to) =>
          `set status="${to}" in b.md: the file's proposals together change nothing`
        ),
      ],
    };
    deepEqual(await applied(tree, proposals, "--dry-run"), expected);
    deepEqual(await applied(tree, proposals), expected);
    holds(tree, { "a.md": page("status: Completed", "[[c]] [[a]]\n"), "b.md": pending() });
  }));

Deno.test("stale proposals, and those for a schema, are rejected with exit 0", () =>
  withRecords({ "a.md": pending(), "b.md": TYPO }, async (tree) => {
    const schemaTypes = ["extend_enum", "add_aggregate", "remove_stem_field"];
    const migrations = [
      "schema_evolution",
      "remove_field",
      "loosen_required",
      "change_type",
      "replace_enum_values",
      "loosen_severity",
    ];
    deepEqual(
      await applied(tree, [
        ...[...schemaTypes, ...migrations, "create_stem"].map((type) => proposal(type, "status", "a.md")),
        typo(["a.md", "b.md"]),
        typo("a.md", { field: "owner" }),
        proposal("add_field", "status", "a.md", { value: "Completed" }),
        proposal("extract_body", "owner", "a.md", { from: "ana", to: "ana" }),
      ]),
      {
        code: 0,
        changed: [corrected("b.md")],
        rejected: [
          ...[
            ...schemaTypes.map((type) => `${type} changes a schema; use darn schema apply`),
            ...migrations.map((type) => `${type} records a schema migration, and repairs nothing`),
            'unknown proposal type "create_stem"',
          ].map((reason, index) => `proposal ${index + 1}: ${reason}`),
          'correct_value status in a.md: it is "Pending" now, not "Completd"',
          "correct_value owner in a.md: the key is not there",
          'add_field status in a.md: it is already there, as "Pending"',
          'extract_body owner in a.md: the body no longer says "ana"',
        ],
      },
    );
    holds(tree, { ".stem": STEM, "a.md": pending(), "b.md": FIXED });
  }));

Deno.test("from_representation must match exactly, so a second application is rejected", () =>
  withRecords({ "a.md": pending("t: 2024-01-02\nb: True\ni: 042") }, async (tree) => {
    const quote = (field, from, from_representation, rest) =>
      proposal("correct_value", field, "a.md", { from, to: from, from_representation, ...rest });
    const good = [quote("t", "2024-01-02", "timestamp"), quote("b", "True", "boolean"), quote("i", "042", "integer")];
    const misuse = "from_representation goes only with a correct_value that quotes a timestamp, boolean or integer";
    const bad = [
      quote("i", "42", "integer"),
      quote("i", "042", "boolean"),
      quote("i", "042", "octal"),
      quote("i", "042", "integer", { to: "42" }),
      quote("i", "042", "integer", { type: "set_field" }),
    ];
    deepEqual(await applied(tree, [...bad, ...good]), {
      code: 0,
      changed: good.map(({ field, from }) => `correct ${field}: "${from}"->"${from}" in a.md`),
      rejected: [
        "correct_value i in a.md: it is no longer the integer 42",
        "correct_value i in a.md: it is no longer the boolean 042",
        ...["correct_value", "correct_value", "set_field"].map((type) => `${type} i in a.md: ${misuse}`),
      ],
    });
    holds(tree, { "a.md": pending('t: "2024-01-02"\nb: "True"\ni: "042"') });
    deepEqual(await applied(tree, good), {
      code: 0,
      rejected: good.map((p) =>
        `correct_value ${p.field} in a.md: it is no longer the ${p.from_representation} ${p.from}`
      ),
    });
  }));

Deno.test("set_field is type-strict, goes on past an equal value, and writes the declared type", () =>
  withRecords(
    { "a.md": pending("s: x\nb: true\ni: 1"), "b.md": pending(), "c.md": pending('count: "3"') },
    async (tree) => {
      const { code, skipped } = await applied(tree, [
        set("s", "x", ["a.md", "b.md"]),
        set("b", "true"),
        set("i", "1"),
        set("empty", undefined),
        ...Object.entries({ count: "3", done: "true", due: "2024-01-02", tags: "[a, b]", owner: "7" })
          .map(([field, value]) => set(field, value, "c.md")),
      ]);
      deepEqual([code, skipped], [0, ["set_field s in a.md: already applied"]]);
      holds(tree, {
        "a.md": pending('s: x\nb: "true"\ni: "1"\nempty: ""'),
        "b.md": pending("s: x"),
        "c.md": pending('count: 3\ndone: true\ndue: 2024-01-02\ntags:\n  - a\n  - b\nowner: "7"'),
      });
    },
  ));

Deno.test("unsafe proposals wait for --unsafe-fixes, and engine-chosen values for --fill-missing", () =>
  withRecords({ "a.md": TYPO, "b.md": pending() }, async (tree) => {
    const add = (field, value, value_source) => proposal("add_field", field, "b.md", { value, value_source });
    const proposals = [
      typo("a.md", { applicability: "unsafe" }),
      add("x", "1st", "enum_first"),
      add("w", undefined, "empty"),
      add("z", "d", "schema_default"),
    ];
    const chosen = [["x", "enum_first"], ["w", "empty"]].map(([field, source]) =>
      `add_field ${field} in b.md: its value is engine-chosen (${source}); --fill-missing applies it`
    );
    deepEqual(await applied(tree, proposals), {
      code: 0,
      changed: ['add z="d" in b.md'],
      skipped: ["correct_value status in a.md: it is unsafe; --unsafe-fixes applies it", ...chosen],
    });
    deepEqual((await applied(tree, proposals, "--unsafe-fixes", "--dry-run")).changed, [corrected("a.md")]);
    await run(tree, proposals, "--fill-missing");
    holds(tree, { "a.md": TYPO, "b.md": pending('z: d\nx: 1st\nw: ""') });
  }));

Deno.test("an invalid result is rolled back whole, never reaches the disk, and is predicted by a dry run", () =>
  withRecords({ "a.md": pending(), "b.md": TYPO }, async (tree) => {
    const failing = [section("## A", "x", "create"), set("status", "Bad")];
    const failure = [{ path: "a.md", errors: [NOT_ALLOWED] }];
    const changed = [corrected("b.md")];
    Deno.utimeSync(tree.path("a.md"), 1000, 1000);
    deepEqual(await applied(tree, [...failing, typo("b.md")], "--dry-run"), {
      code: 0,
      changed,
      would_roll_back: failure,
    });
    deepEqual(await applied(tree, [...failing, typo("b.md")]), { code: 1, changed, rolled_back: failure });
    const { code, stdout, stderr } = await apply(tree, ["--report", "-", "-o", "table"], { stdin: report(failing) });
    deepEqual([code, stdout, stderr], [
      1,
      `Rolled back (1)\n  a.md: ${NOT_ALLOWED}\n`,
      "error: apply failed: 0 in errors, 1 rolled back\n",
    ]);
    holds(tree, { "a.md": pending(), "b.md": FIXED });
    equal(Deno.statSync(tree.path("a.md")).mtime.getTime(), 1_000_000);
  }));

Deno.test("--allow-remaining-errors accepts only errors that were there before, about another key", () => {
  const rule = "validate:\n  - {rule: requires, if: {status: Completed}, then: {fields: [owner]}}\n";
  const files = { "a.md": page("status: Bad"), "b.md": page("status: Worse"), "c.md": pending("t: a: b") };
  return withRecords({ ...files, ".stem": STEM + rule, "d.md": page("status: Bad\nt: a: b") }, async (tree) => {
    deepEqual(await applied(tree, [set("owner", "ana")]), {
      code: 1,
      rolled_back: [{ path: "a.md", errors: [NOT_ALLOWED] }],
    });
    const { changed, rolled_back } = await applied(tree, [
      set("owner", "ana"),
      set("status", "Bad", "b.md"),
      proposal("quote_scalar", "t", ["c.md", "d.md"]),
      set("status", "Completed", "c.md"),
    ], "--allow-remaining-errors");
    deepEqual(changed, ['set owner="ana" in a.md', "quote t in d.md"]);
    deepEqual(rolled_back.map(({ path, errors }) => `${path} ${errors[0].split(":")[0]}`), [
      "b.md status",
      "c.md owner",
    ]);
    holds(tree, { ...files, "a.md": page("status: Bad\nowner: ana") });
  });
});

Deno.test("what cannot be done is an error, in a dry run too, and stops nothing else", () =>
  withRecords({ "a.md": TYPO, "b.md": pending(), "folder.md/x.md": "" }, async (tree) => {
    const proposals = [
      typo(["gone.md", "folder.md", "a.md"]),
      section("## A", "x"),
      section("## A", "x", "prepend"),
      set("status", "Bad", "b.md"),
    ];
    const expected = {
      code: 1,
      changed: [corrected("a.md")],
      errors: [
        "correct_value status in gone.md: Cannot read the file: no such file or folder",
        "correct_value status in folder.md: Cannot read the file: it is not a regular file",
        'set_section ## A in a.md: There is no heading "## A"; mode "create" adds it',
        'set_section ## A in a.md: "mode" must be replace, append or create',
      ],
    };
    const failure = [{ path: "b.md", errors: [NOT_ALLOWED] }];
    deepEqual(await applied(tree, proposals, "--dry-run"), { ...expected, would_roll_back: failure });
    deepEqual(await applied(tree, proposals), { ...expected, rolled_back: failure });
    holds(tree, { "a.md": FIXED, "b.md": pending() });
  }));

Deno.test("a record whose schema is unusable is left alone, with exit 2", () =>
  withRecords({ "a.md": TYPO, "sub/.stem": stem("schema: ["), "sub/a.md": TYPO }, async (tree) => {
    deepEqual(await applied(tree, [typo(["sub/a.md", "a.md"])]), {
      code: 2,
      changed: [corrected("a.md")],
      errors: ["correct_value status in sub/a.md: its schema cannot be used; see darn validate"],
    });
    holds(tree, { "a.md": FIXED, "sub/a.md": TYPO });
  }));

Deno.test(
  "a repair keeps the file's permissions, and leaves no staging file",
  { ignore: IS_WINDOWS },
  () =>
    withRecords({ "a.md": TYPO }, async (tree) => {
      Deno.chmodSync(tree.path("a.md"), 0o640);
      await run(tree, [typo("a.md")]);
      equal(Deno.statSync(tree.path("a.md")).mode & 0o777, 0o640);
      deepEqual(tree.snapshot(), { ".stem": STEM, "a.md": FIXED });
    }),
);

Deno.test("a stored version 1 report still applies", () =>
  withTree({}, async (tree) => {
    const fixture = `${REPOSITORY}fixtures/formats/proposals_v1`;
    tree.copy(`${fixture}/before`, "docs");
    tree.copy(`${fixture}/after`, "expected");
    const args = ["--report", `${fixture}/proposals.json`, "--root", "docs", "--unsafe-fixes", "-o", "json"];
    const { changed, ...rest } = accountOf(await apply(tree, args));
    deepEqual([changed.length, rest], [10, { code: 0 }]);
    const records = Object.keys(tree.snapshot("expected/"));
    equal(records.length, 8);
    for (const name of records) equal(tree.read(name.replace("expected", "docs")), tree.read(name));
  }));
