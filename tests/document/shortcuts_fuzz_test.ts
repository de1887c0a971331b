import { deepEqual, ok } from "node:assert/strict";
import { spanAt } from "../../lib/base/lines.ts";
import { bodyAt, bodyOf } from "../../lib/document/body/body.ts";
import { readDocument } from "../../lib/document/document.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const margin = fc.constantFrom("", "", "", "", "> ", "- ", "1. ", "  ", "    ", "\t", "> - ", "[^n]: ");
const content = fc.constantFrom(
  ...["text", "text", "# Head", "===", "---", "a | b", "- | -", "[a]: b", "[a]:", "import a", "<div>", "<b>", "-"],
  ...[
    "```",
    "````",
    "~~~",
    "$$",
    "a $$",
    "{/*",
    "*/}",
    "<!--",
    "-->",
    "<PRE>",
    "</pre>",
    "<?",
    "?>",
    "<![CDATA[",
    "]]>",
  ],
);
const line = fc.oneof(
  fc.constant(""),
  fc.constant(""),
  fc.tuple(margin, content).map((parts) => parts.join("")),
  content,
);
const flavour = fc.constantFrom(
  {},
  { hasMath: true },
  { isMdx: true, hasMath: true },
  { fenceEndsHtml: true, isIndentedProse: () => true },
);

fuzz("a body that is read only at some offsets has the same leaves there, and the same definitions", [
  fc.array(line, { maxLength: 30, size: "max" }),
  fc.constantFrom("\n", "\n", "\r\n", "\r"),
  flavour,
  fc.array(fc.nat(), { maxLength: 3 }),
], (lines, lineBreak, flavour, numbers) => {
  const document = readDocument(["Start", ...lines].join(lineBreak));
  const offsets = numbers.map((number) => number % document.text.length);
  const seen = ({ leaves, definitions }) => [offsets.map((offset) => spanAt(leaves, offset)), definitions];
  deepEqual(seen(bodyAt(offsets, document, flavour)), seen(bodyOf(document, flavour)));
}, { runs: 2000 });

Deno.test("the paragraphs between the offsets are not read", () => {
  const text = `${"A paragraph.\n\n".repeat(50)}Wanted.\n\n${"A paragraph.\n\n".repeat(50)}`;
  ok(bodyAt([text.indexOf("Wanted")], readDocument(text)).leaves.length === 1);
});

Deno.test("a list does not go on past the lines that were left out", () => {
  const text = "> - # Head\n\nText.\n\n>     code\n";
  const { leaves } = bodyAt([text.indexOf("Head"), text.indexOf("code")], readDocument(text));
  deepEqual(leaves.map(({ kind }) => kind), ["heading", "code"]);
});
