import { type Command, defineCommand } from "../../cli/command.ts";
import { formatOf, outputFlags } from "../../cli/flags.ts";
import { countBlocks } from "../../jobs/review/stats.ts";
import { statsJson, statsLines } from "../../output/review/stats.ts";
import { checksSignatures, PLACE } from "./flags.ts";
import { printWithObstacles } from "./print.ts";

export const stats: Command = defineCommand({
  brief: "Show how much is approved, in all and by folder",
  examples: ["darn review stats docs", "darn review stats --files -o json"],
  args: PLACE,
  flags: { files: { takes: "switch", brief: "Give the counts of each file" }, ...outputFlags() },
  writes: checksSignatures,

  async run(context, flags, [place]): Promise<number> {
    const isJson = formatOf(flags) === "json";
    const outcome = await countBlocks(context.openProject().tree, {
      place,
      withFiles: flags.files,
      spell: (path) => context.shortPath(path),
    });
    printWithObstacles(context, outcome, () => {
      if (isJson) context.printJson(statsJson(outcome), flags);
      else context.print(statsLines(outcome));
    });
    return outcome.faults.length > 0 ? 1 : 0;
  },
});
