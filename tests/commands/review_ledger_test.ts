import { deepEqual, equal, match } from "node:assert/strict";
import { hasKeys, IS_WINDOWS, withProcesses, withTree } from "../cli.ts";
import { commitAll, LEDGER, openBlocks, POLICY, recordsIn, review } from "./reviewing.ts";

const FILES = { "a.md": "Alpha\n", "b.md": "Beta\n" };
const ANA = ["--as", "ana@example.org"];
const BO = ["--as", "bo@example.org"];
const ARCHIVE = ".darn/reviews.archive.jsonl";
const [ONE, TWO] = [{ cwd: "one" }, { cwd: "two" }];

/** The clones `one` and `two` of the bare repository `remote.git`. */
const withClones = (work) =>
  withTree({ "one/a.md": FILES["a.md"], "one/b.md": FILES["b.md"] }, async (tree) => {
    await tree.git(["init", "-q", "--bare", "remote.git"]);
    await tree.git(["init", "-q"], ONE);
    await commitAll(tree, ONE);
    await tree.git(["remote", "add", "origin", tree.path("remote.git")], ONE);
    await tree.git(["push", "-q", "origin", "main"], ONE);
    await tree.git(["clone", "-q", "remote.git", "two"]);
    await work(tree);
  });

const sync = async (tree, clone, ...args) => (await review(tree, ["sync", "-o", "json", ...args], clone)).json;

function writeHook(tree, path, script) {
  tree.write({ [path]: `#!/bin/sh\n${script}\n` });
  Deno.chmodSync(tree.path(path), 0o755);
}

Deno.test("appends at the same time all arrive, each later than the last", () =>
  withProcesses(FILES, async (tree) => {
    const reviewers = ["a", "b", "c", "d"].map((name) => `${name}@example.org`);
    await Promise.all(reviewers.map((name) => review(tree, ["approve", "a.md", "--as", name])));
    const records = recordsIn(tree.read(LEDGER));
    deepEqual(records.map(({ reviewer }) => reviewer).sort(), reviewers);
    const times = records.map(({ time }) => time);
    deepEqual(times, [...new Set(times)].sort());
  }));

Deno.test("git merges the ledgers of two branches", () =>
  withTree(FILES, async (tree) => {
    await tree.git(["init", "-q"]);
    await commitAll(tree);
    await tree.git(["checkout", "-qb", "side"]);
    await review(tree, ["approve", "a.md"]);
    await commitAll(tree);
    await tree.git(["checkout", "-q", "main"]);
    await review(tree, ["approve", "b.md"]);
    await commitAll(tree);
    await tree.git(["merge", "-q", "--no-edit", "side"]);
    deepEqual(await openBlocks(tree), []);
    equal((await tree.git(["ls-files", ".darn"])).stdout, `.darn/.gitattributes\n${LEDGER}\n`);
  }));

Deno.test("bad lines are reported by number, fail check, and are never dropped", () =>
  withTree(FILES, async (tree) => {
    await review(tree, ["approve", ".", ...ANA]);
    const [good] = recordsIn(tree.read(LEDGER));
    const bad = [[], { ...good, version: 2 }, { ...good, target: "abc" }].map((value) => JSON.stringify(value));
    const text = `${tree.read(LEDGER)}\n${bad.join("\n")}\n{"version":1,"ki`;
    tree.write({ [LEDGER]: text });
    const { code, stderr } = await tree.darn(["review", "check"]);
    equal(code, 1);
    equal(
      stderr,
      [
        "it is not a review record",
        "it has format version 2; upgrade darn",
        'its "target" is missing or malformed',
        "it is not JSON",
      ].map((reason, at) => `error: ${LEDGER}:${at + 4}: Cannot read line ${at + 4} of the ledger: ${reason}\n`).join(
        "",
      ),
    );
    equal((await tree.darn(["review", "compact", "--keep-days", "0"])).code, 1);
    equal(tree.read(LEDGER), text);
    await review(tree, ["reject", "a.md", ...BO]);
    equal(tree.read(LEDGER).slice(0, text.length + 1), `${text}\n`);
  }));

Deno.test("the latest verdict wins, a comment is neutral, and rejection_blocks keeps a rejection standing", () =>
  withTree(FILES, async (tree) => {
    await review(tree, ["reject", "a.md", "--note", "wrong", ...ANA]);
    await review(tree, ["approve", "a.md", ...BO]);
    await review(tree, ["comment", ".", "--note", "hm", ...ANA]);
    deepEqual(await openBlocks(tree), ["b.md:1 unreviewed"]);
    tree.write({ [POLICY]: "version: 1\nrejection_blocks: true\n" });
    deepEqual(await openBlocks(tree), ["a.md:1 rejected: by ana@example.org: wrong", "b.md:1 unreviewed"]);
    await review(tree, ["approve", ".", ...ANA]);
    deepEqual(await openBlocks(tree), []);
  }));

Deno.test("approving again withdraws a rejection that someone else has overruled", () =>
  withTree({ "a.md": "Alpha\n", [POLICY]: "version: 1\nrejection_blocks: true\n" }, async (tree) => {
    await review(tree, ["approve", "a.md", ...ANA]);
    await review(tree, ["reject", "a.md:1", "--pin", ...ANA]);
    await review(tree, ["approve", "a.md", ...BO]);
    await review(tree, ["approve", "a.md", ...ANA]);
    deepEqual(await openBlocks(tree), []);
  }));

Deno.test("a faulty policy is refused with its line", () =>
  withTree(FILES, async (tree) => {
    for (
      const [rule, message] of [
        ["signd: true", 'The key "signd" means nothing here'],
        ["approvals: 0", "approvals must be at least 1: a rule cannot exempt a file"],
        ['approvals: "2"', 'approvals must be a whole number from 1 up, not "2"'],
        ["approvals: -1", 'approvals must be a whole number from 1 up, not "-1"'],
      ]
    ) {
      tree.write({ [POLICY]: `version: 1\nrules:\n  - ${rule}\n` });
      const { code, stderr } = await tree.darn(["review", "check"]);
      deepEqual([code, stderr.split("\n")[0].split("review-policy.yaml")[1]], [2, `:3: ${message}`]);
    }
  }));

Deno.test("two clones that sync at once converge", () =>
  withClones(async (tree) => {
    tree.startsProcesses = true;
    await Promise.all([review(tree, ["approve", "a.md", ...ANA], ONE), review(tree, ["approve", "b.md", ...BO], TWO)]);
    await Promise.all([sync(tree, ONE), sync(tree, TWO)]);
    await Promise.all([sync(tree, ONE), sync(tree, TWO)]);
    const stored = (await tree.git(["show", "darn-reviews:reviews.jsonl"], { cwd: "remote.git" })).stdout;
    deepEqual([tree.read(`one/${LEDGER}`), tree.read(`two/${LEDGER}`)], [stored, stored]);
    deepEqual(await openBlocks(tree, [], TWO), []);
  }));

Deno.test(
  "sync tries again when someone pushes first, and gives up when refused",
  { ignore: IS_WINDOWS },
  () =>
    withClones(async (tree) => {
      await Promise.all([
        review(tree, ["approve", "a.md", ...ANA], ONE),
        review(tree, ["approve", "b.md", ...BO], TWO),
      ]);
      await sync(tree, TWO, "--branch", "rival");
      writeHook(
        tree,
        "one/.git/hooks/pre-push",
        'rm "$0"; git --git-dir=../remote.git update-ref refs/heads/darn-reviews refs/heads/rival',
      );
      hasKeys(await sync(tree, ONE), { sent: 1, received: 1, tries: 2 });
      await review(tree, ["reject", "a.md", ...BO], TWO);
      const before = tree.read(`two/${LEDGER}`);
      writeHook(tree, "remote.git/hooks/pre-receive", "exit 1");
      const { code, stderr } = await tree.darn(["review", "sync"], TWO);
      equal(code, 1);
      match(stderr, /^error: Cannot update origin\/darn-reviews: .*pre-receive hook declined/);
      equal(tree.read(`two/${LEDGER}`), before);
    }),
);

Deno.test("sync leaves the work tree and index alone, and check reads the branch", () =>
  withClones(async (tree) => {
    await review(tree, ["approve", "."], ONE);
    tree.write({ "one/a.md": "Staged\n" });
    await tree.git(["add", "a.md"], ONE);
    tree.write({ "one/a.md": "Unstaged\n" });
    const state = () => [
      tree.snapshot("one/"),
      ...["index", "HEAD", "refs/heads/main"].map((name) => tree.read(`one/.git/${name}`)),
    ];
    const before = state();
    hasKeys(await sync(tree, ONE, "--dry-run"), { dry_run: true, sent: 2 });
    equal((await tree.darn(["review", "check", "--branch", "darn-reviews"], TWO)).code, 2);
    equal((await tree.darn(["review", "sync", "--branch", "main"], ONE)).code, 2);
    hasKeys(await sync(tree, ONE), { branch: "origin/darn-reviews", sent: 2, received: 0, tries: 1 });
    deepEqual(state(), before);
    deepEqual(await openBlocks(tree, ["--branch", "darn-reviews"], TWO), []);
    equal(tree.exists("two/.darn"), false);
  }));

Deno.test("a bad line on the storage branch fails check and stops sync", () =>
  withClones(async (tree) => {
    await tree.git(["switch", "-q", "--orphan", "darn-reviews"], ONE);
    tree.write({ "one/reviews.jsonl": "\nnonsense\n" });
    await commitAll(tree, ONE);
    await tree.git(["push", "-q", "origin", "darn-reviews"], ONE);
    for (const args of [["check", "--branch", "darn-reviews"], ["sync"]]) {
      const { code, stderr } = await tree.darn(["review", ...args], TWO);
      deepEqual([code, stderr.split("\n")[0]], [
        1,
        "error: origin/darn-reviews:reviews.jsonl:2: Cannot read line 2 of the ledger: it is not JSON",
      ]);
    }
    tree.write({ "one/reviews.jsonl": new Uint8Array([0xff, 0x0a]) });
    await commitAll(tree, ONE);
    await tree.git(["push", "-q", "origin", "darn-reviews"], ONE);
    const { code, stderr } = await tree.darn(["review", "sync"], TWO);
    deepEqual([code, stderr.split("\n")[0]], [1, "error: origin/darn-reviews:reviews.jsonl is not valid UTF-8"]);
  }));

Deno.test("what compact archives stays archived after sync, in every clone", () =>
  withClones(async (tree) => {
    await review(tree, ["reject", "."], ONE);
    await review(tree, ["approve", "a.md"], ONE);
    await sync(tree, ONE);
    await sync(tree, TWO);
    equal((await review(tree, ["compact"], ONE)).stdout, "Archived 0 records; 3 kept.\n");
    equal((await review(tree, ["compact", "--keep-days", "0"], ONE)).stdout, "Archived 1 record; 2 kept.\n");
    await sync(tree, ONE);
    await sync(tree, TWO);
    for (const name of [LEDGER, ARCHIVE]) equal(tree.read(`two/${name}`), tree.read(`one/${name}`));
    deepEqual(recordsIn(tree.read(`two/${ARCHIVE}`)).map(({ path, verdict }) => [path, verdict]), [[
      "a.md",
      "rejected",
    ]]);
    deepEqual(await openBlocks(tree, [], TWO), ["b.md:1 rejected: by author@example.org"]);
  }));
