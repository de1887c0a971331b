import { groupBy, tally } from "../../base/collections.ts";
import { ancestry, basename, dirname, isWithin, relative } from "../../base/paths.ts";
import { count, listed } from "../../base/words.ts";
import type { Analyser, Inference } from "./inference.ts";

const FEWEST_SUBFOLDERS = 3;

export const structural: Analyser = ({ root, records, local }) => {
  const paths = new Set(records.map(({ path }) => path));
  const folders = new Set(
    records.flatMap(({ path }) => [...ancestry(dirname(path))]).filter((folder) =>
      folder !== root && isWithin(root, folder)
    ),
  );
  const byParent = groupBy(folders, dirname);
  const children = byParent.get(root) ?? [];
  const declared = records[0]?.schema?.structure;
  const inferences = [...byParent].flatMap(([parent, names]) => namingOutliers(local(parent), names.map(basename)));
  if (children.length < FEWEST_SUBFOLDERS) return inferences;
  const rule = (field: string, value: string | number, message: string, isCovered: boolean): number =>
    inferences.push({ type: "add_structural_rule", field, value: String(value), message, isCovered });
  for (const name of ["README.md", "index.md", "_index.md"]) {
    const having = children.filter((folder) => paths.has(`${folder}/${name}`)).length;
    if (having >= children.length * 0.9) {
      rule(
        "require_index",
        name,
        `${having} of ${children.length} subfolders have a ${name}`,
        declared?.requireIndex === name,
      );
    }
  }
  const sizes = Array.from(byParent.values(), ({ length }) => length).sort((a, b) => a - b);
  const range = `A folder with subfolders has from ${sizes[0]} to ${sizes.at(-1)}`;
  rule("min_children", Math.max(1, Math.floor(0.8 * sizes[0]!)), range, Boolean(declared?.minChildren));
  rule("max_children", Math.ceil(1.2 * sizes.at(-1)!), range, Boolean(declared?.maxChildren));
  return inferences;
};

function namingOutliers(parent: string, names: string[]): Inference[] {
  const patternOf = (name: string): string => /^[A-Z]+\d+-/.exec(name)?.[0].replace(/\d/g, "N") ?? "";
  const [pattern = "", sharing = 0] = tally(names.map(patternOf))[0] ?? [];
  const paths = names.filter((name) => patternOf(name) !== pattern);
  if (names.length < FEWEST_SUBFOLDERS || pattern === "" || sharing < names.length * 0.7 || paths.length === 0) {
    return [];
  }
  const message = `${sharing} of ${names.length} subfolders are named ${pattern}..., unlike ${listed(paths)}`;
  return [{ type: "naming_inconsistency", source: parent, value: pattern, paths, message, requires_agent: true }];
}

export const schemaCoverage: Analyser = ({ records, local }) =>
  [...groupBy(records, ({ path }) => dirname(path))].flatMap(([folder, own]): Inference[] => {
    const stem = own[0]!.schema?.stems.at(-1);
    const source = local(folder);
    if (stem === undefined) {
      return [{
        type: "missing_schema",
        source,
        message: `No .stem governs the ${count(own.length, "record")} in ${source}`,
      }];
    }
    if (!relative(stem.folder, folder).includes("/")) return [];
    return [{
      type: "implicit_schema",
      source,
      message: `${source} has its schema from ${local(stem.path)}, two or more levels up`,
      requires_agent: true,
    }];
  });
