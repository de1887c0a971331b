import { hashWith } from "../deps/hashes.ts";

/** The runtime's own SHA-256 is several times as fast, but takes some 25 ms to load, which one file does not pay back. */
export async function loadNativeHashes(): Promise<void> {
  const { createHash } = await import("node:crypto");
  hashWith((content) => createHash("sha256").update(content).digest("hex"));
}
