// The end-to-end harness: a temporary tree, and darn run inside it.
import { deepEqual } from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RUNTIME_FLAGS } from "../lib/base/permissions.ts";

export const REPOSITORY = fileURLToPath(new URL("..", import.meta.url));
export const IS_WINDOWS = Deno.build.os === "windows";

const BINARY = Deno.env.get("DARN_BIN");
const [PROGRAM, ...PROGRAM_ARGS] = BINARY
  ? [resolve(BINARY)]
  : [Deno.execPath(), "run", "-q", "--no-config", ...RUNTIME_FLAGS, join(REPOSITORY, "dist/darn.js")];

/** A compiled binary has to work where no Deno is installed. */
const PATH = (Deno.env.get("PATH") ?? "").split(delimiter)
  .flatMap((folder) => BINARY ? withoutDeno(folder) : [folder])
  .join(delimiter);

/** Deno may share its folder with git, so links to the other programs take that folder's place. */
function withoutDeno(folder) {
  if (!existsSync(join(folder, IS_WINDOWS ? "deno.exe" : "deno"))) return [folder];
  if (IS_WINDOWS) return [];
  const links = Deno.makeTempDirSync({ prefix: "darn-path-" });
  addEventListener("unload", () => Deno.removeSync(links, { recursive: true }));
  for (const { name } of Deno.readDirSync(folder)) {
    if (name !== "deno" && name !== "darn") Deno.symlinkSync(resolve(folder, name), join(links, name));
  }
  return [links];
}

/**
 * Each tree has a home of its own, where Deno would compile the program anew, at three times the cost of a run. All test
 * files share this cache instead. Deno replaces what it holds when the program changes.
 */
const CACHE = join(REPOSITORY, "dist/test-cache");

const INHERITED = ["SystemRoot", "PATHEXT", "TEMP", "TMP", "TMPDIR"]
  .flatMap((name) => Deno.env.has(name) ? [[name, Deno.env.get(name)]] : []);

/** These tell of the running program, or write its path into a hook, so they cannot run inside a test. */
const ABOUT_THE_PROGRAM = ["doctor", "hooks", "--licenses"];

const PLAIN_COMMAND = /^darn(?: [\w./=:@,-]+)+$/;
/** `spawn` puts the words that start darn after the wrapper. */
const SHELL_PRELUDE = 'program=("$@"); darn() { "${program[@]}" "$@"; }; exec 2>&1;';

const GIT_CONFIG = `[user]
name = Test Author
email = author@example.org
[init]
defaultBranch = main
[core]
autocrlf = false
`;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A document with these frontmatter lines. */
export const page = (frontmatter, body = "Body\n") => `---\n${frontmatter}\n---\n${body}`;
/** A root `.stem` with these lines. */
export const stem = (rest = "") => `version: 2\nroot: true\n${rest}\n`;
export const crlf = (text) => text.replace(/\r?\n/g, "\r\n");
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Each file of a `validate` report, with its errors and then its warnings as `rule line:column`. */
export const findingsOf = (report, describe = ({ rule, line, column }) => `${rule} ${line}:${column}`) =>
  Object.fromEntries(
    report.results.map(({ path, errors, warnings }) => [path, [...errors, ...warnings].map(describe)]),
  );

/** Asserts the keys that `expected` has, and lets `actual` have more. */
export function hasKeys(actual, expected) {
  deepEqual(mapValues(expected, (_, key) => actual[key]), expected);
}

function resultOf({ code, signal, stdout, stderr }) {
  return {
    code,
    signal,
    stdout: decoder.decode(stdout),
    stderr: decoder.decode(stderr),
    get json() {
      return JSON.parse(this.stdout);
    },
  };
}

class TestTree {
  startsProcesses = Boolean(BINARY);
  #env;
  #running = new Set();

  constructor(folder) {
    this.root = join(folder, "tree");
    this.home = join(folder, "home");
    /** A folder beside the tree, which darn must leave alone. */
    this.outside = join(folder, "outside");
    for (const path of [this.root, this.home, this.outside]) Deno.mkdirSync(path);
    Deno.writeTextFileSync(join(this.home, ".gitconfig"), GIT_CONFIG);
    this.#env = {
      ...Object.fromEntries(INHERITED),
      PATH,
      DENO_DIR: CACHE,
      HOME: this.home,
      USERPROFILE: this.home,
      APPDATA: join(this.home, ".config"),
      GIT_CONFIG_GLOBAL: join(this.home, ".gitconfig"),
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CEILING_DIRECTORIES: folder,
      DENO_NO_UPDATE_CHECK: "1",
    };
  }

  path(name = ".") {
    return resolve(this.root, name);
  }

  /** Writes each text or byte array, and the folders above it. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
      Deno.writeFileSync(this.path(name), typeof content === "string" ? new TextEncoder().encode(content) : content);
    }
  }

  copy(from, to = ".") {
    cpSync(from, this.path(to), { recursive: true });
  }

  /** The exact text of a file, or its bytes if they are not UTF-8. */
  read(name) {
    const bytes = Deno.readFileSync(this.path(name));
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      return bytes;
    }
  }

  exists(name) {
    return existsSync(this.path(name));
  }

  /** Every regular file outside `.git` and `.darn`, in the form that `write` takes. */
  snapshot(prefix = "", files = {}) {
    for (const { name, isFile, isDirectory } of Deno.readDirSync(this.path(prefix))) {
      if (isFile) files[prefix + name] = this.read(prefix + name);
      else if (isDirectory && name !== ".git" && name !== ".darn") this.snapshot(`${prefix}${name}/`, files);
    }
    return files;
  }

  /** Runs git, and throws if it fails. */
  async git(args, options) {
    const result = await this.#start("git", args, options).done;
    if (result.code !== 0) throw new Error(`git ${args.join(" ")}: ${result.stderr}`);
    return result;
  }

  /**
   * Runs darn to its end. The options are `cwd` (from the root), `stdin`, `env`, `uid` and `through`, a wrapper. The last
   * three need a process, unless `env` only sets git's options; otherwise it runs in this one.
   */
  async darn(args, options = {}) {
    const { cwd, stdin, env = {}, uid, through } = options;
    const setsMore = Object.keys(env).some((name) => !name.startsWith("GIT_CONFIG_"));
    const needsProcess = setsMore || uid || through || ABOUT_THE_PROGRAM.includes(args[0]);
    if (this.startsProcesses || needsProcess) return await this.spawn(args, options).done;
    const { runInProcess } = await import("./in_process.ts");
    return resultOf(await runInProcess(args, { cwd: this.path(cwd), stdin, env: { ...this.#env, ...env } }));
  }

  /** What a line typed into bash prints, on both streams. One that only starts darn, with plain words, needs no shell. */
  async type(line) {
    const [, ...args] = line.split(" ");
    if (this.startsProcesses || !PLAIN_COMMAND.test(line) || ABOUT_THE_PROGRAM.includes(args[0])) {
      return (await this.darn([], { through: ["bash", "-c", SHELL_PRELUDE + line, "bash"] })).stdout;
    }
    const { runInProcess } = await import("./in_process.ts");
    return resultOf(await runInProcess(args, { cwd: this.root, env: this.#env, joinsStreams: true })).stdout;
  }

  /**
   * Starts the built program. `done` is its result; `says(text)` is whether that text reached stderr before it ended. With
   * `stdin: "open"`, `input` and `output` are its streams.
   */
  spawn(args, options) {
    const [program, ...rest] = [...options?.through ?? [], PROGRAM, ...PROGRAM_ARGS, ...args];
    return this.#start(program, rest, options);
  }

  async stopAll() {
    for (const running of this.#running) await running.kill();
  }

  #start(program, args, { cwd, stdin, env, uid } = {}) {
    const child = new Deno.Command(program, {
      args,
      cwd: this.path(cwd),
      uid,
      gid: uid,
      clearEnv: true,
      env: { ...this.#env, ...env },
      stdin: stdin === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const [stderr, watched] = child.stderr.tee();
    const [stdout, heard] = stdin === "open" ? child.stdout.tee() : [child.stdout];
    const bytesOf = (stream) => new Response(stream).bytes();
    // A program may end without reading its input.
    const fed = stdin === undefined || stdin === "open" ||
      new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
    const running = {
      input: stdin === "open" ? child.stdin : undefined,
      output: heard,
      done: Promise.all([child.status, bytesOf(stdout), bytesOf(stderr), fed])
        .then(([status, stdout, stderr]) => resultOf({ ...status, stdout, stderr }))
        .finally(() => this.#running.delete(running)),
      async says(text) {
        let seen = "";
        for await (const chunk of watched.values({ preventCancel: true })) {
          if ((seen += decoder.decode(chunk)).includes(text)) return true;
        }
        return false;
      },
      kill(signal = "SIGKILL") {
        try {
          child.kill(signal);
        } catch { /* it has ended already */ }
        return running.done;
      },
    };
    this.#running.add(running);
    return running;
  }
}

/** Runs `work` on a temporary folder that holds `files`, and removes it afterwards. */
export async function withTree(files, work) {
  const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "darn-test-" }));
  let tree;
  try {
    tree = new TestTree(folder);
    tree.write(files);
    return await work(tree);
  } finally {
    await tree?.stopAll();
    Deno.removeSync(folder, { recursive: true });
  }
}

/** The same, but each run is the built program. It is for runs that race, and for tests of the write wall. */
export const withProcesses = (files, work) =>
  withTree(files, (tree) => {
    tree.startsProcesses = true;
    return work(tree);
  });
