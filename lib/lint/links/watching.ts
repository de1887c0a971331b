// Which changes to a page can break a link in another.
import type { Stem } from "../../schema/stem.ts";
import type { RecordFile } from "../finding.ts";
import type { Difference } from "../rule.ts";
import type { ProjectView } from "../view.ts";
import { siteOf } from "./follow.ts";

/** Whether a change to a page can give it other URLs or anchors, under the site that a `.stem` names. */
export function changesRoutes({ site }: Stem, { keys }: Difference): boolean {
  return keys.some((key) => site?.tool.loadLinks().keys.includes(key.toLowerCase()));
}

/** Whether the page's site, as it is set up, makes nothing of the keys that changed. */
export function keepsItsRoutes({ path, schema }: RecordFile, change: Difference, view: ProjectView): boolean {
  if (schema?.site === undefined || change.mayHaveOtherAnchors) return false;
  const keys = change.keys.map((key) => key.toLowerCase()).filter((key) =>
    schema.site!.tool.loadLinks().keys.includes(key)
  );
  return keys.every((key) => siteOf(schema, view).routes.ignoresKey?.(key, path));
}
