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

/** Puts a faster SHA-256 in the place of the library's, from now on. */
export function hashWith(sha256InHex: typeof hashNatively): void {
  hashNatively = sha256InHex;
}
