import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { IS_WINDOWS, page, REPOSITORY, withTree } from "../cli.ts";
import { commitAll, LEDGER, openBlocks, POLICY, recordsIn, review } from "./reviewing.ts";

function isInstalled(program) {
  try {
    new Deno.Command(program, { args: ["--version"] }).outputSync();
    return true;
  } catch {
    return false;
  }
}

const SSH = { ignore: !isInstalled("ssh-keygen") };
/** On Windows, the gpg that comes with git does not take native paths for its home. */
const GPG = { ignore: IS_WINDOWS || !isInstalled("gpg") };

function run(program, ...args) {
  const { success, stdout, stderr } = new Deno.Command(program, { args }).outputSync();
  equal(success, true, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const gitConfig = (settings) =>
  Object.fromEntries([
    ["GIT_CONFIG_COUNT", String(Object.keys(settings).length)],
    ...Object.entries(settings).flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${at}`, key],
      [`GIT_CONFIG_VALUE_${at}`, value],
    ]),
  ]);

/** Someone with a new SSH key, and git configured to sign with it. */
function sshUser(tree, email) {
  const file = join(tree.home, email);
  run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", email, "-f", file);
  return {
    email,
    key: Deno.readTextFileSync(`${file}.pub`).trim(),
    env: gitConfig({ "user.email": email, "gpg.format": "ssh", "user.signingkey": `~/${email}` }),
  };
}

const policy = (users, rest = "rules: [{ signed: true }]") =>
  `version: 1\nkeys: ${JSON.stringify(Object.fromEntries(users.map(({ email, key }) => [email, [key]])))}\n${rest}\n`;
const signs = (tree, { env }, ...args) => review(tree, [...args, "--sign"], { env });
const writeRecords = (tree, records) =>
  tree.write({ [LEDGER]: records.map((record) => `${JSON.stringify(record)}\n`).join("") });
/** Deno keeps folders of its own in the home and in the temporary folder. */
const leftIn = (folder) =>
  Array.from(Deno.readDirSync(folder), ({ name }) => name).filter((name) => !/^(?:deno-|\.cache$|Library$)/.test(name));
const lacks = (place) => `${place} insufficient: it needs 1 signed approval, and has 0`;
const NOT_THEIRS = "no key that the policy lists for them made this signature of this record";

Deno.test(
  "a rule takes two signed approvals from one domain, and the temporary folder is removed",
  SSH,
  () =>
    withTree({ "specs/a.md": "Alpha\n", "b.md": "Beta\n" }, async (tree) => {
      const users = ["ana@example.org", "bo@example.org", "cy@other.example.org"].map((email) => sshUser(tree, email));
      const [ana, bo, cy] = users;
      const rules = 'rules: [{ path: "specs/**", approvals: 2, signed: true, domain: example.org }]';
      tree.write({ [POLICY]: policy(users, rules) });
      for (const user of [ana, ana, cy]) await signs(tree, user, "approve", "specs");
      await review(tree, ["approve", "."], bo);
      deepEqual(await openBlocks(tree), [
        "specs/a.md:1 insufficient: it needs 2 signed approvals from example.org, and has 1",
      ]);
      await signs(tree, bo, "approve", "specs");
      equal((await review(tree, ["compact", "--keep-days", "0"])).stdout, "Archived 1 record; 5 kept.\n");
      const env = { TMPDIR: tree.outside, TMP: tree.outside, TEMP: tree.outside };
      deepEqual(await openBlocks(tree, [], { env }), []);
      equal((await review(tree, ["verify"], { env })).stdout, "3 good signatures, 0 not trusted, 2 unsigned.\n");
      deepEqual(leftIn(tree.outside), []);
    }),
);

Deno.test(
  "a tampered record, an unlisted key and someone else's key count for nothing",
  SSH,
  () =>
    withTree({ "a.md": "Alpha\n" }, async (tree) => {
      const [ana, bo, cy] = ["ana", "bo", "cy"].map((name) => sshUser(tree, `${name}@example.org`));
      tree.write({ [POLICY]: policy([ana, bo]) });
      await signs(tree, ana, "reject", "a.md");
      await signs(tree, bo, "approve", "a.md", "--as", ana.email);
      await signs(tree, cy, "approve", "a.md", "--as", ana.email);
      await signs(tree, cy, "approve", "a.md");
      deepEqual(await openBlocks(tree), ["a.md:1 rejected: by ana@example.org"]);
      writeRecords(tree, recordsIn(tree.read(LEDGER)).map((record) => ({ ...record, verdict: "approved" })));
      deepEqual(await openBlocks(tree), [lacks("a.md:1")]);
      const { code, json } = await tree.darn(["review", "verify", "-o", "json"]);
      deepEqual([code, json.failed], [1, [
        ...[1, 2, 3].map((line) => ({ line, reviewer: ana.email, reason: NOT_THEIRS })),
        { line: 4, reviewer: cy.email, reason: "the policy lists no key for them" },
      ]]);
    }),
);

Deno.test(
  "signed approvals follow a rename, but not an unsigned claim of one",
  SSH,
  () =>
    withTree({ "a.md": page("draft: false", "Alpha\n\nBeta\n") }, async (tree) => {
      const ana = sshUser(tree, "ana@example.org");
      tree.write({ [POLICY]: policy([ana]) });
      await signs(tree, ana, "approve", "a.md");
      Deno.renameSync(tree.path("a.md"), tree.path("renamed.md"));
      tree.write({ "b.md": page("draft: false", "Beta\n") });
      await review(tree, ["approve", "b.md"], ana);
      const [signed, unsigned] = recordsIn(tree.read(LEDGER));
      writeRecords(tree, [signed, { ...unsigned, path: "a.md" }]);
      deepEqual(await openBlocks(tree), [lacks("b.md:2")]);
    }),
);

Deno.test(
  "with --base, a change cannot bring its own key or policy",
  SSH,
  () =>
    withTree({ "a.md": "Alpha\n" }, async (tree) => {
      const [ana, bo] = ["ana", "bo"].map((name) => sshUser(tree, `${name}@example.org`));
      tree.write({ [POLICY]: policy([ana]) });
      await tree.git(["init", "-q"]);
      await commitAll(tree);
      await tree.git(["checkout", "-qb", "change"]);
      tree.write({ [POLICY]: policy([ana, bo]), "b.md": "Beta\n" });
      await signs(tree, bo, "approve", ".");
      await commitAll(tree);
      deepEqual(await openBlocks(tree), []);
      deepEqual(await openBlocks(tree, ["--base", "main"]), [`${POLICY}:1 unreviewed`, lacks("b.md:1")]);
      Deno.removeSync(tree.path(POLICY));
      await signs(tree, ana, "approve", "b.md");
      deepEqual(await openBlocks(tree, ["--base", "main"]), [`${POLICY}:1 unreviewed`]);
    }),
);

Deno.test("nothing is recorded if signing fails", SSH, () =>
  withTree({ "a.md": "Alpha\n" }, async (tree) => {
    const env = gitConfig({ "gpg.format": "ssh", "user.signingkey": "~/missing" });
    const { code, stderr } = await tree.darn(["review", "approve", ".", "--sign"], { env });
    deepEqual([code, tree.exists(LEDGER)], [1, false]);
    match(stderr, /^error: Cannot sign, so nothing was recorded: .*missing/);
  }));

Deno.test(
  "an OpenPGP key is trusted as armour or by fingerprint, and not for being in the keyring",
  GPG,
  () =>
    withTree({ "a.md": "Alpha\n", "b.md": "Beta\n" }, async (tree) => {
      const home = join(tree.home, ".gnupg");
      Deno.mkdirSync(home, { mode: 0o700 });
      const gpg = (...args) => run("gpg", "--homedir", home, "--batch", ...args);
      try {
        const [ana, bo] = ["ana@example.org", "bo@example.org"].map((email) => {
          gpg("--passphrase", "", "--quick-generate-key", `Test <${email}>`, "ed25519", "sign", "never");
          const fingerprint = /^fpr:+(\w+)/m.exec(gpg("--with-colons", "--list-keys", email))[1];
          return { email, fingerprint, key: gpg("--armor", "--export", email) };
        });
        await signs(tree, { env: gitConfig({ "user.email": ana.email }) }, "approve", "a.md");
        await signs(
          tree,
          { env: gitConfig({ "user.signingkey": bo.fingerprint }) },
          "approve",
          "b.md",
          "--as",
          ana.email,
        );
        tree.write({ [POLICY]: policy([ana, bo]) });
        const env = { HOME: tree.outside, TMPDIR: tree.outside };
        deepEqual(await openBlocks(tree, [], { env }), [lacks("b.md:1")]);
        deepEqual(leftIn(tree.outside), []);
        tree.write({ [POLICY]: policy([{ ...ana, key: ana.fingerprint }]) });
        deepEqual(await openBlocks(tree), [lacks("b.md:1")]);
        writeRecords(tree, [{ ...recordsIn(tree.read(LEDGER))[0], note: "added later" }]);
        const { code, stdout } = await tree.darn(["review", "verify"]);
        deepEqual([code, stdout], [
          1,
          `line 1, by ${ana.email}: ${NOT_THEIRS}\n0 good signatures, 1 not trusted, 0 unsigned.\n`,
        ]);
      } finally {
        run("gpgconf", "--homedir", home, "--kill", "all");
      }
    }),
);

const TWO_SIGNED = "rules: [{ approvals: 2, signed: true }]";
const ONE_PERSON =
  "a.md:1 insufficient: it needs 2 signed approvals, and has 1; al@example.org and ana@example.org share a key, and count once";

Deno.test(
  "one SSH key under two addresses counts once, whatever its comment, and also as a certificate",
  SSH,
  () =>
    withTree({ "a.md": "Alpha\n" }, async (tree) => {
      const [ana, bo] = ["ana", "bo"].map((name) => sshUser(tree, `${name}@example.org`));
      const al = { email: "al@example.org", key: ana.key.replace(ana.email, "laptop") };
      tree.write({ [POLICY]: policy([ana, al, bo], TWO_SIGNED) });
      for (const { email } of [ana, al]) await signs(tree, ana, "approve", "a.md", "--as", email);
      deepEqual(await openBlocks(tree), [ONE_PERSON]);
      await signs(tree, bo, "approve", "a.md");
      deepEqual(await openBlocks(tree), []);
      for (const type of ["ed25519", "ecdsa", "rsa"]) {
        const [one, other] = ["one", "other"].map((name) => join(tree.home, `${type}-${name}`));
        for (const file of [one, other]) run("ssh-keygen", "-q", "-t", type, "-N", "", "-f", file);
        run("ssh-keygen", "-q", "-s", other, "-I", "al", `${one}.pub`);
        const users = [one, `${one}-cert`, other]
          .map((file, at) => ({ email: `${at}@example.org`, key: Deno.readTextFileSync(`${file}.pub`) }));
        tree.write({ [POLICY]: policy(users, "rules: [{ approvals: 3, signed: true }]") });
        match((await review(tree, ["stats"])).stderr, /can never be met: .* only 2 reviewers with a key/);
      }
    }),
);

Deno.test(
  "one OpenPGP key counts once, as armour, by its fingerprint or by a subkey's",
  GPG,
  () =>
    withTree({ "a.md": "Alpha\n" }, async (tree) => {
      const home = join(tree.home, ".gnupg");
      Deno.mkdirSync(home, { mode: 0o700 });
      const gpg = (...args) => run("gpg", "--homedir", home, "--batch", "--passphrase", "", ...args);
      const fingerprints = (email) =>
        Array.from(gpg("--with-colons", "--list-keys", email).matchAll(/^fpr:+(\w+)/gm), ([, found]) => found);
      const [ana, al, bo] = ["ana", "al", "bo"].map((name) => `${name}@example.org`);
      const list = (keys) =>
        tree.write({ [POLICY]: policy(Object.entries(keys).map(([email, key]) => ({ email, key })), TWO_SIGNED) });
      const approve = (email, key) =>
        signs(tree, { env: gitConfig({ "user.signingkey": `${key}!` }) }, "approve", "a.md", "--as", email);
      try {
        for (const email of [ana, bo]) gpg("--quick-generate-key", `Test <${email}>`, "ed25519", "sign", "never");
        for (const _ of [ana, al]) gpg("--quick-add-key", fingerprints(ana)[0], "ed25519", "sign", "never");
        const [primary, first, second] = fingerprints(ana);
        await approve(ana, first);
        await approve(al, second);
        const armour = (key) => gpg("--armor", "--export", key);
        for (const keys of [[armour(ana), primary.toLowerCase()], [primary, second], [first, second]]) {
          list({ [ana]: keys[0], [al]: keys[1] });
          deepEqual(await openBlocks(tree), [ONE_PERSON]);
        }
        list({ [ana]: armour(`${first}!`), [al]: armour(`${second}!`), [bo]: armour(bo) });
        deepEqual(await openBlocks(tree, [], { env: { HOME: tree.outside } }), [ONE_PERSON]);
        deepEqual(leftIn(tree.outside), []);
        await approve(bo, fingerprints(bo)[0]);
        deepEqual(await openBlocks(tree), []);
      } finally {
        run("gpgconf", "--homedir", home, "--kill", "all");
      }
    }),
);

// What an earlier darn stored must keep its meaning. Never regenerate this fixture.
Deno.test("a stored version 1 ledger and policy give the same verdicts", SSH, () =>
  withTree({}, async (tree) => {
    tree.copy(`${REPOSITORY}fixtures/formats/reviews_v1`);
    deepEqual(await openBlocks(tree), [
      lacks("specs/signed.md:9"),
      "unsigned.md:7 rejected: by bo@example.org: Too vague",
    ]);
    equal((await review(tree, ["verify"])).stdout, "1 good signature, 0 not trusted, 4 unsigned.\n");
  }));

Deno.test("a stored signature of hash version 2 is still good", SSH, () =>
  withTree({}, async (tree) => {
    tree.copy(`${REPOSITORY}fixtures/formats/reviews_v2`);
    match((await review(tree, ["verify"])).stdout, /^1 good signature, 0 not trusted, /);
  }));
