import assert from "node:assert/strict";
import { apply, OperationRefusedError } from "../../mod.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";
import { documents, intents, operationFor, strings, values } from "./generators.ts";
import { quote } from "./helpers.ts";
import { readValues } from "./model.ts";

const pick = fc.constantFrom;
const anything = fc.anything({ withBigInt: true, withDate: true, withMap: true, withSparseArray: true });
const debris = fc.oneof(
  strings,
  pick("\n---\n", "\n...\n", "&a ", "*a", "!!str ", "? ", "- ", ": ", "|+", "<<: ", "\uD800"),
);
const damage = fc.array(fc.tuple(fc.nat(400), fc.nat(3), debris), { minLength: 1, maxLength: 3 });
const formats = pick(undefined, { format: "yaml" });

function assertReturnsOrRefuses(text, ops, options) {
  try {
    const result = apply(text, ops, options);
    assert.equal(typeof result.text, "string");
    if (result.report.changed.length === 0) assert.equal(result.text, text);
  } catch (error) {
    if (!(error instanceof OperationRefusedError) || error.code === "internal_error") throw error;
  }
}

fuzz("damaged text is edited or refused", [documents, damage, intents], (sound, cuts, intent) => {
  const text = cuts.reduce((current, [offset, length, inserted]) => {
    const at = offset % (current.length + 1);
    return current.slice(0, at) + inserted + current.slice(at + length);
  }, sound);
  const op = operationFor(intent, readValues(sound));
  assertReturnsOrRefuses(text, [op]);
  assertReturnsOrRefuses(text, [quote(op.path), op]);
}, { runs: 200 });

const mostly = (arbitrary) => fc.oneof({ weight: 12, arbitrary }, anything);
const calls = fc.record({
  op: mostly(
    pick(..."set unset rename append remove add_subkey replace_body set_section quote replace_text".split(" ")),
  ),
  path: mostly(fc.oneof(pick("a", "b", "a.b", "a[0]", "a[0].b"), strings, fc.array(fc.oneof(strings, fc.integer())))),
  value: mostly(values),
  ...Object.fromEntries(["to", "key", "body", "content", "from"].map((field) => [field, mostly(debris)])),
  heading: mostly(pick("# A", "## B", "#", "B")),
  mode: mostly(pick("replace", "append", "create")),
}).map((call) => {
  const fields = {
    set: ["path", "value"],
    unset: ["path"],
    rename: ["path", "to"],
    append: ["path", "value"],
    remove: ["path", "value"],
    add_subkey: ["path", "key", "value"],
    replace_body: ["body"],
    set_section: ["heading", "content", "mode"],
    quote: ["path"],
    replace_text: ["from", "to"],
  };
  const known = typeof call.op === "string" && Object.hasOwn(fields, call.op);
  return known ? Object.fromEntries(["op", ...fields[call.op]].map((field) => [field, call[field]])) : call;
});
const scraps = fc.array(fc.oneof(debris, pick("---\n", "a: ", "b:\n", "  ", "\n", "# A\n", "## B\n", "```\n", "+++\n")))
  .map((parts) => parts.join(""));

fuzz(
  "any call returns or is refused",
  [mostly(fc.oneof(documents, scraps)), mostly(fc.array(mostly(calls), { maxLength: 2 })), mostly(formats)],
  assertReturnsOrRefuses,
  { runs: 1000 },
);
