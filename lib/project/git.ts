import { RunError, UsageError } from "../base/errors.ts";
import { ancestry, join, resolve } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import { DISK, toInternalPath } from "./disk.ts";
import { gitComplaint, type ProgramResult, runProgram, runProgramOn } from "./programs.ts";
import { environmentApart } from "./submodules.ts";

export const SUBMODULE_MODE = "160000";
export const EXECUTABLE_MODE = "100755";

/** A file as git stores it. */
export interface GitEntry {
  path: string;
  mode: string;
  id: string;
}

/** Questions to one repository. git runs outside the wall, so it gets fixed arguments, and user text only once checked. */
export class Git {
  readonly top: string;
  readonly #cwd: string;
  readonly #env: Record<string, string>;
  readonly #clearEnv: boolean;

  private constructor(top: string, cwd: string, env: Record<string, string> = {}, clearEnv = false) {
    this.top = top;
    this.#clearEnv = clearEnv;
    this.#cwd = cwd;
    // Some git clients hand their hooks literal pathspecs, under which `:/` matches nothing.
    this.#env = { GIT_LITERAL_PATHSPECS: "0", ...env };
  }

  /** The repository that `folder` is in. `purpose` names what needs one, for the error. */
  static at(folder: string, purpose: string): Git {
    const result = runProgram("git", ["rev-parse", "--show-toplevel"], { cwd: folder });
    if (!result.success) {
      const isInOne = [...ancestry(folder)].some((at) => DISK.kindOf(join(at, ".git")) !== undefined);
      const state = isInOne ? `git cannot use the one at ${folder}` : `${folder} is not in one`;
      throw new UsageError(`${purpose} needs a git work tree, and ${state}`, gitComplaint(result));
    }
    const git = new Git(DISK.realPath(pathIn(result.text)), folder);
    const top = git.#trueTop();
    return top === git.top ? git : new Git(top, folder, { GIT_WORK_TREE: top });
  }

  /** The submodule at `folder`; undefined if it is not checked out. */
  static ofSubmodule(folder: string): Git | undefined {
    if (DISK.kindOf(join(folder, ".git")) === undefined) return undefined;
    const { env, clearEnv } = environmentApart();
    return new Git(folder, folder, env, clearEnv);
  }

  /** A linked work tree's hooks get `GIT_DIR`, and git then takes any folder that they change to for the top. */
  #trueTop(): string {
    const holder = [...ancestry(this.top)].find((folder) => DISK.kindOf(join(folder, ".git")) !== undefined);
    if (holder === undefined || holder === this.top) return this.top;
    const { success, text } = this.tryRun("rev-parse", "--resolve-git-dir", join(holder, ".git"));
    const own = pathIn(this.run("rev-parse", "--absolute-git-dir").text);
    const isSame = success && DISK.realPath(pathIn(text)) === DISK.realPath(own);
    return isSame && this.top === DISK.realPath(this.#cwd) ? holder : this.top;
  }

  tryRun(...args: string[]): ProgramResult {
    // In a hook, git's variables hold paths relative to where it started darn.
    return runProgram("git", args, { cwd: this.#cwd, env: this.#env, clearEnv: this.#clearEnv });
  }

  run(...args: string[]): ProgramResult {
    return checked(this.tryRun(...args), args);
  }

  async runOn(input: string, args: string[], env?: Record<string, string>): Promise<ProgramResult> {
    const options = { cwd: this.#cwd, env: { ...this.#env, ...env }, clearEnv: this.#clearEnv };
    return checked(await runProgramOn(input, "git", args, options), args);
  }

  /** The commit that a user's ref names; undefined if there is none. */
  findCommit(ref: string): string | undefined {
    const found = ref.startsWith("-") ? undefined : this.tryRun("rev-parse", "--verify", "--quiet", `${ref}^{commit}`);
    return found?.success ? found.text.trim() : undefined;
  }

  commitOf(ref: string): string {
    const commit = this.findCommit(ref);
    if (commit === undefined) {
      throw new UsageError(`git knows no commit ${quoted(ref)}`, "In a shallow clone, fetch it first");
    }
    return commit;
  }

  mergeBase(ref: string): string {
    const { success, text } = this.tryRun("merge-base", this.commitOf(ref), "HEAD");
    if (!success) {
      throw new UsageError(
        `${quoted(ref)} and HEAD have no commit in common`,
        "In a shallow clone, fetch more history",
      );
    }
    return text.trim();
  }

  /** Every path that a commit would add, change or delete. A rename is both of its names. */
  stagedPaths(): string[] {
    return this.#paths(this.run("diff", "--cached", ...NAMES_ONLY, EVERY_SUBMODULE));
  }

  /** Every path that differs between a commit and the work tree, untracked files included. */
  pathsChangedSince(commit: string): string[] {
    return [...this.#paths(this.run("diff", ...NAMES_ONLY, EVERY_SUBMODULE, commit, "--")), ...this.untrackedPaths()];
  }

  untrackedPaths(): string[] {
    return this.#paths(this.run("ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/"));
  }

  /** The index, without files in conflict, and those that `git add -N` only announced. */
  indexEntries(): GitEntry[] {
    const entries = this.#entries(
      this.run("ls-files", "-z", "--stage", "--full-name", "--", ":/"),
      /^(\d+) (\w+) 0\t(.*)$/s,
    );
    if (!entries.some(({ id }) => EMPTY_BLOBS.includes(id))) return entries;
    const announced = new Set(this.#paths(this.run("diff", "--diff-filter=A", ...NAMES_ONLY)));
    return entries.filter(({ path }) => !announced.has(path));
  }

  /** The index, with the modes that the files have in the work tree. */
  workEntries(): GitEntry[] {
    const { text } = this.run("diff-files", "--raw", "-z", "--no-renames", "--no-relative", "--ignore-submodules");
    const modes = new Map(
      Array.from(text.matchAll(/:\d+ (\d+) [^\0]*\0([^\0]*)\0/g), ([, mode, name]) => [join(this.top, name!), mode!]),
    );
    const entries = this.#entries(
      this.run("ls-files", "-z", "--stage", "--full-name", "--", ":/"),
      /^(\d+) (\w+) \d\t(.*)$/s,
    );
    return entries.map((entry) => ({ ...entry, mode: modes.get(entry.path) ?? entry.mode }));
  }

  entriesAt(commit: string): GitEntry[] {
    return this.#entries(this.run("ls-tree", "-r", "-z", "--full-tree", commit), /^(\d+) \w+ (\w+)\t(.*)$/s);
  }

  blob(id: string): Uint8Array {
    return this.run("cat-file", "blob", id).stdout;
  }

  /** Many blobs from one process. */
  async blobs(ids: readonly string[]): Promise<Map<string, Uint8Array>> {
    const blobs = new Map<string, Uint8Array>();
    if (ids.length === 0) return blobs;
    const { stdout } = await this.runOn(`${ids.join("\n")}\n`, ["cat-file", "--batch"]);
    for (let at = 0; at < stdout.length;) {
      const start = stdout.indexOf(0x0a, at) + 1;
      const [id, , size] = new TextDecoder().decode(stdout.subarray(at, start - 1)).split(" ");
      if (size !== undefined) blobs.set(id!, stdout.subarray(start, start + Number(size)));
      at = size === undefined ? start : start + Number(size) + 1;
    }
    return blobs;
  }

  /** git itself takes `core.hooksPath` and linked work trees into account. */
  hooksFolder(): string {
    return resolve(this.#cwd, pathIn(this.run("rev-parse", "--git-path", "hooks").text));
  }

  #paths({ text }: ProgramResult): string[] {
    // A nested repository is listed as a folder, with a final slash.
    return text.split("\0").filter(Boolean).map((name) => join(this.top, name.replace(/\/$/, "")));
  }

  #entries({ text }: ProgramResult, line: RegExp): GitEntry[] {
    return text.split("\0").flatMap((record) => {
      const [, mode, id, name] = line.exec(record) ?? [];
      return name === undefined ? [] : [{ path: join(this.top, name), mode: mode!, id: id! }];
    });
  }
}

const NAMES_ONLY = ["--name-only", "-z", "--no-renames", "--no-relative", "--no-ext-diff"];
/** Settings may hide a submodule's changes from a diff. */
const EVERY_SUBMODULE = "--ignore-submodules=none";

/** The id of an empty file, by SHA-1 and by SHA-256. */
export const EMPTY_BLOBS = [
  "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
  "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
];

function pathIn(line: string): string {
  return toInternalPath(line.replace(/\r?\n$/, ""));
}

function checked(result: ProgramResult, args: string[]): ProgramResult {
  if (!result.success) throw new RunError(`git ${args[0]} failed: ${result.complaint.split("\n")[0]}`);
  return result;
}
