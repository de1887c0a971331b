// Inside darn a path is absolute, normalised and written with forward slashes: `/a/b`, `C:/a/b` or `//host/share/a`.
// `node:path` would add 10 to 20 ms to every start, and `pathe` takes a backslash in a POSIX name for a separator.

const ROOT = /^(?:[A-Za-z]:\/|\/\/[^/]+\/[^/]+|\/)/;
/** A step that is empty, `.` or `..`. */
const ODD_STEP = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** A path as the system or the user wrote it, with forward slashes. */
export function fromNative(path: string, isWindows: boolean): string {
  if (!isWindows) return path.replace(/^\/+/, "/");
  const slashed = path.replaceAll("\\", "/").replace(/^\/\/\?\/UNC\//, "//").replace(/^\/\/\?\//, "");
  // A share's root is written without a final slash, so that it has one spelling.
  return slashed.replace(/^[a-z]:/, (drive) => drive.toUpperCase()).replace(/^(\/\/[^/]+\/[^/]+)\/$/, "$1");
}

export function isAbsolute(path: string): boolean {
  return ROOT.test(path);
}

/** Resolves `.` and `..` by the text alone. */
export function resolve(base: string, path: string): string {
  // The drive or the share; empty on POSIX.
  const volume = ROOT.exec(base)![0].replace(/\/$/, "");
  const isRooted = path.startsWith("/") || (volume !== "" && isAbsolute(path));
  const whole = !isRooted ? join(base, path) : /^\/(?!\/)/.test(path) ? volume + path : path;
  const root = ROOT.exec(whole)![0];
  // Most of a path is plain, and only the rest has to be taken apart.
  const odd = whole.slice(root.length).search(ODD_STEP);
  if (odd < 0) return whole;
  let resolved = whole.slice(0, root.length + odd);
  for (const part of whole.slice(resolved.length).split("/")) {
    if (part === "..") resolved = dirname(resolved);
    else if (part !== "" && part !== ".") resolved = join(resolved, part);
  }
  return resolved;
}

export function join(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** The parent folder; the root of a file system is its own parent. */
export function dirname(path: string): string {
  const slash = lastSlashIn(path);
  if (slash > 2 && !path.startsWith("//")) return path.slice(0, slash);
  const root = ROOT.exec(path)?.[0] ?? "";
  return slash < root.length ? root : path.slice(0, slash);
}

export function basename(path: string): string {
  return path.slice(lastSlashIn(path) + 1);
}

/** `lastIndexOf` calls into V8's runtime, which takes several times as long. */
function lastSlashIn(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== 0x2f) at--;
  return at;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) &&
    (path.length === folder.length || folder.endsWith("/") || path[folder.length] === "/");
}

/** The way from `folder` to `path`; empty if they are the same, and `path` itself if it is on another drive. */
export function relative(folder: string, path: string): string {
  let up = "";
  for (; !isWithin(folder, path); folder = dirname(folder), up += "../") {
    if (dirname(folder) === folder) return path;
  }
  const down = path.slice(folder.endsWith("/") ? folder.length : folder.length + 1);
  return down === "" ? up.slice(0, -1) : up + down;
}

/** `path` and each folder above it, nearest first. */
export function* ancestry(path: string): Generator<string> {
  for (; dirname(path) !== path; path = dirname(path)) yield path;
  yield path;
}

export function isMarkdownName(path: string): boolean {
  return path.endsWith(".md") || /\.(?:md|markdown|mdx)$/i.test(path);
}

export function isCursorRuleName(path: string): boolean {
  return path.endsWith(".mdc");
}

/** Whether a file of this name has its frontmatter checked, and can be a record. */
export function isRecordName(path: string): boolean {
  return isMarkdownName(path) || isCursorRuleName(path);
}

/** Case is ignored, because a case-insensitive disk ignores it. */
export function isInGitFolder(path: string): boolean {
  return /(?:^|\/)\.git(?:\/|$)/i.test(path);
}
