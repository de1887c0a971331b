import { deepEqual, equal, ok } from "node:assert/strict";
import { page, withProcesses } from "../cli.ts";

Deno.test("a second process waits for the lock, and then reads afresh", () =>
  withProcesses({ "a.md": page("a: 1"), ".darn/state/lock": "" }, async (tree) => {
    const lock = Deno.openSync(tree.path(".darn/state/lock"), { read: true, write: true });
    let run;
    try {
      lock.lockSync(true);
      run = tree.spawn(["set", "a.md", "b=2"]);
      ok(await run.says("Waiting for another darn process"));
      equal(tree.read("a.md"), page("a: 1"));
      tree.write({ "a.md": page("a: newer") });
    } finally {
      lock.close();
    }
    equal((await run.done).code, 0);
    equal(tree.read("a.md"), page("a: newer\nb: 2"));
  }));

Deno.test("processes that run at once lose none of each other's edits", () =>
  withProcesses({ "a.md": page("l:\n  - a") }, async (tree) => {
    const results = await Promise.all([..."bcde"].map((item) => tree.darn(["append", "a.md", `l=${item}`])));
    deepEqual(results.map(({ code }) => code), [0, 0, 0, 0]);
    deepEqual(tree.read("a.md").match(/(?<= - )./g).sort(), [..."abcde"]);
  }));
