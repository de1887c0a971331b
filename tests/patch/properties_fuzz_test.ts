import assert from "node:assert/strict";
import { apply } from "../../mod.ts";
import { fc, YAML } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";
import { documents, intents, operationFor, strings, values } from "./generators.ts";
import { append, applyChecked, mayFeedBlockScalar, page, set, unset } from "./helpers.ts";
import { expectedValues, findBlock, pathsOf, readValues, REFUSED, same, toJson, valueAt } from "./model.ts";

const sequences = fc.array(intents, { minLength: 1, maxLength: 5 });

function somePath(text, target) {
  const paths = pathsOf(readValues(text));
  return paths[target % paths.length];
}

fuzz(
  "each operation of a sequence keeps other bytes and gives the right values",
  [documents, sequences],
  (text, all) => {
    for (const intent of all) text = applyChecked(text, operationFor(intent, readValues(text)));
  },
);

fuzz("bare YAML with no final line break is edited as soundly", [documents, intents], (document, intent) => {
  const text = findBlock(document).source.trimEnd();
  // Whether a block scalar that ends the file ends in a line break is a point on which parsers differ.
  fc.pre(!/ (text|more)$/.test(text));
  applyChecked(text, operationFor(intent, readValues(text, "yaml")), "yaml");
});

fuzz("a batch gives the values that its operations give one at a time", [documents, sequences], (text, all) => {
  let expected = readValues(text);
  let single = text;
  const ops = [];
  for (const intent of all) {
    const op = operationFor(intent, expected);
    const next = expectedValues(expected, op);
    if (next === REFUSED || mayFeedBlockScalar(single, op)) continue;
    single = apply(single, [op]).text;
    ops.push(op);
    expected = next;
  }
  const batch = apply(text, ops);
  const context = JSON.stringify({ ops, batch, single });
  assert.ok(same(readValues(batch.text), expected) && same(readValues(single), expected), context);
  assert.deepEqual(batch.report.widened, [], context);
  assert.deepEqual([...batch.report.changed, ...batch.report.unchanged].sort(), [...ops.keys()]);
});

fuzz("a second set of the same value changes nothing", [documents, fc.nat(60), values], (text, target, value) => {
  const op = set(somePath(text, target), value);
  fc.pre(!mayFeedBlockScalar(text, op));
  const once = apply(text, [op]).text;
  assert.deepEqual(apply(once, [op]), { text: once, report: { changed: [], unchanged: [0], widened: [] } });
});

fuzz(
  "setting a value and then the old one restores the values",
  [documents, fc.nat(60), values],
  (text, target, value) => {
    const path = somePath(text, target);
    const changed = applyChecked(text, set(path, value));
    const restore = set(path, toJson(valueAt(readValues(text), path)));
    fc.pre(!mayFeedBlockScalar(changed, restore));
    const restored = applyChecked(changed, restore);
    assert.ok(same(readValues(restored), readValues(text)));
  },
);

fuzz("setting a new key and unsetting it restores the bytes", [documents, values], (text, value) => {
  assert.equal(apply(apply(text, [set("fresh", value)]).text, [unset("fresh")]).text, text);
});

fuzz("a new string reads back under YAML 1.1 and 1.2, wherever it is put", [strings], (string) => {
  const before = page("plain: _\nsingle: '_'\nblock: |\n  _\nflow: [_]\nlist:\n  - _\nkeys: {}\nmore:");
  const ops = [
    ...["plain", "single", "block"].map((key) => set(key, string)),
    ...["flow", "list"].map((key) => append(key, string)),
    ...["keys", "more"].map((key) => set([key, string], 1)),
  ];
  const { text, report } = apply(before, ops);
  assert.deepEqual(report.widened, []);
  const [list, keys] = [["_", string], new Map([[string, 1]])];
  for (const version of ["1.1", "1.2"]) {
    const read = YAML.parse(findBlock(text).source, { version, mapAsMap: true });
    assert.deepEqual([...read.values()], [string, string, string, list, list, keys, keys], text);
  }
});
