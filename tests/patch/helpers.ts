import assert from "node:assert/strict";
import { apply, OperationRefusedError } from "../../mod.ts";
import { expectedValues, readValues, REFUSED } from "./model.ts";
import { assertSoundEdit } from "./oracle.ts";

export const set = (path, value, more) => ({ op: "set", path, value, ...more });
export const unset = (path) => ({ op: "unset", path });
export const rename = (path, to) => ({ op: "rename", path, to });
export const append = (path, value, more) => ({ op: "append", path, value, ...more });
export const remove = (path, value) => ({ op: "remove", path, value });
export const addSubkey = (path, key, value) => ({ op: "add_subkey", path, key, value });
export const quote = (path) => ({ op: "quote", path });

export const page = (yaml) => `---\n${yaml}${yaml === "" ? "" : "\n"}---\nBody.\n`;

export const ENCODINGS = {
  LF: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  BOM: (text) => `\uFEFF${text}`,
};

export function assertRefused(call, code) {
  let refusal;
  assert.throws(call, (error) => (refusal = error) instanceof OperationRefusedError);
  assert.notEqual(refusal.code, "internal_error", refusal.reason);
  assert.match(refusal.reason, /\S/);
  if (code !== undefined) assert.equal(refusal.code, code, refusal.reason);
  return refusal;
}

/**
 * Taking lines out from under a block scalar can bring a comment or a blank line up to where it reads as the scalar's
 * text. No edit of the named value alone avoids that, so a refusal is right.
 */
export function mayFeedBlockScalar(text, { op, value }) {
  const takesLinesOut = op === "unset" || op === "remove" || (op === "set" && typeof value === "object");
  return takesLinesOut && [...text.matchAll(/[:-] +[|>]\d?([-+]?)(?: +#.*| *)[\r\n]+( +)/g)].some((match) => {
    const swallowed = new RegExp(`\\n${match[2]} *#${match[1] === "+" ? "|\\n\\r?\\n" : ""}`);
    return swallowed.test(text.slice(match.index + match[0].length));
  });
}

/** Applies one operation, which must be narrow and satisfy the oracle, or be refused if the model refuses it. */
export function applyChecked(before, op, format) {
  const call = () => apply(before, [op], { format });
  const context = JSON.stringify({ before, op });
  if (expectedValues(readValues(before, format), op) === REFUSED) {
    assertRefused(call);
    return before;
  }
  let result;
  try {
    result = call();
  } catch (error) {
    if (error.code === "post_check_failed" && mayFeedBlockScalar(before, op)) return before;
    throw new Error(`${error.code}: ${error.message}\n${context}`, { cause: error });
  }
  const [changed, unchanged] = result.text === before ? [[], [0]] : [[0], []];
  assert.deepEqual(result.report, { changed, unchanged, widened: [] }, `${JSON.stringify(result)}\n${context}`);
  assertSoundEdit(before, op, result.text, format);
  return result.text;
}

/** A test for each `name: [before, operations, after]`, in each encoding. Without `after`, nothing may change. */
export function testEdits(rows, { wrap = page, format } = {}) {
  for (const [name, [before, ops, after = before]] of Object.entries(rows)) {
    Deno.test(name, () => {
      for (const encode of Object.values(ENCODINGS)) {
        const { text, report } = apply(encode(wrap(before)), [ops].flat(), { format });
        assert.equal(text, encode(wrap(after)));
        assert.deepEqual(report.widened, []);
      }
    });
  }
}
