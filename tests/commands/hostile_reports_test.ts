import { deepEqual, equal, ok } from "node:assert/strict";
import { Buffer } from "node:buffer";
import { IS_WINDOWS, page, withProcesses } from "../cli.ts";
import { accountOf, applied, corrected, FIXED, proposal, report, run, STEM, TYPO, typo } from "./reports.ts";

const NEEDS_LINKS = { ignore: IS_WINDOWS };

/** A tree with a record beside it, which must be all that is there, and unchanged, afterwards. */
const withNeighbour = (files, work) =>
  withProcesses({ ".stem": STEM, "a.md": TYPO, "../outside/a.md": TYPO, ...files }, async (tree) => {
    await work(tree);
    deepEqual([...Deno.readDirSync(tree.outside)].map(({ name }) => name), ["a.md"]);
    equal(tree.read("../outside/a.md"), TYPO);
  });

/** Each path is refused for its reason, and takes the good path of its proposal with it. */
async function refuses(tree, reasons) {
  const before = tree.snapshot();
  const proposals = Object.keys(reasons).map((path) => typo(["a.md", path]));
  const rejected = Object.entries(reasons).map(([path, reason]) =>
    `containment violation: path ${JSON.stringify(path)} ${reason} (root ${JSON.stringify(tree.root)})`
  );
  deepEqual((await run(tree, proposals, "--dry-run")).json.resolved_targets, { accepted: {}, rejected: reasons });
  deepEqual(await applied(tree, proposals), { code: 0, rejected });
  deepEqual(tree.snapshot(), before);
}

/** Applies a report, and calls `meanwhile` while the run waits for the lock. */
async function whileWaiting(tree, proposals, rest, meanwhile) {
  tree.write({ ".darn/state/lock": "", "r.json": report(proposals, rest) });
  const lock = Deno.openSync(tree.path(".darn/state/lock"), { read: true, write: true });
  let running;
  try {
    lock.lockSync(true);
    running = tree.spawn(["repair", "apply", "--report", "r.json", "-o", "json"]);
    ok(await running.says("Waiting for another darn process"));
    meanwhile();
  } finally {
    lock.close();
  }
  return accountOf(await running.done);
}

function swapForLink(tree, folder) {
  Deno.renameSync(tree.path(folder), tree.path("moved"));
  Deno.symlinkSync(tree.outside, tree.path(folder));
}

Deno.test("a path cannot leave the root by its spelling", () =>
  withNeighbour({ "../tree-2/a.md": TYPO }, (tree) =>
    refuses(tree, {
      "../outside.md": "escapes root",
      "../outside/a.md": "escapes root",
      "gone/../../outside/a.md": "escapes root",
      "../tree-2/a.md": "escapes root",
      "..": "escapes root",
      [tree.path("../outside/a.md")]: "is absolute",
      [tree.path("a.md")]: "is absolute",
      "": "is not a file name",
      "a\0.md": "is not a file name",
      "\ud800.md": "is not a file name",
    })));

Deno.test(
  "a path cannot leave the root by a symbolic link",
  NEEDS_LINKS,
  () =>
    withNeighbour({ ".git/a.md": TYPO, "a.txt": TYPO }, async (tree) => {
      const links = {
        "file.md": "../outside/a.md",
        "chain.md": "file.md",
        folder: tree.outside,
        "dangling.md": "../outside/new.md",
        nowhere: "gone",
        "loop.md": "loop.md",
        git: ".git",
        "stem.md": ".stem",
        "text.md": "a.txt",
      };
      for (const [name, to] of Object.entries(links)) Deno.symlinkSync(to, tree.path(name));
      const dangling = "goes through a dangling symbolic link";
      await refuses(tree, {
        "file.md": "escapes root",
        "chain.md": "escapes root",
        "folder/a.md": "escapes root",
        "folder/new/new.md": "escapes root",
        "dangling.md": dangling,
        "nowhere/a.md": dangling,
        "loop.md": dangling,
        "git/a.md": "is inside .git",
        "stem.md": "is not a Markdown file",
        "text.md": "is not a Markdown file",
      });
      equal(tree.read(".git/a.md"), TYPO);
    }),
);

Deno.test(
  "a link within the root is followed and kept, and two names are one file",
  NEEDS_LINKS,
  () =>
    withNeighbour({}, async (tree) => {
      Deno.symlinkSync("a.md", tree.path("alias.md"));
      deepEqual(await applied(tree, [typo(["alias.md", "a.md"])]), {
        code: 0,
        changed: [corrected("alias.md")],
        skipped: ["correct_value status in a.md: already applied"],
      });
      deepEqual([tree.read("a.md"), Deno.readLinkSync(tree.path("alias.md"))], [FIXED, "a.md"]);
    }),
);

Deno.test("only records change: nothing in .git, ignored, out of scope or of another kind", () =>
  withNeighbour({
    ".stem": `${STEM}scope:\n  match: "*.md"\n`,
    ".stemignore": "vendor/\n",
    ...Object.fromEntries([".git/a.md", "sub/.git/a.md", "a.txt", "a.mdx", "vendor/a.md"].map((name) => [name, TYPO])),
  }, async (tree) => {
    await refuses(tree, {
      ".git/a.md": "is inside .git",
      ".GIT/a.md": "is inside .git",
      "sub/.git/a.md": "is inside .git",
      ".git/config": "is inside .git",
      ".stem": "is not a Markdown file",
      "a.txt": "is not a Markdown file",
      ".": "is not a Markdown file",
      "a.mdx": "is not a record: it is outside the scope of its .stem",
      "vendor/a.md": "is not a record: it is listed in a .stemignore",
    });
    deepEqual(await applied(tree, [typo("a.md")], "--root", ".git"), {
      code: 0,
      rejected: [`containment violation: path "a.md" is inside .git (root ${JSON.stringify(tree.path(".git"))})`],
    });
    deepEqual([tree.read(".git/a.md"), tree.read("sub/.git/a.md")], [TYPO, TYPO]);
  }));

Deno.test("a wrong type in any part of a proposal rejects that proposal alone", () =>
  withNeighbour({ "b.md": TYPO }, async (tree) => {
    const texts = ["value", "value_source", "from", "to", "from_representation", "aggregate_expr", "heading", "mode"];
    const reasons = {
      type: 'it needs a "type"',
      field: 'correct_value needs a "field"',
      paths: 'correct_value needs a list of "paths"',
      applicability: '"applicability" must be safe or unsafe',
      ...Object.fromEntries([...texts, "fields", "wiki_links"].map((key) => [key, `"${key}" has the wrong type`])),
    };
    const cases = [
      ...[null, 1, "text", []].map((input) => [input, "it is not an object"]),
      ...Object.entries(reasons).flatMap(([key, reason]) =>
        [1, false, [1], { toString: 1 }].map((value) => [typo("a.md", { [key]: value }), reason])
      ),
      ...[null, [], "a.md"].map((paths) => [typo([], { paths }), reasons.paths]),
      [typo("a.md", { type: "constructor" }), 'unknown proposal type "constructor"'],
    ];
    deepEqual(await applied(tree, [...cases.map(([input]) => input), typo("b.md")]), {
      code: 0,
      changed: [corrected("b.md")],
      rejected: cases.map(([, reason], index) => `proposal ${index + 1}: ${reason}`),
    });
    equal(tree.read("a.md"), TYPO);
  }));

Deno.test("a malformed envelope is refused before any file is touched", () =>
  withNeighbour({}, async (tree) => {
    const envelopes = [{ kind: 1 }, { version: "1" }, { root: 1 }, { path: [] }, { proposals: {} }];
    for (const stdin of ["", "{", "[]", ...envelopes.map((rest) => report([typo("a.md")], rest))]) {
      const { code, stdout } = await tree.darn(["repair", "apply", "--report", "-"], { stdin });
      deepEqual([code, stdout], [2, ""], stdin);
    }
    deepEqual([tree.read("a.md"), tree.exists(".darn")], [TYPO, false]);
  }));

Deno.test("keys and values stay data, and cannot move a delimiter", () =>
  withNeighbour({ "a.md": FIXED }, async (tree) => {
    const { errors } = await applied(tree, [
      proposal("set_field", "__proto__", "a.md", { value: "a\n---\nb" }),
      proposal("set_field", "x\nowner", "a.md", { value: "\0" }),
      proposal("correct_link", "", "a.md", { from: "---", to: "x" }),
    ]);
    deepEqual(errors, ["correct_link in a.md: The text to replace overlaps a delimiter"]);
    equal(tree.read("a.md"), page('status: Completed\n__proto__: |-\n  a\n  ---\n  b\n"x\\nowner": "\\u0000"'));
  }));

Deno.test("a UTF-16 report is simply read", () =>
  withNeighbour({ "r.json": Buffer.from(`\ufeff${report([typo("a.md")])}`, "utf16le") }, async (tree) => {
    equal((await tree.darn(["repair", "apply", "--report", "r.json"])).code, 0);
    equal(tree.read("a.md"), FIXED);
  }));

Deno.test(
  "swapping a folder or the report while the run waits redirects nothing",
  NEEDS_LINKS,
  () =>
    withNeighbour({ "sub/a.md": TYPO }, async (tree) => {
      const account = await whileWaiting(tree, [typo("sub/a.md"), typo("a.md")], {}, () => {
        swapForLink(tree, "sub");
        tree.write({ "r.json": report([typo("a.md")], { root: tree.outside }) });
      });
      deepEqual(account, {
        code: 0,
        changed: [corrected("a.md")],
        rejected: [`containment violation: path "sub/a.md" escapes root (root ${JSON.stringify(tree.root)})`],
      });
      equal(tree.read("a.md"), FIXED);
    }),
);

Deno.test(
  "swapping the root itself while the run waits is an error",
  NEEDS_LINKS,
  () =>
    withNeighbour({ "docs/a.md": TYPO }, async (tree) => {
      deepEqual(await whileWaiting(tree, [typo("a.md")], { path: "docs" }, () => swapForLink(tree, "docs")), {
        code: 1,
        errors: [
          `correct_value status in a.md: Cannot read the file: a symbolic link leads out of the root, to ${tree.outside}/a.md`,
        ],
      });
    }),
);

Deno.test("a root that appears while the run waits is not written without its lock", () =>
  withNeighbour({ "sub/a.md": TYPO }, async (tree) => {
    deepEqual(await whileWaiting(tree, [typo("sub/a.md")], {}, () => tree.write({ "sub/.stem": STEM })), {
      code: 1,
      errors: [
        "sub/a.md: not written: its root appeared while darn was starting; run the command again",
      ],
    });
    equal(tree.read("sub/a.md"), TYPO);
  }));
