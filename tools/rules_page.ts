// Writes docs/rules.md from the rule catalogues. With --check, fails if the page is out of date.

import { RULE_GROUPS, ruleMarkdown } from "../lib/output/rule_help.ts";

const PAGE = "docs/rules.md";

const page = [
  "# Rules",
  "`darn rule ID` prints an entry. `deno task docs` makes this page from the source.",
  ...Object.entries(RULE_GROUPS).flatMap(([title, rules]) => [
    `## ${title}`,
    ...Object.entries(rules).flatMap(([id, doc]) => [`### \`${id}\``, ruleMarkdown(doc)]),
  ]),
].join("\n\n") + "\n";

if (!Deno.args.includes("--check")) await Deno.writeTextFile(PAGE, page);
else if (await Deno.readTextFile(PAGE) !== page) {
  console.error(`${PAGE} is out of date; run deno task docs`);
  Deno.exit(1);
}
