import { deepEqual, equal, match, ok } from "node:assert/strict";
import { hasKeys, IS_WINDOWS, withProcesses, withTree } from "../cli.ts";
import {
  countRuns,
  filesOf,
  hasFailure,
  IS_LONG,
  mended,
  mendedAmong,
  namesOf,
  undoAll,
  until,
  WRITERS,
} from "./faults.ts";

/** More than two batches, which is all that a run holds at once. */
const NAMES = namesOf(610);
const FILES = filesOf(NAMES);
const BATCH = 256;
const ATTEMPTS = 20;

const test = (name, fn) => Deno.test({ name: IS_WINDOWS ? `${name} (needs signals)` : name, ignore: IS_WINDOWS, fn });

/**
 * Stops a run early in its first batch, lets `disturb` act, and gives `check` the result. A run that was further on when it
 * stopped is tried again, so no outcome depends on timing.
 */
async function whileWriting(start, disturb, check, { files = FILES, prepare } = {}) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const wasCaught = await withTree(files, async (tree) => {
      const before = await prepare?.(tree) ?? files;
      const isWritten = (name) => tree.read(name) !== before[name];
      const run = start(tree);
      await until(run, () => isWritten(NAMES[0]));
      run.kill("SIGSTOP");
      if (NAMES.slice(0, BATCH).filter(isWritten).length > BATCH / 2) return false;
      disturb(tree, run);
      await check(tree, await run.kill("SIGCONT"));
      return true;
    });
    if (wasCaught) return;
  }
  throw new Error("No run was caught writing");
}

/** The quick form gives each command one fault in text and the other in JSON. */
const writersAt = (...indexes) => IS_LONG ? WRITERS : indexes.map((index) => WRITERS[index]);

for (const { name, start, changedIn } of writersAt(0, 3, 4)) {
  test(`files that are edited or vanish mid-run stay so, and are named: ${name}`, () => {
    // The edited file is in the batch under way, so every command has read it; the others may be unread.
    const [edited, removed, inRemovedFolder] = [NAMES[BATCH - 1], NAMES[550], NAMES.slice(600)];
    const files = filesOf(NAMES.slice(0, 600).filter((name) => name !== removed));
    files[edited] = files[edited].replace("Of", "My");
    return whileWriting((tree) => start(tree, NAMES), (tree) => {
      tree.write({ [edited]: files[edited] });
      Deno.removeSync(tree.path(removed));
      Deno.removeSync(tree.path("106"), { recursive: true });
    }, async (tree, result) => {
      equal(result.code, 1);
      const written = NAMES.filter((name) => name in files && name !== edited);
      deepEqual(mendedAmong(tree.snapshot(), files), written);
      deepEqual(changedIn(result), written);
      hasFailure(result, edited, /changed on disk/);
      for (const path of [removed, inRemovedFolder[0]]) hasFailure(result, path, /no such file/i);
      await undoAll(tree, files);
    });
  });
}

for (const { name, start, changedIn } of writersAt(1, 2, 5)) {
  test(`Ctrl-C while writing ends with a true report: ${name}`, () =>
    whileWriting((tree) => start(tree, NAMES), (_, run) => run.kill("SIGINT"), async (tree, result) => {
      equal(result.code, 130);
      match(result.stderr, /Interrupted.*darn undo/);
      deepEqual(changedIn(result), mendedAmong(tree.snapshot(), FILES));
      hasFailure(result, NAMES.at(-1), /interrupted/);
      await undoAll(tree, FILES);
    }));
}

async function fixed(tree) {
  await tree.darn(["fix"]);
  return tree.snapshot();
}

test("an interrupted undo says to run it again, which finishes it", () =>
  whileWriting(
    (tree) => tree.spawn(["undo", "-o", "json"]),
    (_, run) => run.kill("SIGINT"),
    async (tree, { code, stderr, json }) => {
      deepEqual([code, json.complete], [130, false]);
      match(stderr, /run the command again/);
      deepEqual(json.left_alone.map(({ path }) => path), mendedAmong(tree.snapshot(), FILES));
      await undoAll(tree, FILES);
    },
    { prepare: fixed },
  ));

test("an undo that was killed finishes when it is run again, and drops the run", () => {
  const files = filesOf(NAMES.slice(0, IS_LONG ? undefined : BATCH + 10));
  return whileWriting((tree) => tree.spawn(["undo"]), (_, run) => run.kill(), async (tree, { signal }) => {
    equal(signal, "SIGKILL");
    hasKeys((await tree.darn(["undo", "-o", "json"])).json, { complete: true, run_kept: false });
    deepEqual([tree.snapshot(), countRuns(tree)], [files, 0]);
  }, { files, prepare: fixed });
});

test("Ctrl-C before the first write ends the run at once, and leaves nothing", () => {
  const names = namesOf(2);
  return withTree({ ...filesOf(names), ".darn/state/lock": "" }, async (tree) => {
    using lock = Deno.openSync(tree.path(".darn/state/lock"), { read: true, write: true });
    lock.lockSync(true);
    await Promise.all(WRITERS.map(async ({ start }) => {
      const run = start(tree, names);
      ok(await run.says("Waiting for another darn process"));
      const { signal, stdout } = await run.kill("SIGINT");
      deepEqual([signal, stdout], ["SIGINT", ""]);
    }));
    deepEqual([tree.snapshot(), countRuns(tree)], [filesOf(names), 0]);
  });
});

Deno.test("of four processes at once, one claims each change, and no edit is lost", () => {
  const names = namesOf(IS_LONG ? 300 : 100);
  const files = filesOf(names);
  return withProcesses(files, async (tree) => {
    const rivals = [WRITERS[0], WRITERS[3], WRITERS[5]];
    const [other, ...results] = await Promise.all([
      tree.darn(["set", ".", "owner=me"]),
      ...rivals.map(({ start }) => start(tree, names).done),
    ]);
    for (const { code, stderr } of [other, ...results]) equal(code, 0, stderr);
    deepEqual(rivals.flatMap(({ changedIn }, index) => changedIn(results[index])), names);
    for (const name of names) equal(tree.read(name), mended(files[name]).replace("\n---", "\nowner: me\n---"));
    equal(countRuns(tree), 2);
    await undoAll(tree, files);
  });
});
