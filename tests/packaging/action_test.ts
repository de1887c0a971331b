import { doesNotMatch, equal, match } from "node:assert/strict";
import { YAML } from "../deps.ts";
import { BAD, GOOD, packagingTest, readProject, SCHEMA } from "./scratch.ts";

packagingTest("the action's step annotates findings", async (scratch, test) => {
  const source = await scratch.source("the action");
  const cwd = await scratch.repository("app", { ".stem": SCHEMA, "my docs/old.md": BAD, "good/a.md": GOOD });
  const { inputs, runs: { steps: [step] } } = YAML.parse(readProject("action.yml"));
  const runStep = (given, code) => {
    const env = { CI: "true", GITHUB_ACTIONS: "true", GITHUB_ACTION_PATH: source, GITHUB_WORKSPACE: cwd };
    for (const [variable, expression] of Object.entries(step.env)) {
      const input = /inputs\.([\w-]+)/.exec(expression)[1];
      env[variable] = given[input] ?? inputs[input].default;
    }
    return scratch.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run], { cwd, env, code });
  };

  await test.step("with no inputs", async () => {
    match((await runStep({}, 1)).stdout, /^::error file=my docs\/old\.md,line=2,.*Completd/m);
  });
  await test.step("it passes on good paths", async () => {
    doesNotMatch((await runStep({ paths: "good\n" }, 0)).stdout, /::error/);
  });
  await test.step("with every input", async () => {
    scratch.write({ "my docs/new.md": BAD }, "app");
    await scratch.commit(cwd);
    const given = { paths: "good\nmy docs\n", since: "HEAD~1", args: "--strict", "sarif-file": "darn.sarif" };
    const { stdout } = await runStep(given, 1);
    match(stdout, /^::error file=my docs\/new\.md,/m);
    doesNotMatch(stdout, /old\.md/);
    equal(JSON.parse(scratch.read("app/darn.sarif")).runs[0].results.length, 1);
  });
});
