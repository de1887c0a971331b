#!/usr/bin/env node
// The npm package's `darn`: runs the bundle on the Deno that the package brings.

const { spawn } = require("node:child_process");
const { readFileSync } = require("node:fs");
const { constants } = require("node:os");
const { join } = require("node:path");
const process = require("node:process");

const bundle = join(__dirname, "..", "dist", "darn.js");
const flags = /deno (run .*) "\$0"/.exec(readFileSync(bundle, "utf8"))[1].split(" ");

/** Node reports a glibc version on every Linux but one with musl. The report is slow, so ask only after a failure. */
function isMusl() {
  return process.platform === "linux" && process.report.getReport().header.glibcVersionRuntime === undefined;
}

function fail(error) {
  const help = isMusl()
    ? "npm's Deno needs glibc, and this system has musl, as Alpine does. " +
      "Put the system's own Deno on the PATH (apk add deno), or use an image with glibc, such as Debian"
    : "Install darn again with its optional dependencies, which bring Deno";
  console.error(`error: Cannot start Deno: ${error.message.split("\n")[0]}\n  help: ${help}`);
  process.exit(1);
}

function findDeno() {
  try {
    // This finds the binary even where install scripts are turned off, and saves starting Node a second time.
    return require("deno/install_api.cjs").runInstall();
  } catch (error) {
    // npm has no Deno for musl, but the system may.
    return isMusl() ? "deno" : fail(error);
  }
}

const child = spawn(findDeno(), [...flags, "--no-npm", "--no-lock", bundle, ...process.argv.slice(2)], {
  stdio: "inherit",
  env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
});
// darn decides when it is safe to stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("error", fail);
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
