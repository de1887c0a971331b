import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex } from "npm:@noble/hashes@2.5.1/utils.js";

const encoder = new TextEncoder();

/** SHA-256 in hex. Unlike Web Crypto's, it is synchronous, so the pure core can use it. */
export function hashText(text: string): string {
  return hashBytes(encoder.encode(text));
}

export function hashBytes(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}
