// The packaging harness: a folder outside the checkout, where real tools run with neither Deno nor darn on the PATH.
import { equal, match, ok } from "node:assert/strict";
import { copyFileSync, existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { page, REPOSITORY, stem } from "../cli.ts";

export const BINARY = join(REPOSITORY, "dist/darn");
export const SCHEMA = stem("schema:\n  status: { type: enum, values: [Draft, Completed], required: true }");
export const BAD = page("status: Completd # signed off");
export const GOOD = page("status: Completed # signed off");

export const readProject = (name) => Deno.readTextFileSync(join(REPOSITORY, name));

/** The first code block under a heading of the how-to pages, so that what is tested is what a reader copies. */
export function recipe(heading) {
  return /```\w+\n([^]*?)```/.exec(
    (readProject("docs/how-to/hooks.md") + readProject("docs/how-to/ci.md")).split(`\n## ${heading}\n`)[1],
  )[1];
}

class Scratch {
  #env;

  constructor(root) {
    this.root = root;
    this.write({ gitconfig: "[user]\nname = Test Author\nemail = author@example.org\n[init]\ndefaultBranch = main\n" });
    this.PATH = this.pathWithout("deno", "darn");
    // The rest is inherited, so that npm and Deno reach the registry as they usually do.
    const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
      !/^(DARN_|GITHUB_|HUSKY|LEFTHOOK|GIT_(?!SSL))/.test(name)
    );
    this.#env = {
      ...Object.fromEntries(inherited),
      PATH: this.PATH,
      NO_COLOR: "1",
      GIT_CONFIG_GLOBAL: this.path("gitconfig"),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CEILING_DIRECTORIES: root,
      PRE_COMMIT_HOME: this.path("pre-commit-home"),
      npm_config_prefer_offline: "true",
    };
  }

  /** The PATH, with each folder that holds one of these programs replaced by links to its other programs. */
  pathWithout(...hidden) {
    return Deno.env.get("PATH").split(delimiter).map((folder) => {
      if (!hidden.some((name) => existsSync(join(folder, name)))) return folder;
      const links = Deno.makeTempDirSync({ dir: this.root, prefix: "path-" });
      for (const { name } of Deno.readDirSync(folder)) {
        if (!hidden.includes(name)) Deno.symlinkSync(resolve(folder, name), join(links, name));
      }
      return links;
    }).join(delimiter);
  }

  path(name = ".") {
    return resolve(this.root, name);
  }

  read(name) {
    return Deno.readTextFileSync(this.path(name));
  }

  exists(name) {
    return existsSync(this.path(name));
  }

  write(files, folder = ".") {
    for (const [name, text] of Object.entries(files)) {
      const path = this.path(join(folder, name));
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, text);
    }
  }

  copy(from, to) {
    Deno.mkdirSync(dirname(this.path(to)), { recursive: true });
    copyFileSync(from, this.path(to));
    return this.path(to);
  }

  /** Runs a command, and asserts its exit status: `code`, by default 0. `output` is stdout and then stderr. */
  async run([program, ...args], { cwd, env, code = 0 } = {}) {
    const result = await new Deno.Command(program, {
      args,
      cwd: this.path(cwd),
      clearEnv: true,
      env: { ...this.#env, ...env },
      stdin: "null",
    }).output();
    const [stdout, stderr] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes));
    equal(result.code, code, `${program} ${args.join(" ")} exited with ${result.code}\n${stdout}${stderr}`);
    return { stdout, stderr, output: stdout + stderr };
  }

  /** Makes `folder` a git repository with one commit, which has these files and whatever was there. */
  async repository(folder, files) {
    this.write(files, folder);
    await this.run(["git", "init", "-q"], { cwd: folder });
    await this.commit(folder);
    return this.path(folder);
  }

  async commit(cwd, options) {
    await this.run(["git", "add", "-A"], { cwd });
    return this.run(["git", "commit", "-q", "-m", "Change"], { cwd, ...options });
  }

  /** A repository of the checkout's tracked files as they are now: what a user would clone. */
  async source(folder = "source") {
    const { stdout } = await new Deno.Command("git", { args: ["ls-files", "-z"], cwd: REPOSITORY }).output();
    for (const name of new TextDecoder().decode(stdout).split("\0")) {
      if (name && existsSync(join(REPOSITORY, name))) this.copy(join(REPOSITORY, name), join(folder, name));
    }
    return await this.repository(folder, {});
  }

  /** Variables that put a copy of the compiled binary on the PATH. */
  withBinary() {
    ok(existsSync(BINARY), "Run deno task compile first");
    return { PATH: dirname(this.copy(BINARY, "binary/darn")) + delimiter + this.PATH };
  }

  /** Asserts that this darn finds a typo and mends it. */
  async validatesAndFixes(darn, { cwd = "work", env } = {}) {
    this.write({ "docs/.stem": SCHEMA, "docs/a b.md": BAD }, cwd);
    const found = await this.run([...darn, "validate", "docs"], { cwd, env, code: 1 });
    match(found.stdout, /Completd/);
    equal(found.stderr, "");
    await this.run([...darn, "fix", "docs"], { cwd, env });
    equal(this.read(join(cwd, "docs/a b.md")), GOOD);
    await this.run([...darn, "validate", "docs"], { cwd, env });
    // The grammars are a file of their own, which each form of darn has to bring.
    this.write({ "source/a.py": "def one(): pass\ndef two(): pass\n" }, cwd);
    match((await this.run([...darn, "review", "scan", "source"], { cwd, env })).stdout, /a\.py:2\b.*\btwo\b/);
  }

  /** Asserts that the hook in `cwd` stops a bad commit with darn's message, and lets a good one through. */
  async guardsCommits(cwd, env) {
    this.write({ "a.md": BAD }, cwd);
    match((await this.commit(cwd, { env, code: 1 })).output, /a\.md:2:9: error\[enum\] "Completd"/);
    this.write({ "a.md": GOOD }, cwd);
    await this.commit(cwd, { env });
  }
}

/** A test that gets a scratch folder. The plain suite skips it. */
export function packagingTest(name, work) {
  Deno.test(name, { ignore: !Deno.env.get("DARN_PACKAGING") }, async (test) => {
    const root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "darn-packaging-" }));
    try {
      await work(new Scratch(root), test);
    } finally {
      Deno.removeSync(root, { recursive: true });
    }
  });
}
