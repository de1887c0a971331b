// Reports of proposals, as rootline writes them, and a schema for the records that they repair.
import { page, stem } from "../cli.ts";

export const STEM = stem(`schema:
  status: {type: enum, values: [Pending, Completed], required: true}
  owner: {type: string}
  count: {type: integer}
  done: {type: boolean}
  due: {type: date}
  tags: {type: list}`);
export const TYPO = page("status: Completd");
export const FIXED = page("status: Completed");

export const report = (proposals, rest = {}) =>
  JSON.stringify({ version: 1, kind: "rootline/proposals", proposals, ...rest });
export const proposal = (type, field, paths, rest = {}) => ({ type, field, paths: [paths].flat(), ...rest });
export const typo = (paths, rest = {}) =>
  proposal("correct_value", "status", paths, { from: "Completd", to: "Completed", ...rest });
export const corrected = (path) => `correct status: "Completd"->"Completed" in ${path}`;

/** The exit status, and those outcome lists that are not empty. */
export function accountOf({ code, json }) {
  const lists = ["changed", "skipped", "rejected", "errors", "rolled_back", "would_roll_back"];
  if (json.complete !== (code === 0)) throw new Error(`complete is ${json.complete}, but the exit status is ${code}`);
  return { code, ...Object.fromEntries(lists.filter((key) => json[key]?.length).map((key) => [key, json[key]])) };
}

/** Applies proposals to the tree's root. */
export const run = (tree, proposals, ...flags) =>
  tree.darn(["repair", "apply", "--report", "-", "-o", "json", ...flags], { stdin: report(proposals) });
export const applied = async (...args) => accountOf(await run(...args));
