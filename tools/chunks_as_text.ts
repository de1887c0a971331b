// For a runtime that stores no compiled code, and so would parse the whole bundle at every start. It only skims a string, and
// parses a chunk when that is first imported.

import type { ArrowFunctionExpression } from "npm:acorn@8.19.2";
import { applyEdits, type Edit } from "../lib/base/edits.ts";
import { CHUNK_START } from "./link_chunks.ts";
import { nodesIn, parseModule } from "./syntax_nodes.ts";

/** These work only in a module's own text. */
const OF_THE_MODULE = ["MetaProperty", "ImportExpression"];

export function withChunksAsText(bundle: string): string {
  const edits = nodesIn(parseModule(bundle)).flatMap((node): Edit[] => {
    const body = node.type === "ArrowFunctionExpression" ? (node as ArrowFunctionExpression).body : undefined;
    if (body === undefined || !bundle.startsWith(CHUNK_START, body.start)) return [];
    if (nodesIn(body).some(({ type }) => OF_THE_MODULE.includes(type))) return [];
    const call = `(function()${bundle.slice(body.start, body.end)})()`;
    return [{ start: body.start, end: body.end, text: `eval(${JSON.stringify(call)})` }];
  });
  return applyEdits(bundle, edits);
}
