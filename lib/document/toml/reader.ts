import { LIMITS } from "../../base/limits.ts";
import { LineIndex } from "../../base/lines.ts";
import { loadToml } from "../../deps/on_demand.ts";
import type { Reading } from "../block_format.ts";
import type { Mapping } from "../node.ts";
import { type Problem, ProblemError } from "../problem.ts";
import { instantOf } from "../scalars.ts";
import { nestingProblem } from "../yaml/tree_builder.ts";
import { readSimpleToml } from "./simple_reader.ts";
import { type Outline, TreeBuilder } from "./tree_builder.ts";

/** Reads TOML, up to version 1.1. A map or list has `flow: false` if a `[header]` or `[[header]]` is the first to name it. */
export function readToml(source: string, offset: number): Reading<Mapping> {
  const root = readSimpleToml(source, offset);
  return root === undefined ? parseToml(source, offset) : { root };
}

/** `readToml` without the short cut. An `outline` that is given gets filled in. */
export function parseToml(source: string, offset: number, outline?: Outline): Reading<Mapping> {
  try {
    const table = loadToml().parse(source, { integersAsBigInt: true, maxDepth: LIMITS.nesting });
    const problem = findImpossibleDate(source, offset);
    if (problem !== undefined) return { problem };
    return { root: new TreeBuilder(source, offset, outline).build(table) };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.problem };
    if (!(error instanceof loadToml().TomlError)) throw error;
    const start = offset + placeOf(error, source);
    if (error.message.includes("excessively nested")) return { problem: nestingProblem(start).problem };
    const message = error.message.split("\n")[0]!.replace("Invalid TOML document", "Invalid TOML");
    return { problem: { code: "malformed_toml", message, start, end: start } };
  }
}

function placeOf({ line, column }: { line: number; column: number }, source: string): number {
  return Math.min(new LineIndex(source).startOf(line) + column - 1, source.length);
}

/**
 * The parser rolls 30 February over into March. It does reject a thirteenth month, so with that in the place of each
 * impossible day, it shows which of them are dates, and which only text in a string, a key or a comment.
 */
function findImpossibleDate(source: string, offset: number): Problem | undefined {
  const marked = source.replace(
    /\d{4}-\d\d-(?:29|3[01])/g,
    (date) => instantOf(date) === undefined ? `${date.slice(0, 5)}13${date.slice(7)}` : date,
  );
  try {
    if (marked !== source) loadToml().parse(marked, { integersAsBigInt: true, maxDepth: LIMITS.nesting });
    return undefined;
  } catch (error) {
    if (!(error instanceof loadToml().TomlError)) throw error;
    const at = placeOf(error, source);
    const [date] = /^\d{4}-\d\d-\d\d/.exec(source.slice(at, at + 10)) ?? [];
    if (date === undefined) return undefined;
    const message = `Invalid TOML: ${date} is not a day of the calendar`;
    return { code: "malformed_toml", message, start: offset + at, end: offset + at + date.length };
  }
}
