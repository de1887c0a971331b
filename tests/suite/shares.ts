// `deno test` gives each file an isolate, which has to load and warm up the library anew. That costs more than the tests
// do, so `deno task test` runs the few `share_*.ts` modules of this folder, and they divide the test files between them.
import { deepEqual } from "node:assert/strict";

const TESTS = new URL("../", import.meta.url);
/** The names that `deno test` itself looks for. */
const TEST_FILE = /(?:^|[._])test\.(?:tsx?|jsx?|m[jt]s)$/;

function filesIn(folder) {
  return [...Deno.readDirSync(new URL(folder, TESTS))]
    .flatMap(({ name, isDirectory }) => isDirectory ? filesIn(`${folder}${name}/`) : [folder + name])
    .sort();
}

const FILES = filesIn("");
const SHARES = FILES.filter((file) => file.startsWith("suite/share_")).map((file) => new URL(file, TESTS).href);
/** These take about half of the time, so they are dealt first, in rows that give each share about as much. */
const SLOW_FILES = [
  ["commands/large_inputs", "commands/mid_run_fuzz", "commands/long_lines_fuzz", "manual/manual"],
  ["change/move_fuzz", "project/update_fuzz", "commands/review_walk", "commands/limits"],
  ["lsp/diagnostics_fuzz", "patch/properties_fuzz", "commands/kill_fuzz", "change/same_repairs"],
  ["patch/shapes", "commands/permissions", "commands/full_disk", "commands/hostile_reports"],
].flat().map((name) => `${name}_test.ts`);
const TEST_FILES = [...new Set([...SLOW_FILES, ...FILES.filter((file) => TEST_FILE.test(file.split("/").at(-1)))])];

/** Declares the tests of every file that falls to the share whose module is at `url`. */
export async function declareShare(url) {
  const share = SHARES.indexOf(url);
  deepEqual(SHARES[share], url);
  const declare = Deno.test;
  for (const file of TEST_FILES.filter((_, index) => index % SHARES.length === share)) {
    Deno.test = (...parts) => {
      const test = definitionOf(parts);
      // Some jobs give up the right to write. A test with its own copy of the permissions loses only that.
      declare({ permissions: "inherit", ...test, name: `${file}: ${test.name}` });
    };
    await import(new URL(file, TESTS).href);
  }
  Deno.test = declare;
}

/** `Deno.test` takes a name, options and a function, apart or in one object. */
function definitionOf(parts) {
  const asObject = (part) => ({ string: { name: part }, function: { fn: part } })[typeof part] ?? part;
  return Object.assign({}, ...parts.map(asObject));
}
