import { deepEqual, equal } from "node:assert/strict";
import { delimiter, join } from "node:path";
import { REPOSITORY } from "../cli.ts";
import { packagingTest, readProject } from "./scratch.ts";

const EMACSES = (Deno.env.get("DARN_EMACS") ?? "emacs").split(delimiter);
const SOURCES = Array.from(Deno.readDirSync(join(REPOSITORY, "editors/emacs")), ({ name }) => name)
  .filter((name) => name.endsWith(".el"));
/** Nearly all of the time is darn's own, so the tests run in one Emacs for each core. */
const SHARES = Math.min(navigator.hardwareConcurrency, 4);
/** What a reader copies from the manual. */
const [, INSTALL] = /```elisp\n([^]*?)```/.exec(readProject("docs/review/emacs.md"));

/** Gives a function that runs Emacs in a home of its own, which has a clone's package in `darn/`. */
function emacsIn(scratch, emacs) {
  for (const name of SOURCES) scratch.copy(join(REPOSITORY, "editors/emacs", name), `darn/editors/emacs/${name}`);
  const env = { ...scratch.withBinary(), HOME: scratch.root, XDG_CONFIG_HOME: scratch.path(".config") };
  return (args, cwd) => scratch.run([emacs, "-Q", "--batch", ...args], { cwd, env: { ...env, TMPDIR: scratch.root } });
}

for (const emacs of EMACSES) {
  packagingTest(`${emacs} compiles the package and checks its documentation, with no warning`, async (scratch) => {
    const run = emacsIn(scratch, emacs);
    // In one process, a file could lean on what an earlier one has loaded.
    for (const name of SOURCES) {
      const compile = ["-L", ".", "--eval", `(checkdoc-file "${name}")`, "-f", "batch-byte-compile", name];
      equal((await run(compile, "darn/editors/emacs")).output, "");
    }
  });

  packagingTest(`${emacs} installs the package as the manual says, and passes its tests`, async (scratch) => {
    const run = emacsIn(scratch, emacs);
    await run(["-f", "package-initialize", "--eval", INSTALL]);
    const tests = ["emacs_user.el", "emacs_review.el"].flatMap((name) => ["-l", join(import.meta.dirname, name)]);
    const shares = await Promise.allSettled(Array.from(
      { length: SHARES },
      (_, share) => run(["-f", "package-initialize", ...tests, "--eval", `(run-share ${share} ${SHARES})`]),
    ));
    const passed = shares.flatMap(({ value, reason }) => {
      if (reason) throw reason;
      return Array.from(value.output.matchAll(/^ +passed +\S+ +(\S+)/gm), ([, name]) => name);
    });
    deepEqual(passed.sort(), readProject("tests/packaging/emacs_review.el").match(/(?<=^\(ert-deftest )\S+/gm).sort());
  });
}
