// The records that an answer in parts is about, and how they are divided.

/** Up to this many records are worked out as one part. */
export const PART = 50;
export const BRANCHES = 8;

/** A run of places in a sorted list of paths. Its size is a power of `BRANCHES`, and `from` a multiple of that. */
export interface Stretch {
  from: number;
  size: number;
}

/** Some records, each with a place that stays when another joins or leaves them. */
export interface Members {
  /** Sorted. */
  all(): readonly string[];
  /** How many places there are. */
  places(): number;
  /** Those in a stretch, sorted; undefined if they are more than `PART`. */
  fewIn(stretch: Stretch): readonly string[] | undefined;
}

/** Each stretch that may be a part, and has this place in it, from the smallest up. */
export function stretchesRound(place: number, places: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let size = BRANCHES; size < places; size *= BRANCHES) stretches.push({ from: place - place % size, size });
  return stretches;
}

/** Members that no edit can add to. Each part asks for the paths itself, so that it is dropped when they change. */
export function fixedMembers(paths: () => readonly string[]): Members {
  return {
    all: paths,
    places: () => paths().length,
    fewIn: ({ from, size }) =>
      Math.min(size, paths().length - from) > PART ? undefined : paths().slice(from, from + size),
  };
}
