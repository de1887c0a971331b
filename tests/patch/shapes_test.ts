import { addSubkey, append, applyChecked, ENCODINGS, page, remove, rename, set, unset } from "./helpers.ts";
import { pathsOf, readValues, toJson, valueAt } from "./model.ts";

const SHAPES = {
  "no frontmatter": "# Title\n\nText.\n",
  "an empty block": page(""),
  "only comments": page("# one\n\n# two"),
  "no final line break": "---\na: 1\n---",
  "plain scalars": page("title: Some words\nn: 0x1F\nok: True\nday: 2030-01-02"),
  "quoted scalars": page(`a: 'it''s # no comment' # c\n"b c": "tab\\t"`),
  "YAML 1.1 words": page("a: yes\nno: off\nt: 1:30"),
  "odd spacing": page("a:     1   \nb  : [ x ,y ]\n\n\nc:\tz"),
  "empty values": page("a:\nb: # c\nc: ~\nd:\n  -\n  - x"),
  "scalars over several lines": page('a: one\n  two # c\nb: "one\n  # two"\nc:\n  below'),
  "block scalars": page("a: | # c\n  # text\n  two\n\nb: >-\n    folded\n    text\n# after\nc: |2\n    deep"),
  "a keep scalar": page("a: |+\n  text\n\nb: |+\n  last\n"),
  "flow collections": page("a: [x, 'y']\nb: {k: 1, l: [2]} # c\nc: []\nd: {}"),
  "flow over several lines": page("a: [\n  x, # one\n  # own line\n  y # two\n]\nb: {\n  k: 1,\n  l: 2,\n  }"),
  "block lists": page("a:\n- x\n- y\nb:\n    -   z"),
  "nested maps": page("a:\n    b:\n        c: 1\n    d: 2\ne: 3"),
  "maps in a list": page("links:\n  - to: x # one\n    # between\n    rel: y\n  -\n    to: z\n  - {to: w}"),
  "an indented root": page("  a: 1\n  b:\n    - x"),
  "other scripts": page("título: 日本語 😀 # ü\n鍵: [é]"),
  "comments everywhere": page(
    "# head\nid: x   # id\n# above\ntags: # key\n  # first\n  - a # one\n  # between\n  - b\n  # after\n\n" +
      "m: # map\n  k: 1 # k\n# low\n  l: 2\n# tail",
  ),
};

const VALUES = ["word", "a: b, c", "two\nlines\n", 7, null, [], ["p", { q: 1 }], { r: ["s"] }];

function* operationsOn(root) {
  for (const value of VALUES) yield set(["fresh"], value);
  yield* [set(["fresh", "deep", "er"], 1), append(["fresh"], "x"), unset(["absent"])];
  for (const path of pathsOf(root)) {
    const old = valueAt(root, path);
    const json = toJson(old);
    for (const value of [...VALUES, json]) yield set(path, value);
    yield* [unset(path), append(path, "new"), addSubkey(path, "sub", "v")];
    if (typeof path.at(-1) === "string") yield rename(path, "new: name");
    if (old instanceof Map) yield* [set(path, { ...json, more: 1 }), set([...path, "x", "y"], ["z"])];
    if (Array.isArray(old)) {
      yield* json.map((item) => remove(path, item));
      yield* [append(path, { k: "v" }), set(path, ["first", ...json]), set(path, json.toReversed())];
    }
  }
}

for (const [shape, text] of Object.entries(SHAPES)) {
  Deno.test(`every operation on ${shape} is narrow and sound`, () => {
    for (const encode of Object.values(ENCODINGS)) {
      for (const op of operationsOn(readValues(text))) applyChecked(encode(text), op);
    }
  });
}
