import { fixableMarker } from "../repair/fixable.ts";
import { detectorContext } from "../workspace/detector_context.ts";
import type { Tree } from "../workspace/tree.ts";

export function fixMarks(tree: Tree, withEdits: boolean): ReturnType<typeof fixableMarker> {
  return fixableMarker(detectorContext(tree), { withEdits, veto: () => undefined });
}
