// Changes and moves as a reviewer is shown them.
import type { Side } from "./block_diff.ts";
import type { ContentFile } from "./content_tree.ts";
import type { BlockChange, Move } from "./delta.ts";
import { placesIn } from "./places.ts";

/** A block in its file, with the path as it is shown. */
export interface ShownSide extends Side {
  path: string;
  /** The headings or classes that it is under, from the outermost. */
  section: string[];
}

/** What a block was and what it is. An added block has no `before`, and a removed one no `after`. */
export interface Sides {
  before?: ShownSide;
  after?: ShownSide;
}

export interface ShownMove extends Required<Sides> {
  how: Move["how"];
  needsApproval: boolean;
  /** Whether it needs approval, and has none yet. */
  isOpen: boolean;
}

export interface ShownPlace {
  path: string;
  line: number;
  end_line: number;
  section: string[];
}

export function shownPlace({ path, block, section }: ShownSide): ShownPlace {
  return { path, line: block.line, end_line: block.endLine, section };
}

export type PathOf = (file: ContentFile) => string;

export function shownSide({ file, block }: Side, pathOf: PathOf): ShownSide {
  const heads = placesIn(file).get(block)?.heads ?? [];
  return { file, block, path: pathOf(file), section: heads.map(({ label }) => label) };
}

export function shownMove({ how, from, to, change }: Move, isOpen: boolean, pathOf: PathOf): ShownMove {
  const [before, after] = [shownSide(from, pathOf), shownSide(to, pathOf)];
  return { how, before, after, needsApproval: change !== undefined, isOpen };
}

export function sidesOf(change: BlockChange, pathOf: PathOf): Sides {
  const own = shownSide(change, pathOf);
  if (change.change === "removed") return { before: own };
  return { before: change.previous && shownSide(change.previous, pathOf), after: own };
}
