import { fixableMarker } from "../repair/fixable.ts";
import { detectorContext } from "../workspace/detector_context.ts";
import { ProposalNames } from "../workspace/review_store.ts";
import type { Tree } from "../workspace/tree.ts";

export function fixMarks(tree: Tree, withEdits: boolean): ReturnType<typeof fixableMarker> {
  const names = new ProposalNames(tree);
  return fixableMarker(detectorContext(tree), {
    withEdits,
    veto: (proposal, path) => names.rejectionOf(proposal, [path]),
  });
}
