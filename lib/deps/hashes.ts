import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex } from "npm:@noble/hashes@2.5.1/utils.js";

const encoder = new TextEncoder();

let hashNatively: ((content: string | Uint8Array) => string) | undefined;

/** SHA-256 in hex. Unlike Web Crypto's, it is synchronous, so the pure core can use it. */
export function hashText(text: string): string {
  return hashNatively?.(text) ?? hashBytes(encoder.encode(text));
}

export function hashBytes(bytes: Uint8Array): string {
  return hashNatively?.(bytes) ?? bytesToHex(sha256(bytes));
}

/** Makes hashing about five times as fast from now on. Loading it takes as long as some thousands of hashes do. */
export async function loadNativeHashes(): Promise<void> {
  const { createHash } = await import("node:crypto");
  hashNatively = (content) => createHash("sha256").update(content).digest("hex");
}
