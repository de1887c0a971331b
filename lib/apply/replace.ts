import { basename, dirname, join } from "../base/paths.ts";
import { IS_WINDOWS, readToEnd } from "../project/disk.ts";
import { checkIsReal, handToFolderOwner, ifPossible, makeFolder, writeAll } from "./files.ts";

export interface Replacement {
  /** A real path. */
  path: string;
  /** What the file must still hold; null if it must not exist. */
  before: Uint8Array | null;
  /** Null removes the file. */
  after: Uint8Array | null;
  executable?: boolean;
  emptied?: string[];
}

const CHANGED = "it changed on disk after darn read it";

export function isStagingName(name: string): boolean {
  return /^\.darn-[0-9a-f]{12}\.tmp$/.test(name);
}

/** Stages the new bytes beside the file, flushes them, and renames. On any failure the file stays as it was. */
export async function replaceFile({ path, before, after, executable, emptied = [] }: Replacement): Promise<void> {
  const folder = dirname(path);
  if (before === null) makeFolder(folder);
  else checkIsReal(folder);
  if (after === null) {
    checkHolds(path, before);
    Deno.removeSync(path);
    // The system refuses to remove a folder that holds anything.
    return ifPossible(() => emptied.forEach((one) => Deno.removeSync(one)));
  }
  const original = before === null ? undefined : Deno.lstatSync(path);
  const staging = join(folder, `.darn-${crypto.randomUUID().slice(-12)}.tmp`);
  const file = Deno.openSync(staging, {
    write: true,
    createNew: true,
    mode: original ? 0o600 : executable ? 0o777 : 0o666,
  });
  try {
    try {
      writeAll(file, after);
      if (original === undefined) handToFolderOwner(staging);
      else if (!IS_WINDOWS) {
        copyOwnerAndMode({ ...original, mode: original.mode! | (executable ? 0o111 : 0) }, staging, file.statSync());
      }
      await file.sync();
    } finally {
      file.close();
    }
    // As late as can be, so that another program's edit has the least room to slip in.
    checkHolds(path, before);
    if (before === null) claimName(staging, path);
    else Deno.renameSync(staging, path);
  } catch (error) {
    ifPossible(() => Deno.removeSync(staging));
    throw error;
  }
}

/** A rename would replace a file that appeared in the last instant, where a link fails. */
function claimName(staging: string, path: string): void {
  try {
    Deno.linkSync(staging, path);
  } catch (error) {
    if (error instanceof Deno.errors.AlreadyExists) throw createdMeanwhile(path);
    // Some file systems have no hard links.
    return Deno.renameSync(staging, path);
  }
  ifPossible(() => Deno.removeSync(staging));
}

function createdMeanwhile(path: string): Error {
  return new Error(`something else has created ${basename(path)} meanwhile`);
}

/** The owner goes first, because changing it clears the set-id bits. */
function copyOwnerAndMode({ uid, gid, mode }: Deno.FileInfo, path: string, staged: Deno.FileInfo): void {
  if (staged.gid !== gid) ifPossible(() => Deno.chownSync(path, null, gid));
  if (staged.uid !== uid) ifPossible(() => Deno.chownSync(path, uid, null));
  if (staged.mode !== mode) Deno.chmodSync(path, mode! & 0o7777);
}

export function checkHolds(path: string, expected: Uint8Array | null): void {
  let info: Deno.FileInfo;
  try {
    info = Deno.lstatSync(path);
  } catch (error) {
    if (expected === null && error instanceof Deno.errors.NotFound) return;
    throw error;
  }
  if (expected === null) throw createdMeanwhile(path);
  // A rename would replace a read-only file without asking, and the system refuses root nothing.
  if (info.isFile && ((info.mode ?? 0o200) & 0o222) === 0) throw new Error("permission denied: it is read-only");
  // Opening it for writing makes the system refuse a file that others may write, but not this user.
  if (!info.isFile || info.size !== expected.length || !holds(path, expected, { read: true, write: true })) {
    throw new Error(CHANGED);
  }
}

export function holds(path: string, expected: Uint8Array, options: Deno.OpenOptions = { read: true }): boolean {
  const file = Deno.openSync(path, options);
  try {
    return areSameBytes(readToEnd(file, Infinity, () => expected.length), expected);
  } finally {
    file.close();
  }
}

/** Each file is compared twice, so it goes four bytes at a time. */
function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  const { length } = a;
  if (length !== b.length) return false;
  const [wordsOfA, wordsOfB] = [new DataView(a.buffer, a.byteOffset), new DataView(b.buffer, b.byteOffset)];
  let at = 0;
  for (; at + 4 <= length; at += 4) if (wordsOfA.getInt32(at, true) !== wordsOfB.getInt32(at, true)) return false;
  for (; at < length; at++) if (a[at] !== b[at]) return false;
  return true;
}
