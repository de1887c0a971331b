import { doesNotMatch, equal, match, ok } from "node:assert/strict";
import { page, stem } from "../cli.ts";
import { BAD, GOOD, packagingTest, recipe, SCHEMA } from "./scratch.ts";

packagingTest("pre-commit runs darn-fix and darn-validate", async (scratch, test) => {
  const source = await scratch.source();
  const revision = (await scratch.run(["git", "rev-parse", "HEAD"], { cwd: source })).stdout.trim();
  const cwd = await scratch.repository("app", {
    ".pre-commit-config.yaml": recipe("pre-commit").replace("/path/to/darn", source).replace("COMMIT", revision),
    "docs/.stem": SCHEMA,
    "notes/.stem": stem("schema:\n  status: { type: enum, values: [Open, Published] }"),
  });
  await scratch.run(["pre-commit", "install", "--install-hooks"], { cwd });

  await test.step("a bad commit is stopped with a readable message", async () => {
    scratch.write({ "docs/a.md": BAD }, "app");
    const { output } = await scratch.commit(cwd, { env: { SKIP: "darn-fix" }, code: 1 });
    match(output, /docs\/a\.md:2:9: error\[enum\] "Completd"[^]*Did you mean "Completed"/);
  });

  await test.step("the fix hook mends it", async () => {
    match((await scratch.commit(cwd, { code: 1 })).output, /files were modified by this hook/);
    equal(scratch.read("app/docs/a.md"), GOOD);
    await scratch.commit(cwd);
  });

  await test.step("hundreds of files in several roots are mended in parallel batches", async () => {
    const names = Array.from({ length: 200 }, (_, index) => `página ${index}.md`);
    for (const name of names) {
      // A typo that many files share is only suggested; a difference of case is safe however common.
      const miscased = BAD.replace("Completd", "completed");
      scratch.write({ [`docs/${name}`]: miscased, [`notes/${name}`]: page("status: published") }, "app");
    }
    const ungoverned = { "README.md": "# No frontmatter\n", "other/free.md": BAD };
    scratch.write(ungoverned, "app");
    await scratch.run(["git", "add", "-A"], { cwd });
    // pre-commit makes one batch for each processor.
    const { output } = await scratch.run(["pre-commit", "run", "--verbose"], { cwd, code: 1 });
    match(output, /darn validate\.+Passed/);
    doesNotMatch(output, /error[:[]/);
    if (navigator.hardwareConcurrency > 1) ok(output.split("darn validate")[1].match(/\d+ files/g).length > 1, output);
    for (const name of names) {
      equal(scratch.read(`app/docs/${name}`), GOOD);
      equal(scratch.read(`app/notes/${name}`), page("status: Published"));
    }
    for (const [name, text] of Object.entries(ungoverned)) equal(scratch.read(`app/${name}`), text);
    await scratch.commit(cwd);
    doesNotMatch((await scratch.run(["git", "ls-files"], { cwd })).stdout, /\.darn/);
  });

  await test.step("a file name that starts with a dash is not a flag", async () => {
    scratch.write({ "-draft.md": GOOD }, "app");
    await scratch.commit(cwd);
  });

  await test.step("an ungoverned file gets the syntax checks", async () => {
    scratch.write({ "other/broken.md": page("tags: [a") }, "app");
    match((await scratch.commit(cwd, { code: 1 })).output, /other\/broken\.md:\d+:\d+: error/);
    Deno.removeSync(scratch.path("app/other/broken.md"));
  });

  await test.step("a changed .stem is checked against the files that it governs", async () => {
    scratch.write({ "notes/.stem": SCHEMA }, "app");
    match((await scratch.commit(cwd, { code: 1 })).output, /notes\/página 0\.md:2:9: error\[enum\]/);
  });
});

packagingTest("the lefthook recipe guards commits", async (scratch) => {
  const env = scratch.withBinary();
  const cwd = await scratch.repository("app", { "lefthook.yml": recipe("lefthook"), ".stem": SCHEMA });
  await scratch.run(["lefthook", "install"], { cwd, env });
  await scratch.guardsCommits("app", env);
});
