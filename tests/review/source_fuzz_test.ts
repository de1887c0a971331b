import { deepEqual, equal, ok } from "node:assert/strict";
import { buildContentTree } from "../../lib/review/build_tree.ts";
import { linesOf } from "../../lib/review/content_tree.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";
import { SAMPLES } from "./source_samples.ts";

const EDITS = {
  drop: () => [],
  repeat: (line) => [line, line],
  part: (line) => ["", line],
  indent: (line) => [`  ${line}`],
  join: (line) => [`${line}\0`],
  feed: (line) => ["\f", line],
  return: (line) => [`${line}\r`, "\r"],
};

fuzz(
  "each line of a source file that is not blank is in exactly one block",
  [
    fc.constantFrom(...Object.keys(SAMPLES)),
    fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Object.keys(EDITS))), { maxLength: 6 }),
  ],
  (path, edits) => {
    const lines = SAMPLES[path].split("\n");
    for (const [at, edit] of edits) lines.splice(at % lines.length, 1, ...EDITS[edit](lines[at % lines.length]));
    const text = lines.join("\n").replace(/\0+\n?/g, " ");
    const file = buildContentTree(path, text);
    const covered = file.blocks.flatMap((block) => linesOf(file, block)).map(({ line }) => line);
    const expected = text.split("\n").flatMap((line, index) => /[^ \t\r]/.test(line) ? [index + 1] : []);
    deepEqual(covered.sort((a, b) => a - b), expected);
  },
  { runs: 600 },
);

/** For each language: a comment, what may hold functions, and functions with `N` for a name. */
const FORMS = {
  "a.ts": ["//", ["", ""], ["function N() {\n  a;\n\n  b;\n}", "export const N = () => 1;", 'it("N", () => {});']],
  "b.ts": ["//", ["class A {", "}"], ["N() {\n  a;\n\n  b;\n}", "@a\nN() {}", "N = () => 1;"]],
  "a.js": ["//", ['describe("a", () => {', "});"], ["function N() {}", 'it("N", () => {\n  a;\n});']],
  "a.py": ["#", ["", ""], ["def N():\n  a\n\n  b", "@a\nasync def N(): pass", "def N():\n  if a:\n    b\n  # c"]],
  "b.py": ["#", ["class A:", ""], ["def N():\n  a\n\n  b", "@a\ndef N(): pass", "def N():\n  if a:\n    b\n  # c"]],
  "a.rs": ["///", ["impl A {", "}"], ["fn N() {\n  a;\n\n  b\n}", "#[test]\nfn N() {}"]],
  "a.go": ["//", ["package a", ""], ["func N() {\n  a()\n\n  b()\n}", "func (a *A) N() {}"]],
  "A.java": ["//", ["class A {", "}"], ["void N() {\n  a();\n\n  b();\n}", "@A\nvoid same(N a) {}"]],
  "a.c": ["//", ["#ifndef A", "#endif"], [
    "int N() {\n  a();\n\n  b();\n}",
    "static int *\nN(void) {}",
    "int N(void);",
  ]],
  "a.cc": ["//", ["class A {", "};"], ["int N() {\n  a();\n\n  b();\n}", "template <class T>\nT &N();"]],
  "a.rb": ["#", ["class A", "end"], [
    "def N\n  a\n\n  b\nend",
    "private def N; end",
    "def self.N\n  <<~A\n  a\n  A\nend",
  ]],
  "a.sh": ["#", ["#!/bin/sh", ""], ["N() {\n  a\n\n  b\n}", "function N { a; }"]],
};

const DEFINITION = fc.record({ form: fc.nat(), above: fc.boolean(), after: fc.boolean(), rank: fc.nat() });

fuzz(
  "reordering functions changes no block, with blank lines between them or without",
  [fc.constantFrom(...Object.keys(FORMS)), fc.array(DEFINITION, { minLength: 2, maxLength: 5 }), fc.nat(2), fc.nat(2)],
  (path, definitions, gap, otherGap) => {
    const [comment, [open, close], forms] = FORMS[path];
    const written = definitions.map(({ form, above, after, rank }, index) => {
      const code = forms[form % forms.length].replace("N", `name${index}`);
      const text = `${above ? `${comment} above\n` : ""}${code}${after ? ` ${comment} after` : ""}`;
      return { rank, text: open.startsWith("class") ? text.replace(/^(?=.)/gm, "  ") : text };
    });
    const [before, after] = [[written, gap], [written.toSorted((a, b) => a.rank - b.rank), otherGap]]
      .map(([all, blank]) => `${open}\n${all.map(({ text }) => text).join("\n".repeat(blank + 1))}\n${close}`)
      .map((text) => buildContentTree(path, text));
    ok(before.isCutBySyntax);
    equal(before.blocks.length, definitions.length + (open === "" ? 0 : 1));
    deepEqual(...[before, after].map(({ blocks }) => blocks.map(({ hash }) => hash).sort()));
  },
  { runs: 600 },
);
