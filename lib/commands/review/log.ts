import { UsageError } from "../../base/errors.ts";
import { type Command, defineCommand } from "../../cli/command.ts";
import { formatOf, outputFlags } from "../../cli/flags.ts";
import { logOf } from "../../jobs/review/log.ts";
import { logJson, logLines } from "../../output/review/log.ts";
import { checksSignatures } from "./flags.ts";
import { printWithObstacles } from "./print.ts";

export const log: Command = defineCommand({
  brief: "List the verdicts on a block or file: who, when, and whether signed",
  examples: ["darn review log docs/intro.md", "darn review log docs/intro.md:12 -o json"],
  args: {
    placeholder: "target",
    brief: "A file, a folder, file:line, or a fingerprint or its unique start",
    minimum: 1,
    maximum: 1,
  },
  flags: outputFlags(),
  writes: checksSignatures,

  async run(context, flags, [target]): Promise<number> {
    const isJson = formatOf(flags) === "json";
    if (!target) throw new UsageError("Name what the verdicts are about", "For everything below this folder, give .");
    const outcome = await logOf(context.openProject().tree, target, { spell: (path) => context.shortPath(path) });
    printWithObstacles(context, outcome, () => {
      if (isJson) context.printJson(logJson(outcome, target), flags);
      else context.print(logLines(outcome, context.paint));
    });
    return outcome.faults.length > 0 ? 1 : 0;
  },
});
