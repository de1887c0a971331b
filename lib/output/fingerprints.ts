import { hashText } from "../deps/hashes.ts";
import type { Annotation } from "./annotation.ts";

/** A distinct fingerprint for each annotation, which survives lines being added above it. */
export function fingerprintsOf(annotations: readonly Annotation[]): string[] {
  const seen = new Map<string, number>();
  return annotations.map(({ path, identity }) => {
    const key = JSON.stringify([path, identity]);
    return hashText(key + seen.set(key, (seen.get(key) ?? 0) + 1).get(key)).slice(0, 32);
  });
}
