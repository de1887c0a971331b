import { hashWith } from "../deps/hashes.ts";

const HASHES_BETWEEN_SWEEPS = 200_000;
/** So much new memory outside its heap makes V8 start a full collection. Pages that are never touched cost nothing. */
const SWEEP_BYTES = 128 << 20;

/** The runtime's own SHA-256 is several times as fast, but takes some 25 ms to load, which one file does not pay back. */
export async function loadNativeHashes(): Promise<void> {
  const { createHash } = await import("node:crypto");
  let count = 0;
  hashWith((content) => {
    // Each hash leaves some 200 bytes that V8 does not count, and that only a full collection frees.
    if (++count % HASHES_BETWEEN_SWEEPS === 0) void new ArrayBuffer(SWEEP_BYTES).byteLength;
    return createHash("sha256").update(content).digest("hex");
  });
}
