import { deepEqual, notDeepEqual, ok } from "node:assert/strict";
import { page } from "../cli.ts";
import { BAD, BINARY, GOOD, packagingTest, SCHEMA } from "./scratch.ts";

const CHECKER = `const Ajv = require("ajv");
const ajv = new Ajv({ schemaId: "id", format: "full", allErrors: true, logger: false });
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
ajv.validate(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), require("./report.json"));
console.log(JSON.stringify(ajv.errors ?? []));`;

packagingTest("SARIF output fits the 2.1.0 schema that Microsoft ships", async (scratch) => {
  scratch.write({ "checker/package.json": "{}", "checker/check.cjs": CHECKER });
  const packages = ["@microsoft/jest-sarif@1.0.0-beta.0", "ajv@6"];
  await scratch.run(["npm", "install", "--ignore-scripts", ...packages], { cwd: "checker" });
  const errorsIn = async (report) => {
    scratch.write({ "checker/report.json": JSON.stringify(report) });
    return JSON.parse((await scratch.run(["node", "check.cjs"], { cwd: "checker" })).stdout);
  };
  const cwd = await scratch.repository("app", {
    ".stem": SCHEMA,
    "good.md": GOOD,
    "a página #1.md": BAD,
    "missing.md": page("title: A"),
    "bare.md": "Body\n",
    "broken.md": page("tags: [a"),
  });
  const sarif = async (path, code) =>
    JSON.parse((await scratch.run([BINARY, "validate", "-o", "sarif", path], { cwd, code })).stdout);

  const report = await sarif(".", 1);
  ok(report.runs[0].results.some(({ fixes }) => fixes?.length > 0));
  deepEqual(await errorsIn(report), []);
  deepEqual(await errorsIn(await sarif("good.md", 0)), []);
  report.runs[0].results[0].level = "fatal";
  notDeepEqual(await errorsIn(report), []);
});
