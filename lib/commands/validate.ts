import { validationJson } from "../output/validation_json.ts";
import { validationText } from "../output/validation_text.ts";
import { exitStatusOf } from "../validate/report.ts";
import { validateTree } from "../workspace/validate_tree.ts";
import { type Command, defineCommand } from "./command.ts";
import { selectPaths } from "./context.ts";
import { ALL, formatOf, outputFlags, PATHS } from "./flags.ts";

export const validate: Command = defineCommand({
  brief: "Check frontmatter against the .stem files above it",
  description: "Without a .stem, only syntax is checked. Exits 1 if there is an error, and 2 if a schema is unusable.",
  examples: ["darn validate docs", "darn validate --strict -o json docs/intro.md"],
  args: PATHS,
  flags: { strict: { takes: "switch", brief: "Exit 1 for warnings too" }, all: ALL, ...outputFlags() },

  async run(context, flags, paths): Promise<number> {
    const format = formatOf(flags);
    const tree = context.openTree();
    const selection = selectPaths(tree, paths);
    const report = await validateTree(tree, selection, {
      progress: (done, total) => context.terminal.progress(done, total),
      // A clean tree never loads the patch core.
      annotate: async (record, diagnostics) => (await import("../repair/fixable.ts")).markFixable(record, diagnostics),
    });
    if (format === "json") context.printJson(validationJson(report, context.reportPaths(tree, selection)), flags);
    else context.terminal.out(validationText(report, context));
    return exitStatusOf(report, flags.strict);
  },
});
