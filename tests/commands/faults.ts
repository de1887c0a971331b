// Trees that take a while to write, and ways to catch a run in the middle of one.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { page } from "../cli.ts";
import { report, STEM, typo } from "./reports.ts";

export const IS_LONG = Deno.env.has("DARN_FUZZ_SECONDS");

/** In the order in which darn writes them, a hundred to a folder. */
export const namesOf = (count) =>
  Array.from({ length: count }, (_, n) => `${100 + Math.floor(n / 100)}/${1000 + n}.md`);
export const oldText = (name) => page("status: completed", `Of ${name} 😀\n`);
export const mended = (text) => text.replace("completed", "Completed");
export const filesOf = (names) => ({
  ".stem": STEM,
  ...Object.fromEntries(names.map((name) => [name, oldText(name)])),
});
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Waits until `condition` holds, or the run has ended. */
export async function until(run, condition) {
  let hasEnded = false;
  run.done.then(() => hasEnded = true);
  while (!hasEnded && !condition()) await sleep(1);
}

/** The names of the files that are wholly new. Fails unless every other one is wholly old. */
export function mendedAmong(snapshot, files) {
  return Object.keys(files).filter((name) => {
    ok(snapshot[name] === files[name] || snapshot[name] === mended(files[name]), `${name} is neither old nor new`);
    return snapshot[name] !== files[name];
  });
}

export function countRuns(tree) {
  return tree.exists(".darn/state/journal") ? [...Deno.readDirSync(tree.path(".darn/state/journal"))].length : 0;
}

/** Undoes every recorded run, and expects `files`. */
export async function undoAll(tree, files, options) {
  for (let left = countRuns(tree); left > 0; left--) {
    const { code, stderr } = await tree.darn(["undo"], options);
    equal(code, 0, stderr);
  }
  equal(countRuns(tree), 0);
  deepEqual(tree.snapshot(), files);
}

const captures = (text, pattern) => Array.from(text.matchAll(pattern), (found) => found[1]);

/** Three ways to make the same change, and the files that each one's report says it changed. */
const COMMANDS = {
  "fix": {
    start: (tree, flags, options) => tree.spawn(["fix", ...flags], options),
    json({ code, json: { results, summary, complete, fix_log } }) {
      const changed = results.filter(({ fixed }) => fixed).map(({ path }) => path);
      deepEqual(fix_log.filter(({ status }) => status === "applied").map(({ path }) => path), changed);
      deepEqual([summary.fixed, complete], [changed.length, code === 0]);
      return changed;
    },
    text({ stdout }) {
      const changed = captures(stdout, /^(\S+): corrected /gm);
      equal(Number(/^Made \d+ repairs? in (\d+)/m.exec(stdout)?.[1] ?? 0), changed.length);
      return changed;
    },
  },
  "set": {
    start: (tree, flags, options) => tree.spawn(["set", ".", "status=Completed", ...flags], options),
    json({ json: { results, summary } }) {
      const changed = results.filter(({ status }) => status === "changed").map(({ path }) => path);
      equal(summary.changed, changed.length);
      return changed;
    },
    text({ stdout }) {
      const changed = captures(stdout, /^(\S+): changed$/gm);
      equal(Number(/^Changed (\d+)/m.exec(stdout)[1]), changed.length);
      return changed;
    },
  },
  "repair apply": {
    start: (tree, flags, options, names) =>
      tree.spawn(["repair", "apply", "--report", "-", ...flags], {
        ...options,
        stdin: report([typo(names, { from: "completed" })]),
      }),
    json({ code, json: { changed, complete } }) {
      equal(complete, code === 0);
      return captures(changed.join("\n"), / in (\S+)$/gm);
    },
    text: ({ stdout }) => captures(stdout, /^ {2}correct status: .* in (\S+)$/gm),
  },
};

/** Each command in each format. `changedIn(result)` is the files that it claims, with `/` between folders. */
export const WRITERS = Object.entries(COMMANDS).flatMap(([command, forms]) =>
  ["text", "json"].map((format) => ({
    name: `${command}, ${format}`,
    start: (tree, names, options) => forms.start(tree, ["-o", format], options, names),
    changedIn: (result) => forms[format](result).map((path) => path.replaceAll("\\", "/")).sort(),
  }))
);

/** Expects one line of the report, or one item of a JSON list, to give both the path and the cause. */
export function hasFailure({ stdout, stderr }, path, cause) {
  const items = stdout.startsWith("{")
    ? Object.values(JSON.parse(stdout)).flat().map((item) => JSON.stringify(item))
    : stdout.split("\n");
  const mentions = [...items, ...stderr.split("\n")].filter((item) => item.includes(path));
  match(mentions.join("\n"), cause, `${path} is not reported with ${cause}: ${mentions}`);
}
