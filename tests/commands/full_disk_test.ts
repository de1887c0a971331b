import { deepEqual, equal } from "node:assert/strict";
import { IS_WINDOWS, withTree } from "../cli.ts";
import { filesOf, hasFailure, mendedAmong, namesOf, undoAll, WRITERS } from "./faults.ts";

const KIB = 1024;
const NAMES = namesOf(3);
const [FIRST, LARGE, LAST] = NAMES;
const FILES = filesOf(NAMES);
FILES[LARGE] += "A long body.\n".repeat(80 * KIB);

function succeeds(program, ...args) {
  try {
    return new Deno.Command(program, { args }).outputSync().success;
  } catch {
    return false;
  }
}

const mount = (folder) => succeeds("mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder);

/** In both kinds of tree, `leave(bytes)` gives the options of a run with that much room, and `free()` ends the want. */
function withSmallDisk(work) {
  return withTree({}, async (tree) => {
    equal(mount(tree.root), true);
    try {
      tree.write(FILES);
      const ballast = tree.path("ballast");
      await work(tree, {
        cause: /no space left/,
        leave(bytes) {
          try {
            Deno.writeFileSync(ballast, new Uint8Array(4 * KIB * KIB));
          } catch { /* the disk is full */ }
          Deno.truncateSync(ballast, Deno.statSync(ballast).size - bytes);
        },
        free: () => Deno.removeSync(ballast),
      });
    } finally {
      await tree.stopAll();
      succeeds("umount", tree.root);
    }
  });
}

function withSizeLimit(work) {
  return withTree(FILES, (tree) =>
    work(tree, {
      cause: /file too large/,
      leave: (bytes) => ({ through: ["sh", "-c", `trap "" XFSZ; ulimit -f ${bytes / 512}; exec "$@"`, "sh"] }),
      free() {},
    }));
}

const canMount = Deno.build.os === "linux" &&
  await withTree({}, (tree) => mount(tree.root) && succeeds("umount", tree.root));
const withLittleRoom = canMount ? withSmallDisk : withSizeLimit;
const test = (name, fn) =>
  Deno.test({ name: IS_WINDOWS ? `${name} (needs a tmpfs or ulimit)` : name, ignore: IS_WINDOWS, fn });

for (const { name, start, changedIn } of WRITERS) {
  test(`a file for which there is no room stays whole and is named, and the others are written: ${name}`, () =>
    withLittleRoom(async (tree, { cause, leave, free }) => {
      const result = await start(tree, NAMES, leave(256 * KIB)).done;
      free();
      equal(result.code, 1);
      deepEqual(mendedAmong(tree.snapshot(), FILES), [FIRST, LAST]);
      deepEqual(changedIn(result), [FIRST, LAST]);
      hasFailure(result, LARGE, cause);
      await undoAll(tree, FILES);
    }));
}

test("wherever in darn's own state the room ends, the report is true and a later run recovers", async () => {
  for (const pages of [0, 1, 2, 3, 4]) {
    await withLittleRoom(async (tree, { cause, leave, free }) => {
      const { start, changedIn } = WRITERS[pages];
      const result = await start(tree, NAMES, leave(pages * 4 * KIB)).done;
      free();
      equal(result.code, 1);
      deepEqual(result.stdout === "" ? [] : changedIn(result), mendedAmong(tree.snapshot(), FILES));
      hasFailure(result, result.stdout === "" ? ".darn/state" : LARGE, cause);
      equal((await tree.darn(["fix"])).code, 0);
      deepEqual(mendedAmong(tree.snapshot(), FILES), NAMES);
      equal(tree.read(".darn/state/.gitignore"), "*\n");
      await undoAll(tree, FILES);
    });
  }
});

test("an undo that runs out of room keeps the run, and can be repeated", () =>
  withLittleRoom(async (tree, { cause, leave, free }) => {
    await tree.darn(["fix"]);
    const result = await tree.darn(["undo", "-o", "json"], leave(256 * KIB));
    free();
    deepEqual([result.code, result.json.restored], [1, [FIRST, LAST]]);
    hasFailure(result, LARGE, cause);
    await undoAll(tree, FILES);
  }));
