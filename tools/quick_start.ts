// Two changes to the bundle's text that leave its meaning alone, and together take about a quarter off a short run.

import type { BlockStatement, FunctionDeclaration } from "npm:acorn@8.19.2";
import { applyEdits, type Edit, insertion } from "../lib/base/edits.ts";
import { CHUNK_START } from "./link_chunks.ts";
import { SAMPLE_SUMMARY, SAMPLE_TREE } from "./sample_tree.ts";
import { nodesIn, parseModule } from "./syntax_nodes.ts";

interface Coverage {
  functions: { ranges: { endOffset: number; count: number }[] }[];
}

/** Where each function ends that the bundle calls when it validates the sample. */
async function findCalled(code: string, scratch: string): Promise<Set<number>> {
  await Deno.mkdir(`${scratch}/sample/guide`, { recursive: true });
  for (const [name, text] of Object.entries(SAMPLE_TREE)) await Deno.writeTextFile(`${scratch}/sample/${name}`, text);
  await Deno.writeTextFile(`${scratch}/run.js`, code);
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "-q",
      "--no-config",
      "--allow-read",
      "--coverage=../calls",
      "../run.js",
      "validate",
      "page.md",
      "guide",
    ],
    cwd: `${scratch}/sample`,
    stderr: "inherit",
  }).output();
  const said = new TextDecoder().decode(stdout);
  if (!said.includes(SAMPLE_SUMMARY)) throw new Error(`The bundle misjudges tools/sample_tree.ts:\n${said}`);
  const [report] = Deno.readDirSync(`${scratch}/calls`);
  const { functions }: Coverage = JSON.parse(await Deno.readTextFile(`${scratch}/calls/${report!.name}`));
  return new Set(functions.flatMap(({ ranges: [whole] }) => whole!.count > 0 ? [whole!.endOffset] : []));
}

/**
 * Deno stores compiled code before any of it has run, so a function is compiled again at each start unless V8 takes it to be
 * needed at once. Parentheses say that it is. They go round the functions that most runs call, and no others, since what is
 * stored has to be loaded.
 */
export async function withEagerFunctions(code: string, scratch: string): Promise<string> {
  const called = await findCalled(code, scratch);
  const nodes = nodesIn(parseModule(code)).filter(({ end }) => called.has(end));
  const parentheses = nodes.filter(({ type }) => type === "ArrowFunctionExpression")
    .flatMap(({ start, end }) => [insertion(start, "("), insertion(end, ")")]);
  const chunks = nodes.filter(({ type, start }) => type === "BlockStatement" && code.startsWith(CHUNK_START, start));
  const moves: Edit[] = [];
  // Only an expression can stand in parentheses. A declaration holds from the start of its chunk, so it moves there.
  for (const chunk of chunks as BlockStatement[]) {
    const declared = chunk.body.filter((node) => node.type === "FunctionDeclaration" && called.has(node.end));
    for (const { id, start, end } of declared as FunctionDeclaration[]) {
      const inside = parentheses.filter((edit) => start < edit.start && edit.start < end)
        .map((edit) => insertion(edit.start - id.end, edit.text));
      const expression = code.slice(start, id.start) + applyEdits(code.slice(id.end, end), inside);
      moves.push(insertion(chunk.start + CHUNK_START.length, `var ${id.name}=(${expression});`), {
        start,
        end,
        text: ";",
      });
    }
  }
  const isMoved = (edit: Edit): boolean => moves.some(({ start, end }) => start < edit.start && edit.start < end);
  return applyEdits(code, [...moves, ...parentheses.filter((edit) => !isMoved(edit))]);
}

/**
 * One character past ASCII makes V8 hold the whole bundle at two bytes a character. The bundler leaves them only in regular
 * expressions and in the `String.raw` texts that are made into some, where an escape means the same.
 */
export function asAscii(code: string): string {
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
