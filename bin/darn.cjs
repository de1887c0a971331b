#!/usr/bin/env node
// The npm package's `darn`: runs the bundle on the Deno that the package brings.

const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");

const bundle = join(__dirname, "..", "dist", "darn.js");
const flags = /deno (run .*)/.exec(readFileSync(bundle, "utf8"))[1].split(" ");
// This finds the binary even where install scripts are turned off, and saves starting Node a second time.
const deno = require("deno/install_api.cjs").runInstall();

const child = spawn(deno, [...flags, "--no-npm", "--no-lock", bundle, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
});
// darn decides when it is safe to stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`error: Cannot start Deno: ${error.message}`);
  process.exit(1);
});
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
