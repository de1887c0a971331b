import { dirname, isWithin, relative } from "../base/paths.ts";
import { splitDocument } from "../document/split.ts";
import type { RecordFile } from "./finding.ts";

/** The file's path from the folder above the `.stem` that names its site, so that `content/` and the like are in it. */
export function pathInSite({ path, schema }: RecordFile): string {
  return schema?.site === undefined ? path : relative(dirname(dirname(schema.site.origin.path)), path);
}

/** Whether a tool makes pages from this file, and does not take it for one. */
export function isTemplate(file: RecordFile): boolean {
  const { path, document: { text }, schema, templateHomes } = file;
  const own = schema?.site?.tool.templates;
  if (own?.includes(pathInSite(file), text)) return true;
  if (!templateHomes?.length) return false;
  return templateHomes.some(({ home, folders, templates }) =>
    folders.some((folder) => isWithin(folder, path)) ||
    // The body of one tool's page may hold what another takes for a placeholder.
    (templates !== own && templates.includes(`/${relative(home, path)}`, text.slice(0, splitDocument(text).bodyStart)))
  );
}
