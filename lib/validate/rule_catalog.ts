/** What a rule is for. `darn rule`, SARIF's rule help and the rules page are made from this. */
export interface RuleDoc {
  summary: string;
  explanation: string;
  /** The part of a `.stem` that turns the rule on. */
  stem?: string;
  /** A file that breaks the rule, and the same file mended. A test runs both. */
  example?: { bad: string; good: string };
}

function frontmatter(bad: string, good: string): RuleDoc["example"] {
  return { bad: `---\n${bad}\n---\n`, good: `---\n${good}\n---\n` };
}

/** Every rule that a record can break. */
export const RULES = {
  malformed_yaml: {
    summary: "The frontmatter is not valid YAML, or is not closed",
    explanation: "Nothing else is checked until the block parses. `darn fix` adds quotes where a one-line value " +
      "starts with `@`, a backtick or `%`, or contains a colon and a space.",
    example: frontmatter("owner: @ops", 'owner: "@ops"'),
  },
  malformed_toml: {
    summary: "The frontmatter is not valid TOML",
    explanation: "A block between `+++` lines is read as TOML. It is checked, and never edited.",
    example: { bad: "+++\ntitle = Notes\n+++\n", good: '+++\ntitle = "Notes"\n+++\n' },
  },
  malformed_json: {
    summary: "The frontmatter is not valid JSON",
    explanation: "An object at the very start of a file is read as JSON frontmatter. It is checked, and never edited.",
    example: { bad: '{\n  "title": "Notes",\n}\n', good: '{\n  "title": "Notes"\n}\n' },
  },
  duplicate_key: {
    summary: "A key appears twice in one map",
    explanation: "Some tools take the first value, some the last, and some stop. darn does not edit such a file.",
    example: frontmatter("draft: true\ndraft: false", "draft: false"),
  },
  multiple_yaml_documents: {
    summary: "The block holds a second YAML document",
    explanation: "A `...` line ends a YAML document, and most tools ignore the keys after it.",
    example: frontmatter("title: Notes\n...\ndraft: true", "title: Notes\ndraft: true"),
  },
  misplaced_frontmatter: {
    summary: "The block does not start on the first line",
    explanation: "After a blank line, site generators show the block as body text. darn does not edit such a file.",
    example: { bad: "\n---\ntitle: Notes\n---\n", good: "---\ntitle: Notes\n---\n" },
  },
  unsupported_frontmatter: {
    summary: "The frontmatter is in a language that darn does not read",
    explanation: "A `---js` block is code, and darn runs no code from documents. This is a warning.",
    example: { bad: '---js\n{ title: "Notes" }\n---\n', good: "---\ntitle: Notes\n---\n" },
  },
  encoding: {
    summary: "The file is not UTF-8 with LF or CRLF line ends",
    explanation: "UTF-16, Windows-1252 and bare carriage returns are named as the cause. darn never rewrites such a " +
      "file; convert it, for example with `iconv -f UTF-16 -t UTF-8`.",
  },
  unreadable: {
    summary: "The file cannot be read",
    explanation: "The message gives the cause: it is missing, not permitted, not a regular file, or a symbolic link " +
      "that leaves the root.",
  },
  limit_exceeded: {
    summary: "The file is past one of darn's limits",
    explanation: "The limits are 64 MiB a file, 4 MiB a block, 100 levels of nesting and 10,000 alias expansions.",
    example: frontmatter(`deep: ${"[".repeat(100)}${"]".repeat(100)}`, "deep: []"),
  },
  skipped: {
    summary: "A named file is not one that darn checks",
    explanation: "It is not Markdown, is outside `scope.match`, or is listed in a `.stemignore`. This warning never " +
      "fails a run, so a hook can pass every changed file.",
  },
  required: {
    summary: "A required key is missing",
    explanation: "`darn fix` adds the key if the field has a `default`, unless a key of nearly that name is there.",
    stem: "schema:\n  draft: {type: boolean, required: true, default: false}",
    example: frontmatter("title: Notes", "title: Notes\ndraft: false"),
  },
  type: {
    summary: "A value is not of its field's type",
    explanation: "Nothing is coerced: an unquoted date, number or boolean is not a string. Where a string is " +
      "expected, `darn fix` quotes a date, integer or boolean and keeps its exact text.",
    stem: "schema:\n  code: {type: string}",
    example: frontmatter("code: 042", 'code: "042"'),
  },
  enum: {
    summary: "A value is not one of its field's values",
    explanation: "Case counts. `darn fix` corrects a value that is unmistakably a misspelling, and suggests the rest.",
    stem: "schema:\n  status: {type: enum, values: [To Do, Done]}",
    example: frontmatter("status: To do", "status: To Do"),
  },
  "sequence-format": {
    summary: "An id is not its prefix and digits",
    explanation: "A `sequence` is the `prefix` followed by exactly `digits` ASCII digits.",
    stem: "schema:\n  id: {type: sequence, prefix: T, digits: 3}",
    example: frontmatter("id: T7", "id: T007"),
  },
  "link-format": {
    summary: "A link field holds no wikilink",
    explanation: "A `link` is a string that contains `[[target]]`, or a list of such strings.",
    stem: "schema:\n  parent: {type: link}\nlinks: {checks: {resolve: false}}",
    example: frontmatter("parent: [[index]]", 'parent: "[[index]]"'),
  },
  non_empty: {
    summary: "A key is missing or empty",
    explanation: "The key must be there, with something after its colon other than an empty string.",
    stem: "schema:\n  title: {type: string}\nvalidate:\n  - {rule: non_empty, field: title}",
    example: frontmatter('title: ""', "title: Notes"),
  },
  exists: {
    summary: "A key is missing",
    explanation: "The key must be there; any value will do.",
    stem: "schema:\n  title: {type: string}\nvalidate:\n  - {rule: exists, field: title}",
    example: frontmatter("draft: true", "draft: true\ntitle: Notes"),
  },
  requires: {
    summary: "A key is missing that another key's value calls for",
    explanation: "The keys under `then.fields` must be there when every pair under `if` holds.",
    stem: "validate:\n  - {rule: requires, if: {status: done}, then: {fields: [reviewer]}}",
    example: frontmatter("status: done", "status: done\nreviewer: ops"),
  },
} as const satisfies Record<string, RuleDoc>;

export type RuleId = keyof typeof RULES;
