/** `quote`, and the operations on the body. */
import { quote, set, testEdits } from "./helpers.ts";

testEdits({
  "quote keeps a scalar's exact text": [
    "a: 1.10 # c\nl: [007]",
    [quote("a"), quote("l[0]")],
    'a: "1.10" # c\nl: ["007"]',
  ],
  "quote leaves a quoted scalar alone": ["a: 'x'", quote("a")],
  "quote mends a value that starts with a reserved character": ["a: @x # c\nb: 1", quote("a"), 'a: "@x" # c\nb: 1'],
  "quote mends a value that holds a colon": ["m:\n  a: x: y", quote("m.a"), 'm:\n  a: "x: y"'],
  "quote mends a list item": ["l:\n  - x\n  - `y`", quote("l[1]"), 'l:\n  - x\n  - "`y`"'],
  "quote escapes what it must": ['a: @x "y" \\z', quote("a"), 'a: "@x \\"y\\" \\\\z"'],
  "several quotes mend one block, and other operations may follow": [
    "a: @x\nb: y: z",
    [quote("a"), quote("b"), set("c", 1)],
    'a: "@x"\nb: "y: z"\nc: 1',
  ],
});

const body = (text) => ({ op: "replace_body", body: text });
const replace = (from, to) => ({ op: "replace_text", from, to });
const section = (heading, content, mode) => ({ op: "set_section", heading, content, mode });

testEdits({
  "replace_body keeps the blank lines around the body": ["\nOld.\n\n", body("New.\nMore."), "\nNew.\nMore.\n\n"],
  "replace_body keeps the lack of a final line break": ["Old.", body("New."), "New."],
  "replace_body with the same text changes nothing": ["\nOne.\nTwo.\n", body("One.\nTwo.")],
  "replace_text changes the first occurrence": ["x.y x.y\n", replace("x.y", "$&"), "$& x.y\n"],
  "a section is replaced with its subsections": [
    "## A\n\nx\n\n### Sub\n\ny\n\n# B\n",
    section("## A", "z", "replace"),
    "## A\n\nz\n\n# B\n",
  ],
  "a section set to its own content changes nothing": ["## A\n\nx\ny\n\n## B\n", section("## A", "x\ny", "replace")],
  "an empty section is filled": ["## A\n\n## B\n", section("## A", "x", "replace"), "## A\n\nx\n\n## B\n"],
  "content is appended to a section": [
    "## A\n\nx\n\n## B\n",
    section("## A", "y", "append"),
    "## A\n\nx\n\ny\n\n## B\n",
  ],
  "a section is created at the end": ["x\n", section("## A", "y", "create"), "x\n\n## A\n\ny\n"],
  "a heading is found however it is written": [
    " ##  A ##\n\nx\n\nB\n--\n\ny\n",
    [section("## A", "p", "replace"), section("## B", "q", "replace")],
    " ##  A ##\n\np\n\nB\n--\n\nq\n",
  ],
  "a heading in code, a quotation or HTML does not end a section": [
    "## A\n\n    ## code\n\n> ## quoted\n\n<!--\n## hidden\n-->\n\n##glued\n\n## B\n",
    section("## A", "x", "replace"),
    "## A\n\nx\n\n## B\n",
  ],
}, { wrap: (text) => `---\na:   1 # c\n---\n${text}` });
