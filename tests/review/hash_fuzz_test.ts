import { deepEqual, equal, notDeepEqual, ok } from "node:assert/strict";
import { prepareGrammars } from "../../lib/ledger/grammars.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { crlf, page } from "../cli.ts";
import { fc, YAML } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

await prepareGrammars();

const hashes = (text, path = "a.md") => buildContentTree(path, text).blocks.map(({ hash }) => hash);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const listOf = (item, maxLength = 6) => fc.array(item, { minLength: 1, maxLength });

const words = listOf(fc.constantFrom("a", "b", "ab", "é", "||", "*a*", "`<pre>`", "a."), 4);
const gaps = listOf(fc.constantFrom(" ", "  ", "\t", "\n", " \n  ", "\r\n"));
const wrap = (words, gaps) => `${words.map((word, index) => gaps[index % gaps.length] + word).join("")} end.`;

fuzz("prose has the same hash exactly when it has the same words", [words, words, gaps, gaps], (a, b, one, other) => {
  for (const [start, path] of [["x"], ["- x"], ["> x"], ["[^1]: x"], ["x", "a.txt"]]) {
    // In a .txt file a tab may part two columns.
    if (path !== undefined && [...one, ...other].includes("\t")) continue;
    const first = hashes(start + wrap(a, one), path);
    deepEqual(hashes(start + wrap(a, other), path), first);
    equal(same(hashes(start + wrap(b, other), path), first), same(a, b));
  }
});

/** Lines as depth and text; each goes at most one level further in. */
const program = listOf(fc.tuple(fc.nat(2), fc.constantFrom("a b", "a  b", "ab")), 3).map((lines) => {
  let last = -1;
  return lines.map(([depth, text]) => [last = Math.min(depth, last + 1), text]);
});
const indent = fc.constantFrom(" ", "  ", "    ", "\t");
const print = (lines, unit) => lines.map(([depth, text]) => `${unit.repeat(depth)}${text}\n`).join("");

fuzz(
  "code has the same hash exactly when it has the same lines and nesting",
  [program, program, indent, indent],
  (a, b, one, other) => {
    for (
      const [open, close, path] of [["", "", "a.py"], ["```\n", "```\n"], ["```\n", ""], [
        "<div><pre>\n",
        "</pre></div>\n",
      ]]
    ) {
      const first = hashes(open + print(a, one) + close, path);
      deepEqual(hashes(crlf(open + print(a, other) + close), path), first);
      equal(same(hashes(open + print(b, other) + close, path), first), same(a, b));
    }
  },
);

fuzz(
  "where columns count, code has the same hash exactly when it is the same but for its line ends",
  [program, program, indent, indent],
  (a, b, one, other) => {
    for (
      const [open, close, path] of [["", "", "a.yml"], ["", "", "Makefile"], ["```yaml\n", "```\n"], [
        "---\n[\n",
        "---\n",
      ]]
    ) {
      const first = hashes(open + print(a, one) + close, path);
      deepEqual(hashes(crlf(open + print(a, one) + close), path), first);
      equal(same(hashes(open + print(b, other) + close, path), first), print(a, one) === print(b, other));
    }
  },
);

const scalar = fc.constantFrom(1, "1", 1.5, true, "true", null, "", "a b", "a  b", "a\nb", "a\nb\n");
const value = fc.oneof(
  scalar,
  fc.array(scalar, { maxLength: 2 }),
  scalar.map((a) => ({ a })),
  scalar.map((b) => ({ a: { b } })),
);
const style = fc.record({
  collectionStyle: fc.constantFrom("block", "flow"),
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL"),
  defaultKeyType: fc.constantFrom("PLAIN", "QUOTE_DOUBLE"),
  indent: fc.constantFrom(2, 4),
});

fuzz(
  "a key has the same hash exactly when it has the same typed value",
  [value, value, style, style],
  (a, b, one, other) => {
    const written = (key, style) => `---\n${YAML.stringify({ key }, style)}---\n`;
    deepEqual(hashes(crlf(written(a, other))), hashes(written(a, one)));
    equal(same(hashes(written(b, other)), hashes(written(a, one))), same(a, b));
  },
  { runs: 300 },
);

const DEEP = "- ".repeat(12);
const markdown = listOf(
  fc.constantFrom(
    "",
    "",
    "word",
    "# word",
    "- word",
    "  - word",
    "1. word",
    "> word",
    "    word",
    "```",
    "~~~ word",
    "---",
    "===",
    "<div>",
    "<!-- word",
    "-->",
    "[word]: /word",
    "| word |",
    "|-|",
    `${DEEP}word`,
    `${">".repeat(25)} word`,
    "a\rword",
  ),
  12,
);

fuzz("every line of a body that is not blank is in one block, and its words count", [markdown], (lines) => {
  const text = page("a: 1", lines.join("\n"));
  const { blocks } = buildContentTree("a.md", text);
  for (const { index } of text.matchAll(/\S+/g)) {
    if (index >= page("a: 1", "").length) {
      equal(blocks.filter(({ start, end }) => start <= index && index < end).length, 1);
    }
  }
  for (const { index } of text.matchAll(/word/g)) {
    notDeepEqual(hashes(`${text.slice(0, index)}c${text.slice(index + 1)}`), hashes(text));
  }
  deepEqual(hashes(`\uFEFF${crlf(text)}`), hashes(text));
}, { runs: 400 });

fuzz("reordering blocks changes the file's hash, and not theirs", [fc.nat(), fc.nat()], (a, b) => {
  const [one, other] = [`a${a}\n\nb${b}\n`, `b${b}\n\na${a}\n`];
  deepEqual(hashes(one), hashes(other).toReversed());
  ok(buildContentTree("a.md", one).root.hash !== buildContentTree("a.md", other).root.hash);
});

Deno.test("changes of meaning that look like spacing change a hash", () => {
  for (
    const [a, b] of [
      [page("a:\n  b: 1"), page("a:\nb: 1")],
      [page("a: {1: x}"), page('a: {"1": x}')],
      [page("a: [\n# one"), page("a: [\n# two")],
      [page("a: 1\n...\none"), page("a: 1\n...\ntwo")],
      [page("one"), page("two")],
      ["---\na:\n  b: 1\n", "---\na:\nb: 1\n"],
      [`\n${page("a:\n  b: 1")}`, `\n${page("a:\nb: 1")}`],
      ['{"a": 1} one\n', '{"a": 1} two\n'],
      ["- a\n  - b\n", "- a\n- b\n"],
      ["1. a\n", "2. a\n"],
      ["a | b\n-|-\nc | d\ne | f\n", "a | b\n-|-\nc | d e | f\n"],
      ["[a]: /a\n[b]: /b\n", "[a]: /a [b]: /b\n"],
      ["[^a]: a\n[^b]: b\n", "[^a]: a [^b]: b\n"],
      ["export const a = 1 // b\nc()\n", "export const a = 1 // b c()\n"],
      ["{{< highlight py >}}\nif a:\n  b\n  c\n", "{{< highlight py >}}\nif a:\n  b\nc\n"],
      [`${DEEP}a\n\n~~~\na > b\n~~~\n`, `${DEEP}a\n\n~~~\na b\n~~~\n`],
    ]
  ) notDeepEqual(hashes(a), hashes(b), a);
});

Deno.test("changes of notation keep the hashes", () => {
  const toml = '+++\na = """\nb\nc"""\n+++\n';
  for (
    const [a, b] of [[toml, crlf(toml)], ["- a\n- b\n", "* a\n* b\n"], ["A\n=\n", "# A\n"], [
      page("a: {b: 1, c: 2}"),
      page("a: # note\n  c: 2\n  b: 1"),
    ]]
  ) {
    deepEqual(hashes(a), hashes(b), a);
  }
});

Deno.test("a key's lines hold its text, also when it is merged in or dotted", () => {
  const spans = (text) =>
    buildContentTree("a.md", text).blocks.map(({ label, line, endLine }) => `${label} ${line}-${endLine}`);
  deepEqual(spans(page("a: &a\n  b: 1\n<<: *a", "")), ["a 2-3", "b 4-4"]);
  deepEqual(spans("+++\na.b = 1\nc = 2\n+++\n"), ["a 2-3", "c 3-3"]);
});
