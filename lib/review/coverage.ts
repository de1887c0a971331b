import type { Status } from "./standing.ts";

export type Counts = Record<Status | "total", number>;

/** Counts of blocks, with the percentage that is approved. */
export type Coverage = Counts & { coverage: number };

export function noCounts(): Counts {
  return { total: 0, approved: 0, rejected: 0, unreviewed: 0, insufficient: 0 };
}

/** Rounding down keeps 100 for when all is approved. */
export function coverageOf(counts: Counts): Coverage {
  return { ...counts, coverage: counts.total === 0 ? 100 : Math.floor(1000 * counts.approved / counts.total) / 10 };
}
