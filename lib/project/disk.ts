import { fromNative } from "../base/paths.ts";
import { type FolderEntry, type Source, TooLargeError } from "./source.ts";

export const IS_WINDOWS: boolean = Deno.build.os === "windows";

export function toInternalPath(path: string): string {
  return fromNative(path, IS_WINDOWS);
}

/** Most files fit, so reading one takes no allocation and no call to ask for its size. */
const buffer = new Uint8Array(256 * 1024);

export const DISK: Source = {
  list(folder: string): FolderEntry[] {
    const entries: FolderEntry[] = [];
    for (const entry of Deno.readDirSync(folder)) {
      const kind = entry.isFile ? "file" : entry.isDirectory ? "folder" : entry.isSymlink ? "link" : "other";
      entries.push({ name: entry.name, kind });
    }
    return entries;
  },

  kindOf(path: string): "file" | "folder" | "other" | undefined {
    try {
      const { isFile, isDirectory } = Deno.statSync(path);
      return isFile ? "file" : isDirectory ? "folder" : "other";
    } catch {
      return undefined;
    }
  },

  isOnDisk: () => true,

  realPath(path: string): string {
    return toInternalPath(Deno.realPathSync(path));
  },

  readLink(path: string): string {
    return toInternalPath(Deno.readLinkSync(path));
  },

  read(path: string, limit: number): Uint8Array {
    const file = Deno.openSync(path);
    try {
      return readToEnd(file, limit, () => file.statSync().size);
    } finally {
      file.close();
    }
  },
};

/** Whether its owner may run a file, which is what git goes by. */
export function isExecutableOnDisk(path: string): boolean {
  return !IS_WINDOWS && ((Deno.statSync(path).mode ?? 0) & 0o100) !== 0;
}

/** `expectedSize` is asked only if the input turns out to be large. */
export function readToEnd(
  input: { readSync(into: Uint8Array): number | null },
  limit: number,
  expectedSize = (): number => 0,
): Uint8Array {
  let bytes = buffer;
  let length = 0;
  for (let read; (read = input.readSync(length === 0 ? bytes : bytes.subarray(length))) !== null;) {
    length += read;
    if (length > limit) throw new TooLargeError();
    if (length < bytes.length) continue;
    const size = expectedSize();
    if (size > limit) throw new TooLargeError();
    const larger = new Uint8Array(Math.min(size >= length ? size : length * 2, limit) + 1);
    larger.set(bytes);
    bytes = larger;
  }
  return bytes.subarray(0, length);
}
