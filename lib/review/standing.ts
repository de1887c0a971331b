/** From the worst to the best. */
export const STATUSES = ["rejected", "unreviewed", "insufficient", "approved"] as const;
export type Status = (typeof STATUSES)[number];

export interface Standing {
  status: Status;
  /** Who rejected it and why, or what the policy still asks for. */
  reason?: string;
}

export function worstOf(standings: readonly Standing[]): Standing {
  return standings.reduce(
    (worst, other) => STATUSES.indexOf(other.status) < STATUSES.indexOf(worst.status) ? other : worst,
    { status: "approved" },
  );
}
