const MIB = 1024 * 1024;

/** Input past a limit is refused at once, with the limit named. */
export const LIMITS = {
  fileBytes: 64 * MIB,
  blockBytes: 4 * MIB,
  reportBytes: 256 * MIB,
  nesting: 100,
  aliasExpansions: 10_000,
  /** A few aliases of one large value cost as much as many aliases of a small one. */
  aliasedValues: 4_000_000,
} as const;

export function describeSize(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

/** Whether the UTF-8 form of `text` is longer than `limit` bytes. */
export function exceedsBytes(text: string, limit: number): boolean {
  if (text.length * 3 <= limit) return false;
  return text.length > limit || new TextEncoder().encode(text).length > limit;
}
