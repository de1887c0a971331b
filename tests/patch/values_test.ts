/** When two values are equal, and how a new one is spelt. */
import assert from "node:assert/strict";
import { apply } from "../../mod.ts";
import { addSubkey, append, page, remove, rename, set, testEdits, unset } from "./helpers.ts";

const edited = (yaml, ...ops) => apply(page(yaml), ops).text;

testEdits({
  "numbers are equal by value": ["a: 1.0\nb: 0x10\nc: 1e3", [set("a", 1), set("b", 16), set("c", 1000)]],
  "nulls and booleans are equal however spelt": ["a: ~\nb:\nc: TRUE", [set("a", null), set("b", null), set("c", true)]],
  "a string equals a date": ["a: 2030-01-02", set("a", "2030-01-02")],
  "a string equals a timestamp at the same instant": ["a: 2030-01-02 12:00:00 +2", set("a", "2030-01-02T10:00:00Z")],
  "maps are equal in any order": ["m: {a: 1, b: 2}", set("m", { b: 2, a: 1 })],
  "a sub-key that is there already changes nothing": ["m: {a: 1.0}", addSubkey("m", "a", 1)],
  "what is absent is left so": ["l: [a]", [unset("x.y"), unset("l[4]"), remove("l", "b"), rename("x", "y")]],
  "an anchored value may be set to itself": ["a: &x 1\nb: *x", [set("a", 1), set("b", 1)]],
  "lists are equal only in order": ["l: [a, b]", set("l", ["b", "a"]), "l: [b, a]"],
  "a boolean is not a number": ["a: true\nl: [1, true]", [set("a", 1), remove("l", true)], "a: 1\nl: [1]"],
  "a string is not a number": ["a: 1", set("a", "1"), 'a: "1"'],
  "two strings are not compared as instants": [
    'a: "2030-01-02T00:00:00Z"',
    set("a", "2030-01-02"),
    'a: "2030-01-02"',
  ],
  "big integers are compared exactly": ["a: 9007199254740993", set("a", 2n ** 53n), "a: 9007199254740992"],

  "a new date-shaped string is quoted": ["a: x", set("a", "2030-01-02"), 'a: "2030-01-02"'],
  "a timestamp over a plain date stays plain": [
    "a: 2030-01-02",
    set("a", "2031-01-02T03:04:05Z"),
    "a: 2031-01-02T03:04:05Z",
  ],
  "an impossible date over a plain date is quoted": ["a: 2030-01-02", set("a", "2030-02-30"), 'a: "2030-02-30"'],
  "a new date is plain when asked for": [
    "l: ['x']",
    [set("a", "2030-01-02", { as: "date" }), append("l", "2030-01-02T03:04:05Z", { as: "date" })],
    "l: ['x', 2030-01-02T03:04:05Z]\na: 2030-01-02",
  ],
  "a quoted date is made plain when asked for": [
    "a: '2030-01-02'",
    set("a", "2030-01-02", { as: "date" }),
    "a: 2030-01-02",
  ],

  "a number over a quoted string is not quoted": ['a: "x"', set("a", 1), "a: 1"],
  "a float has a point, which YAML 1.1 needs": ["", [set("a", 1e21), set("b", 1e-7)], "a: 1.0e+21\nb: 1.0e-7"],
  "lines become a literal block": ["", [set("a", "x\ny"), set("b", "x\n\ny\n")], "a: |-\n  x\n  y\nb: |\n  x\n\n  y"],
  "a delimiter in a string does not close the block": ["", set("a", "x\n---\n"), "a: |\n  x\n  ---"],
  "lines in a double-quoted scalar stay in quotes": ['a: "x"', set("a", "y\nz"), 'a: "y\\nz"'],
  "lines in a flow list are escaped": ["l: []", append("l", "y\nz"), 'l: ["y\\nz"]'],
  "a carriage return is escaped": ["", set("a", "y\r\nz"), 'a: "y\\r\\nz"'],
  "a long value is not folded": ["", set("a", `${"word ".repeat(60)}end`), `a: ${"word ".repeat(60)}end`],
  "other scripts are not escaped": ["", set("a", "é: 日本 😀"), 'a: "é: 日本 😀"'],
  "a key named like a prototype is a key": ["", set("__proto__.constructor", 1), "__proto__:\n  constructor: 1"],
});

Deno.test("a string that either version of YAML would misread is double-quoted", () => {
  const strings = [
    ..."y N yes No ON off true Null ~ 1 -1 +1 1.10 007 0o7 0x1F 0b11 1_000 1e3 .5 .inf .NaN 1:30 1:30.5 = <<".split(
      " ",
    ),
    ..."@a `a %a &a *a !a |a >a 'a #a [a ]a {a }a ,a - ? : a: 2030-1-2T3:04:05".split(" "),
    ...["", " a", "a ", "a: b", "a #b", "- a", "? a", '"a'],
  ];
  for (const string of strings) assert.equal(edited("", set("a", string)), page(`a: ${JSON.stringify(string)}`));
});

Deno.test("any other string is plain", () => {
  for (const string of ["a b", "a:b", "a#b", "a, b", "a[0]", "-a", "it's", 'a"', "a\\n", "yesterday", "1st", "1.2.3"]) {
    assert.equal(edited("", set("a", string)), page(`a: ${string}`));
  }
});

Deno.test("flow indicators are quoted only in a flow collection", () => {
  for (const string of ["a, b", "a[0]", "a}", "a?b"]) {
    const ops = [append("f", string), append("b", string)];
    assert.equal(edited("f: [x]\nb:\n- x", ...ops), page(`f: [x, "${string}"]\nb:\n- x\n- ${string}`));
  }
});

Deno.test("characters that some parser takes for a line break, or rejects, are escaped", () => {
  for (const character of "\0\x1b\x7f\x85\u2028\u2029\uFEFF\uFFFF") {
    for (const before of ["a: x", "a: 'x'", "a: |\n  x"]) {
      for (const string of [`p${character}q`, `p${character}q\nr`]) {
        assert.match(edited(before, set("a", string)), /^a: "p\\\w+q(\\nr)?"$/m);
      }
    }
  }
});

Deno.test("a key is quoted where it would be misread", () => {
  for (const key of ["---", "--- a", "...", "", "no", "1", "a: b", "<<", "a\nb"]) {
    assert.equal(edited("", set([key], 1)), page(`${JSON.stringify(key)}: 1`));
  }
});

Deno.test("one object used twice becomes two values", () => {
  const shared = { k: 1 };
  assert.equal(
    edited("", set("m", { a: shared, b: shared }), set("m.a.k", 2)),
    page("m:\n  a:\n    k: 2\n  b:\n    k: 1"),
  );
  assert.deepEqual(shared, { k: 1 });
});

Deno.test("the report says what each operation did", () => {
  const { report } = apply(page("a: 1"), [set("a", 1), set("b", 2), unset("c"), set("b", 2), unset("b")]);
  assert.deepEqual(report, { changed: [1, 4], unchanged: [0, 2, 3], widened: [] });
});
