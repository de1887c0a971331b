// An answer about many records is needed again after each edit to one of them. So it is kept as a tree of answers about
// fewer and fewer, and an edit has only those on the way to its own record worked out again.

import { BRANCHES, type Members, PART, type Stretch, stretchesRound } from "./members.ts";
import type { ProjectView } from "./view.ts";

export interface Fold<T> {
  /** Stands for the members and for both functions. */
  question: string;
  ofFew(paths: readonly string[]): T;
  /** The parts are in the order of their paths. */
  merge(parts: T[]): T;
}

export function foldInParts<T>(view: ProjectView, members: Members, { question, ofFew, merge }: Fold<T>): T {
  const split = (from: number, size: number): T =>
    merge(Array.from({ length: BRANCHES }, (_, branch) => partAt({ from: from + branch * size, size })));
  const partAt = (stretch: Stretch): T =>
    view.once(`${question} ${stretch.from} ${stretch.size}`, () => {
      const few = members.fewIn(stretch);
      return few === undefined ? split(stretch.from, stretch.size / BRANCHES) : ofFew(few);
    });
  return view.once(question, () => {
    const all = members.all();
    return all.length <= PART ? ofFew(all) : split(0, stretchesRound(0, members.places()).at(-1)!.size);
  });
}
