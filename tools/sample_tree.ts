// What a hook or a CI job typically gives darn. The code that checks it is stored compiled (tools/quick_start.ts), which
// spares most runs some time, and costs every start a little: keep it to what is common.

const STEM = `version: 2
root: true
scope: {exclude: [LICENSE.md]}  # a comment
schema:
  title: {type: string, required: true}
  status: {type: enum, values: [draft, done], required: true, excludes: {match: [README.md, guide/old/**]}}
  date: {type: date}
  weight: {type: integer}
  tags:
    type: list
    items: {type: string}
validate:
  - {rule: requires, if: {status: draft}, then: {fields: [owner]}}
  - {rule: requires, if: {match: ["{guide,blog}/**"]}, then: {fields: [date]}}
`;

const CLEAN_PAGE = `---
title: "A page"
status: done
date: 2024-01-31
weight: 1
author: Ann
tags:
  - a
---
# A page
`;

export const SAMPLE_TREE: Record<string, string> = {
  ".stem": STEM,
  "page.md": CLEAN_PAGE,
  "guide/long.md":
    "---\ntitle: A title\n  on two lines\nstatus: done\ndate: 2024-01-31\n---\n# Code\n\n```\n[[a]]\n```\n",
  "guide/toml.md": '+++\ntitle = "A page"\nstatus = "done"\ndate = 2024-01-31\ntags = ["a"]\n[extra]\nb = true\n+++\n',
  "guide/values.md": "---\ntitle: A page\nstatus: Done\ndate: 2024-01-31\ntags: a\n---\n",
  "guide/syntax.md": "---\ntitle: @ann\nstatus: done\ndate: 2024-01-31\n---\n",
};

export const SAMPLE_SUMMARY = "Checked 5 files: 3 errors in 2 files.";
