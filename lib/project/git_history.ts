// Who touched which files, from a few calls to git however many there are.
import { UsageError } from "../base/errors.ts";
import { EMPTY_BLOBS, type Git } from "./git.ts";

/** What a commit, or the work tree, did to one file. Paths are from the top. */
export interface Touch {
  /** git's letter, such as `A`, `D`, `M` or `R`. */
  status: string;
  /** For a rename, the old one and the new one. */
  paths: string[];
  /** What it held before and after, leaving out nothing and the empty file. */
  blobs: string[];
}

export interface Commit {
  /** As it is written in the commit, which no `.mailmap` changes. */
  author: string;
  message: string;
  isRoot: boolean;
  touches: Touch[];
}

/** Each of these overrides a setting that would hide a file or garble the output. */
const RAW = ["--raw", "-z", "-M", "-l0", "--no-abbrev", "--no-relative", "--no-color", "--ignore-submodules=none"];
const LOG = ["log", ...RAW, "--root", "--no-show-signature", "--encoding=UTF-8", "--format=commit %P%x00%ae%x00%B"];

/** The commits that HEAD has and `base` has not. A merge touches only what it changed itself. */
export function commitsSince(git: Git, base: string): Commit[] {
  const range = [`${base}..HEAD`, "--"];
  const plain = commitsIn(git.run(...LOG, "--no-merges", ...range).text);
  if (plain.some(({ isRoot }) => isRoot) && git.run("rev-parse", "--is-shallow-repository").text.trim() === "true") {
    throw new UsageError(
      "The authors of the change are not known, since this clone lacks some of its commits",
      "In a shallow clone, fetch more history",
    );
  }
  // Merging again tells a merge's own work from git's. It takes git 2.36, two parents, and a repository that can be
  // written. Any other merge is charged with each file that differs from all its parents.
  const redone = git.tryRun(...LOG, "--merges", "--max-parents=2", "--remerge-diff", ...range);
  const others = git.run(...LOG, `--min-parents=${redone.success ? 3 : 2}`, "-c", ...range);
  return [...plain, ...redone.success ? commitsIn(redone.text) : [], ...commitsIn(others.text)];
}

/** The renames that each merge since `base` brought to any of its sides, such as those made in the base meanwhile. */
export function mergedRenames(git: Git, base: string): Touch[] {
  const { text } = git.run(
    "-c",
    "log.diffMerges=separate",
    ...LOG,
    "--merges",
    "-m",
    "--diff-filter=R",
    `${base}..HEAD`,
    "--",
  );
  return commitsIn(text).flatMap(({ touches }) => touches);
}

/** What the tracked files of the work tree have that `commit` has not. */
export function touchesSince(git: Git, commit: string): Touch[] {
  const fields = git.run("diff", ...RAW, commit, "--").text.split("\0").values();
  const touches: Touch[] = [];
  for (const field of fields) if (field.startsWith(":")) touches.push(readTouch(field, fields));
  return touches;
}

/** A message or a path may look like anything, so each is taken by its position. */
function commitsIn(log: string): Commit[] {
  const commits: Commit[] = [];
  const fields = log.split("\0").values();
  for (const field of fields) {
    const head = field.trim();
    if (head.startsWith(":")) commits.at(-1)!.touches.push(readTouch(head, fields));
    else if (head.startsWith("commit")) {
      commits.push({ author: take(fields), message: take(fields), isRoot: head === "commit", touches: [] });
    }
  }
  return commits;
}

/** `head` has a colon for each parent, then modes, then ids, and last the status. */
function readTouch(head: string, fields: Iterator<string>): Touch {
  const words = head.split(" ");
  const status = head.startsWith("::") ? "M" : words.at(-1)![0]!;
  const blobs = words.filter((word) => word.length >= 40 && /[^0]/.test(word) && !EMPTY_BLOBS.includes(word));
  return { status, paths: status === "R" ? [take(fields), take(fields)] : [take(fields)], blobs };
}

function take(fields: Iterator<string>): string {
  return fields.next().value ?? "";
}
