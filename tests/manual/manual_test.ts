import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { SITES } from "../../lib/sites/site_list.ts";
import { IS_WINDOWS, REPOSITORY, stem, withTree } from "../cli.ts";
import { check } from "../memory.ts";
import { replay } from "./transcript.ts";

const read = (name) => Deno.readTextFileSync(join(REPOSITORY, name));
const pagesIn = (folder) =>
  Array.from(Deno.readDirSync(join(REPOSITORY, folder)), ({ name }) => `${folder}/${name}`)
    .filter((name) => name.endsWith(".md")).sort();

async function assertTrueToLife(name, tree, settle = String) {
  const replayed = settle(await replay(read(name), tree));
  if (Deno.env.has("DARN_UPDATE_MANUAL")) Deno.writeTextFileSync(join(REPOSITORY, name), replayed);
  equal(replayed, read(name));
}

Deno.test(
  { name: "the tutorial and the how-to pages show what darn prints", ignore: IS_WINDOWS },
  (test) =>
    withTree({}, async (handbook) => {
      // A newcomer's first steps are taken with the built program.
      handbook.startsProcesses = true;
      await assertTrueToLife("docs/tutorial.md", handbook);
      for (const name of pagesIn("docs/how-to").filter((name) => read(name).includes("```console"))) {
        await test.step(name, () =>
          withTree({}, (tree) => {
            // A page that runs `init`, or copies a fixture, starts a tree of its own.
            if (!/^\$ (?:darn init(?: \w+)?$|git init |cp -r )/m.test(read(name))) tree.copy(handbook.root);
            return assertTrueToLife(name, tree);
          }));
      }
    }),
);

for (const name of ["docs/review.md", "docs/review/policy.md", "docs/review/source.md"]) {
  Deno.test(
    { name: `${name} shows what darn prints`, ignore: IS_WINDOWS },
    () => withTree({}, (tree) => assertTrueToLife(name, tree)),
  );
}

/** Puts each time of day a minute after the one before it. */
function withSteadyTimes(page) {
  const TIME = /\d{4}-\d\d-\d\dT[\d:.]{12}Z/g;
  const times = [...new Set(page.match(TIME))].sort();
  return page.replace(TIME, (time) => new Date(Date.UTC(2026, 2, 2, 9, times.indexOf(time))).toISOString());
}

Deno.test(
  { name: "the page on reviewing shows what darn prints", ignore: IS_WINDOWS },
  () => withTree({}, (tree) => assertTrueToLife("docs/review/reviewing.md", tree, withSteadyTimes)),
);

const PAGES = [...pagesIn("docs"), ...pagesIn("docs/how-to"), ...pagesIn("docs/review")];

Deno.test("each link of the manual leads to a page and a heading", async () => {
  const findings = await check({
    ".stem": stem("site: github"),
    ...Object.fromEntries(
      ["README.md", ...PAGES, ...pagesIn("docs/links")].map((name) => [name, read(name)]),
    ),
    ...Object.fromEntries(
      Array.from(Deno.readDirSync(join(REPOSITORY, "docs/images")), ({ name }) => [`docs/images/${name}`, ""]),
    ),
  });
  deepEqual(Object.entries(findings).flatMap(([name, all]) => all.map(({ message }) => `${name}: ${message}`)), []);
});

Deno.test("the README lists each page", () => {
  for (const name of PAGES) ok(read("README.md").includes(`](${name})`), name);
});

Deno.test("each site has a page on its links", () => {
  for (const name of Object.keys(SITES)) ok(read("docs/links.md").includes(`](links/${name}.md)`), name);
});
