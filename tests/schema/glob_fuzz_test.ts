import { equal } from "node:assert/strict";
import { compileGlob, libraryMatcher } from "../../lib/schema/glob.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const joined = (...steps) =>
  fc.array(fc.constantFrom(...steps), { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));

fuzz("a glob that needs no library matches what the library would", [
  joined("a", "b", "a b.md", "{a,b}", "*", "**", "*.md", "a*", "a*a", ".a"),
  fc.array(joined("a", "b", "aa", "ab", "a.md", "a b.md", ".a", ".md"), { minLength: 20 }),
], (pattern, paths) => {
  const [glob, expected] = [compileGlob(pattern), libraryMatcher(pattern)];
  for (const path of paths) equal(glob.matches(path), expected(path), `${pattern} on ${path}`);
}, { runs: 500 });
