import { dirname, join } from "../base/paths.ts";
import { type Draft, stemText } from "../infer/draft.ts";
import { inferSchema } from "../infer/infer_schema.ts";
import { STEM_NAME } from "../schema/stem_name.ts";
import { keysOf } from "../validate/rules/unknown_field.ts";
import { withoutSecondNames } from "./second_names.ts";
import { Tree } from "./tree.ts";

export interface InferredStem {
  path: string;
  text: string;
  draft: Draft;
}

/** Infers the `.stem` files for a folder as if it had none of its own. `isRoot` says whether the first is to be a root. */
export function inferStems(
  { source, cwd, folders }: Tree,
  folder: string,
  isRoot: boolean,
): { stems: InferredStem[]; unread: number } {
  const tree = new Tree(source, cwd, { stems: new Map([[join(folder, STEM_NAME), `version: 2\nroot: ${isRoot}\n`]]) });
  const records = withoutSecondNames(tree.select([folder]).targets).map((target) => tree.read(target));
  const above = isRoot ? undefined : folders.at(dirname(folder)).schema;
  const drafts = records.length === 0
    ? []
    : inferSchema(folder, records, tree.corpus, { isRoot, known: new Set(above && keysOf(above)) });
  return {
    stems: drafts.map((draft) => ({ path: join(draft.folder, STEM_NAME), text: stemText(draft), draft })),
    unread: records.filter(({ document }) => document.problem !== undefined).length,
  };
}
