import { deepEqual, equal, match, notEqual, ok } from "node:assert/strict";
import { locateWasm } from "../../lib/deps/tree_sitter_files.ts";
import { buildContentTree, cutLike } from "../../lib/review/build_tree.ts";
import { blocksOf } from "../../lib/review/content_tree.ts";
import { compareFiles } from "../../lib/review/delta.ts";
import { packTree, unpackTree } from "../../lib/review/packed_tree.ts";
import { GRAMMARS_VERSION, languageOf, REVISION } from "../../lib/review/syntax/languages.ts";
import { buildSourceTree } from "../../lib/review/syntax/source_tree.ts";
import { subjectOf } from "../../lib/review/verdict.ts";
import { crlf } from "../cli.ts";
import { policyOf, reviewing } from "./in_memory.ts";
import { describeCut, SAMPLES } from "./source_samples.ts";

const hashes = (path, text) => buildContentTree(path, text).blocks.map(({ hash }) => hash);
const rows = ({ blocks }) => blocks.map(({ line, endLine }) => `${line}-${endLine}`);
const changes = (path, before, after) => {
  const [old, file] = [before, after].map((text) => buildContentTree(path, text));
  return compareFiles([{ before: cutLike(old, file), after: file }], policyOf()).changes
    .map(({ change, block }) => `${change} ${block.label}`);
};

// If a cut or a hash differs, stored verdicts are void: raise REVISION, so that review says why, and then mend the pins.
Deno.test("each language is cut and hashed as pinned", () => {
  const cuts = Object.entries(SAMPLES).map(([path, text]) => describeCut(buildContentTree(path, text)));
  equal(`${cuts.join("\n\n")}\n`, Deno.readTextFileSync(new URL("source_cuts.txt", import.meta.url)));
});

Deno.test("the grammar in a record names the packages that are installed", () => {
  const versionBeside = (name, path) => JSON.parse(Deno.readTextFileSync(new URL(path, locateWasm(name)))).version;
  equal(versionBeside("go", "../package.json"), GRAMMARS_VERSION);
  deepEqual([versionBeside("runtime", "package.json"), REVISION], ["0.27.2", 1], "a new parser needs a new revision");
});

Deno.test("a language is known by an extension, a name or a #! line", () => {
  for (
    const [path, text, grammar] of [
      ["a.mts", "", "typescript"],
      ["a.jsx", "", "javascript"],
      ["lib/A.CPP", "", "cpp"],
      ["app/Gemfile", "", "ruby"],
      ["run", "#!/usr/bin/python3.11\n", "python"],
      ["run", "\uFEFF#!/usr/bin/env -S A=b deno run -A\r\n", "typescript"],
      ["run.cgi", "#! /bin/sh -e\n", "bash"],
      ["run.py", "#!/bin/sh\n", "python"],
      ["run", "#!/usr/bin/perl\n", undefined],
      ["run", "#!\n", undefined],
      ["Gemfile.lock", "", undefined],
    ]
  ) equal(languageOf(path, text)?.grammar, grammar, path + text);
  equal(buildContentTree("a.md", "#!/bin/sh\n").grammar, undefined);
});

Deno.test("a BOM, CRLF and a missing final newline change no cut and no hash", () => {
  for (const [path, text] of Object.entries(SAMPLES)) {
    for (const saved of [`\uFEFF${text}`, crlf(text), text.trimEnd(), `\uFEFF${crlf(text).trimEnd()}`]) {
      equal(describeCut(buildContentTree(path, saved)), describeCut(buildContentTree(path, text)));
    }
  }
  deepEqual(rows(buildContentTree("a.js", "function a() {}\rfunction b() {}\r")), ["1-1"]);
});

Deno.test("a character of two units is read whole, wherever it falls", () => {
  for (const pad of ["", " "]) {
    const { blocks, text } = buildContentTree("a.py", `a = ${pad}"${"😀".repeat(3000)}"\ndef größe(): pass\n`);
    deepEqual([blocks[1].label, text.slice(blocks[1].start, blocks[1].end)], ["größe", "def größe(): pass"]);
  }
});

Deno.test("a change reopens its own function, and a class's head only for its own lines", () => {
  const text = SAMPLES["parser.ts"];
  for (
    const [from, to, expected] of [
      ["usage + text", "text", "changed Parser.parse"],
      ["@logged", "@cached", "changed Parser.parse"],
      ["Two signatures", "Signatures", "changed pick"],
      ['"😀"', "doubles", "changed twice"],
      ["  onError", "  reset() {}\n  onError", "added Parser.reset"],
      ["@sealed\n", "", "changed Parser"],
      ["}\nnamespace", "} // the end\nnamespace", "changed Parser"],
    ]
  ) deepEqual(changes("a.ts", text, text.replace(from, to)), [expected]);
  deepEqual(changes("a.rs", "impl A {\n}\n", "impl A {\n  fn b() {}\n}\n"), ["added A.b"]);
});

Deno.test("the width of an indent does not count, and the depth of a block does", () => {
  deepEqual(
    hashes("a.py", 'class A:\n  def b():\n    """c\n    d"""\n'),
    hashes("a.py", 'class A:\n\tdef b():\n\t\t"""c\n\t\td"""\n'),
  );
  const [inside, outside] = ["  ", ""].map((indent) => hashes("a.py", `class A:\n  a = 1\n${indent}def b(): pass\n`));
  notEqual(inside[2], outside[2]);
  notEqual(hashes("a.py", "if a:\n  b\n  c\n")[0], hashes("a.py", "if a:\n  b\nc\n")[0]);
});

Deno.test("the blanks that start a line of a string count", () => {
  for (
    const [path, open, close] of [
      ["a.ts", "a = `", "`;"],
      ["a.py", 'a = """', '"""'],
      ["a.rs", 'const A: &str = r#"', '"#;'],
      ["a.go", "var a = `", "`"],
      ["a.java", 'class A { String a = """', '"""; }'],
      ["a.cc", 'auto a = R"(', ')";'],
      ["a.rb", "a = <<END", "END"],
      ["a.sh", "cat <<END", "END"],
      ["a.sh", "a='", "'"],
    ]
  ) {
    const texts = ["  b\n", "    b\n", "\tb\n", "  b\n\n", "  b\n \n"].map((lines) => `${open}\n${lines}${close}\n`);
    ok(texts.every((text) => buildContentTree(path, text).isCutBySyntax), path);
    equal(new Set(texts.map((text) => hashes(path, text).join())).size, texts.length, path);
  }
});

Deno.test("a file that does not parse is cut at blank lines, with the hashes that it always had", () => {
  for (
    const [path, text] of [
      ["a.ts", "function a() {\n  b;\n\nfunction c() {}\n"],
      ["a.py", "def a(:\n  b\n\ndef c(): pass\n"],
      ["a.rb", "def a\n  b\n\ndef c; end\n"],
      ["a.c", "int a() {\n  b;\n\nint c() {}\n"],
      ["a.c", "int a( {\n  b;\n}\n\nint c() {}\n"],
      ["a.c", "int a() {}\n}\n\nint c() {}\n"],
      ["a.h", "This isn't C: it's a note, @ most.\n\nIt has no code?\n"],
    ]
  ) {
    const file = buildContentTree(path, text);
    deepEqual([file.isCutBySyntax, typeof file.grammar], [false, "string"], text);
    deepEqual(file.blocks, file.inFirstVersion().blocks);
  }
});

Deno.test("a file that is too long or too deep is cut at blank lines, and the next one is parsed", () => {
  const tooLong = `// ${"a".repeat(5_000_000)}\nclass A {}\n`;
  for (const text of [tooLong, "{(\n".repeat(50_000), `int a = ${"(".repeat(2000)}1${")".repeat(2000)};`]) {
    equal(buildContentTree("A.java", text).isCutBySyntax, false);
  }
  const nested = buildContentTree("A.java", "class A {\n".repeat(500) + "}\n".repeat(500));
  deepEqual([nested.isCutBySyntax, nested.blocks.length], [true, 21]);
});

Deno.test("making or mending a syntax error does not change the other blocks", () => {
  const sound = "def a():\n  b = 1\n\n  return b\n\ndef c():\n  return 2\n\ndef d(): pass\ndef e(): pass\n";
  const broken = sound.replace("return 2", "return 2 2");
  deepEqual(changes("a.py", sound, broken), ["changed def c(): return 2 2"]);
  deepEqual(changes("a.py", broken, sound), ["changed c"]);
});

Deno.test("under a new grammar a file's approval holds, and a block that is cut otherwise says why it is open", () => {
  const text = "def a(): pass\ndef b(): pass\n";
  const former = {
    ...buildSourceTree("a.py", text, languageOf("a.py", ""), undefined, "never"),
    grammar: "python-0.2-r1",
  };
  const file = buildContentTree("a.py", text);
  const standingsAfter = (node) => {
    const { ledger } = reviewing();
    const subject = subjectOf({ file: former, node }, false);
    ledger.add({ time: "2026-01-01T00:00:00.000Z", reviewer: "ana@example.org", verdict: "approved", ...subject });
    return blocksOf(file.root).map((block) => ledger.judgeBlock(file, block));
  };
  deepEqual(standingsAfter(former.root).map(({ status }) => status), ["approved", "approved"]);
  const open = standingsAfter(former.blocks[0]);
  deepEqual(open.map(({ status }) => status), ["unreviewed", "unreviewed"]);
  match(open[0].reason, /reviewed as python-0\.2-r1 cut it, and python-[\d.]+-r\d+ may cut it otherwise/);
});

Deno.test("a source file's tree is the same after it has passed from one thread to another", () => {
  for (const [path, text] of Object.entries({ ...SAMPLES, "broken.py": "def (\n" })) {
    const file = buildContentTree(path, text);
    const passed = unpackTree(path, text, packTree(file));
    deepEqual({ ...passed, inFirstVersion: undefined }, { ...file, inFirstVersion: undefined });
  }
});
