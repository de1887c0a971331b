// What hash version 1 took for the same, and how its verdicts go on counting.
import { deepEqual, equal, notDeepEqual, ok } from "node:assert/strict";
import { prepareGrammars } from "../../lib/ledger/grammars.ts";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { crlf, page } from "../cli.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";
import { reviewing } from "./in_memory.ts";

const rootOf = (path, text, version) => buildContentTree(path, text, version).root.hash;
const keys = (a, b) => ["a.md", page(a), page(b)];
const toml = (a, b) => ["a.md", `+++\n${a}\n+++\n`, `+++\n${b}\n+++\n`];

const COLLISIONS = [
  keys("v: 1.10", "v: 1.1"),
  keys("v: [{a: 1.0}]", "v: [{a: 1.00}]"),
  keys("v: 010", "v: 10"),
  keys("v: 0x10", "v: 16"),
  keys("v: 1e3", "v: 1000.0"),
  keys("v: 0.1000000000000000000001", "v: 0.1"),
  keys("country: no", 'country: "no"'),
  keys("k: y", 'k: "y"'),
  ["CITATION.cff", "- b:\n  c: 2\n", "- b:\n    c: 2\n"],
  ["any", "- b:\n  c: 2\n", "- b:\n    c: 2\n"],
  ["debian/rules", "%:\n\tdh $@\n", "%:\n    dh $@\n"],
  ["a.c", '#define A "x\\\n  y"\n', '#define A "x\\\n    y"\n'],
  ["a.md", "{{< mermaid >}}\n%% c\nA-->B\n{{< /mermaid >}}\n", "{{< mermaid >}}\n%% c A-->B\n{{< /mermaid >}}\n"],
  ["a.md", '--8<-- "b.md"\nText.\n', '--8<-- "b.md" Text.\n'],
  ["a.md", "<<< @/b.js\nText.\n", "<<< @/b.js Text.\n"],
  keys("at: 12:30", 'at: "12:30"'),
  keys("day: 2024-1-2", 'day: "2024-1-2"'),
  keys("1.10: a", "1.1: a"),
  keys("on: a", '"on": a'),
  keys("v: !secret a", "v: a"),
  keys("v: !a x", "v: !b x"),
  keys("v: [!a x, x]", "v: [x, !a x]"),
  keys("v: !!set {a}", "v: {a}"),
  keys("v: a # darn: ignore[enum]", "v: a"),
  keys("v: a # darn: ignore[enum]", "v: a # darn: ignore"),
  keys("# darn: ignore\nv: a\nw: b", "v: a\n# darn: ignore\nw: b"),
  keys("# darn: ignore-file\nv: a", "v: a"),
  toml("v = 1.10", "v = 1.1"),
  toml("v = 1 # darn: ignore", "v = 1"),
  ["a.md", "---\n---\nText.\n", "Text.\n"],
  ["a.md", "a  \nb\n", "a\nb\n"],
  ["a.md", "a\\\nb\n", "a\\ b\n"],
  ["a.md", "`a  b`\n", "`a b`\n"],
  ["a.md", "> [!NOTE]\n> a\n", "> [!NOTE] a\n"],
  ["a.md", ":::tip\na\n:::\n", ":::tip a :::\n"],
  ["a.md", "!!! note\n    a\n", "!!! note\na\n"],
  ["a.md", "a:: 1\nb:: 2\n", "a:: 1 b:: 2\n"],
  ["a.md", "```yaml\n- a:\n  b: 1\n```\n", "```yaml\n- a:\n    b: 1\n```\n"],
  [
    "a.md",
    "{% highlight sh %}\na\n\nb # c\nd\n{% endhighlight %}\n",
    "{% highlight sh %}\na\n\nb # c d\n{% endhighlight %}\n",
  ],
  ["robots.txt", "# Private\nDisallow: /a\n", "# Private Disallow: /a\n"],
  ["requirements-dev.txt", "a  # why\nb\n", "a  # why b\n"],
  ["CMakeLists.txt", "project(a)\n# b.\nset(c)\n", "project(a)\n# b. set(c)\n"],
  ["a.mdx", "<A b={\n  // note\n  c\n} />\n", "<A b={\n  // note c\n} />\n"],
  ["keys.txt", "ssh-ed25519 AAAA ana@x\nssh-ed25519 BBBB bo@x\n", "ssh-ed25519 AAAA ana@x ssh-ed25519 BBBB bo@x\n"],
  ["prices.txt", "apple\t1\t\t3\n", "apple\t1\t3\t\n"],
  ["admins.txt", "ana\nbo\n", "ana bo\n"],
  ["rules.txt", "# Who may do it.\nana may do it.\n", "# Who may do it. ana may do it.\n"],
  ["ci.yml", "- a:\n  b: 1\n", "- a:\n    b: 1\n"],
  ["Makefile", "a:\n\tb\n", "a:\n        b\n"],
  ["a.tsv", "a\tb\tc\n\t1\n", "a\tb\tc\n\t\t1\n"],
  ["a.patch", "@@\n a\n", "@@\n   a\n"],
];

Deno.test("what differs in meaning has another hash, where version 1 had one for both", () => {
  for (const [path, a, b] of COLLISIONS) {
    equal(rootOf(path, a, 1), rootOf(path, b, 1), a);
    notDeepEqual(rootOf(path, a), rootOf(path, b), a);
    equal(rootOf(path, `\uFEFF${crlf(a)}`), rootOf(path, a), a);
  }
});

Deno.test("such a change needs a new approval, whichever version approved the base", () => {
  for (const [path, ...texts] of COLLISIONS) {
    for (const [before, after] of [texts, texts.toReversed()]) {
      for (const approve of ["judge", "judgeInFirstVersion"]) {
        const review = reviewing();
        review[approve](path, before);
        ok(review.statuses(path, before).every((status) => status === "approved"), before);
        ok(review.open({ [path]: before }, { [path]: after }).length > 0, `${approve}: ${before} to ${after}`);
        review.judge(path, after);
        deepEqual(review.open({ [path]: before }, { [path]: after }), []);
      }
    }
  }
});

Deno.test("a verdict of version 1 on a change counts, if that version could see the change", () => {
  const review = reviewing();
  review.judgeInFirstVersion("a.md", page("v: 2.10"), 2);
  deepEqual(review.open({ "a.md": page("v: 1.10") }, { "a.md": page("v: 2.10") }), []);
});

Deno.test("a paragraph that version 1 approved elsewhere does not approve what a function has lost", async () => {
  await prepareGrammars();
  const body = (...paragraphs) => ({ "a.py": `def f():\n  ${paragraphs.join("\n\n  ")}\n` });
  const review = reviewing();
  review.judgeInFirstVersion("a.py", body("log()", "check()", "drop()")["a.py"]);
  review.judgeInFirstVersion("b.py", body("pass", "return")["a.py"]);
  deepEqual(review.open(body("log()", "check()", "drop()"), body("log()", "drop()", "return")), ["changed f"]);
});

Deno.test("an indent that Python refuses is a change, though its grammar takes it", async () => {
  await prepareGrammars();
  for (
    const [before, after] of [
      ["import os\n\nrun()\n", "import os\n\n    run()\n"],
      ["def f():\n    a\n\ndef g():\n    b\n", "def f():\n    a\n\n  def g():\n      b\n"],
      ["class A:\n    def f(): 1\n\n    def g(): 2\n", "class A:\n    def f(): 1\n\n      def g(): 2\n"],
    ]
  ) {
    const review = reviewing();
    review.judge("a.py", before);
    equal(review.open({ "a.py": before }, { "a.py": after }).length, 1, after);
  }
});

Deno.test("the later verdict wins, whichever version gave it", () => {
  const [review, text] = [reviewing(), page("v: 1.10\nw: a", "")];
  review.judgeInFirstVersion("a.md", text);
  review.judge("a.md", text, 2, "rejected");
  review.judgeInFirstVersion("a.md", text, 3, "rejected");
  deepEqual(review.statuses("a.md", text), ["rejected", "rejected"]);
  review.judge("a.md", text, 3);
  review.judgeInFirstVersion("a.md", text, 2);
  deepEqual(review.statuses("a.md", text), ["approved", "approved"]);
});

Deno.test("what is only notation keeps the hash of version 1", () => {
  for (
    const [path, a, b] of [
      keys("v: 1.5 # why\nw: 1.2.3", 'v: 1.5\nw: "1.2.3"'),
      keys("v: Hello! a", "v: 'Hello! a'"),
      ["a.md", "a `b\n  c`  d\n", "a `b c` d\n"],
      ["notes.txt", "It is a\nnote (a short\none).\n", "It is a note (a short one).\n"],
    ]
  ) deepEqual([rootOf(path, a), rootOf(path, b)], [rootOf(path, a, 1), rootOf(path, a, 1)], a);
});

const scalar = fc.record({
  text: fc.constantFrom("1", "01", "1.0", "1.10", "1.1", "0x1", "+1", "1_0", "no", "off", "1:1", "a", "2024-01-02"),
  isQuoted: fc.boolean(),
  tag: fc.constantFrom("", "", "!a ", "!b "),
  comment: fc.constantFrom("", " # a", " # darn: ignore", " # darn: ignore[type]"),
});
const written = ({ text, isQuoted, tag, comment }) => `v: ${tag}${isQuoted ? `"${text}"` : text}${comment}`;
/** Only `a` is the same text to every reader without its quotes. */
const meaning = (
  { text, isQuoted, tag, comment },
) => [text, text === "a" || isQuoted, tag, comment.replace(" # a", "")];

fuzz("two keys have one hash only if they mean the same to every reader", [scalar, scalar], (a, b) => {
  const isAlike = rootOf("a.md", page(written(a))) === rootOf("a.md", page(written(b)));
  // All that is written counts in a key that has a tag.
  if (isAlike || a.tag + b.tag === "") equal(isAlike, JSON.stringify(meaning(a)) === JSON.stringify(meaning(b)));
}, { runs: 2000 });

const settings = fc.array(fc.constantFrom("# a note here.", "Disallow: /a", "pkg==1", "name", "set(a b c)"), {
  minLength: 2,
  maxLength: 4,
});

fuzz("joining two lines of a .txt file of settings changes its hash", [settings, fc.nat()], (lines, place) => {
  const at = place % (lines.length - 1);
  const joined = lines.toSpliced(at, 2, `${lines[at]} ${lines[at + 1]}`);
  for (const path of ["robots.txt", "other.txt"]) {
    notDeepEqual(rootOf(path, lines.join("\n")), rootOf(path, joined.join("\n")));
  }
});
