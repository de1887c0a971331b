import { equal, ok } from "node:assert/strict";
import { withTree } from "../cli.ts";
import { countRuns, filesOf, IS_LONG, mendedAmong, namesOf, sleep, undoAll, until } from "./faults.ts";

const KILLS = Number(Deno.env.get("DARN_KILLS") ?? (IS_LONG ? 200 : 2));
/** The quick form still fills more than two batches of writes. */
const NAMES = namesOf(IS_LONG ? 2000 : 600);
const FILES = filesOf(NAMES);

function hasJournalledFiles(tree) {
  const journals = countRuns(tree) === 0 ? [] : [...Deno.readDirSync(tree.path(".darn/state/journal"))];
  return journals.some(({ name }) => tree.read(`.darn/state/journal/${name}`).includes('"reverse"'));
}

Deno.test("after a kill at any moment every file is whole, the next run finishes, and undo restores all", () =>
  withTree(FILES, async (tree) => {
    const landed = { beforeWriting: 0, midWrite: 0, afterWriting: 0, withStagingFiles: 0, runsThatEndedFirst: 0 };
    let duration = 0;
    for (let kills = 0, round = 0; kills < KILLS; round++) {
      ok(round < 2 * KILLS + 20, "the runs keep ending before they are killed");
      const start = performance.now();
      const run = tree.spawn(["fix"]);
      // Most of a run is reading, so one kill waits for the journal, and every other for a random file to be written.
      if (round === 1) await until(run, () => hasJournalledFiles(tree));
      else if (round % 2 === 0) {
        const index = Math.floor(Math.random() * NAMES.length);
        await until(run, () => tree.read(NAMES[index]) !== FILES[NAMES[index]]);
        duration = performance.now() - start;
      } else await sleep(Math.random() * duration * 1.1);
      const { code } = await run.kill();

      const killed = tree.snapshot();
      const written = mendedAmong(killed, FILES).length;
      const others = Object.keys(killed).filter((name) => !(name in FILES));
      for (const name of others) ok(/\/\.darn-\w+\.tmp$/.test(name), name);
      if (code === 0) landed.runsThatEndedFirst++;
      else {
        kills++;
        const isUntouched = written + others.length === 0;
        landed[isUntouched ? "beforeWriting" : written < NAMES.length ? "midWrite" : "afterWriting"]++;
        if (others.length > 0) landed.withStagingFiles++;
      }

      const next = await tree.darn(["fix"]);
      equal(next.code, 0, next.stderr);
      const finished = tree.snapshot();
      equal(mendedAmong(finished, FILES).length, NAMES.length);
      equal(Object.keys(finished).length, Object.keys(FILES).length, "a staging file is left");
      ok(countRuns(tree) <= 2);
      // A run that was killed before its first write looks like one that was stashed, so undo keeps it until told.
      if (written === 0 && countRuns(tree) === 2) {
        for (const args of [["undo"], ["undo", "--forget"]]) equal((await tree.darn(args)).code, 0);
      }
      await undoAll(tree, FILES);
      if (IS_LONG && code !== 0 && (kills % 10 === 0 || kills === KILLS)) {
        console.log(`${kills} kills: ${JSON.stringify(landed)}`);
      }
    }
  }));
