import { type Command, defineCommand } from "../../cli/command.ts";
import { formatOf, outputFlags } from "../../cli/flags.ts";
import { diffBlocks } from "../../jobs/review/diff.ts";
import { diffLines } from "../../output/review/diff.ts";
import { diffJson } from "../../output/review/diff_json.ts";
import { BASE, checksSignatures, PLACE } from "./flags.ts";
import { printWithObstacles } from "./print.ts";

export const diff: Command = defineCommand({
  brief: "Show the changes that are not approved, and what has moved",
  examples: ["darn review diff", "darn review diff --base origin/main"],
  args: PLACE,
  flags: { base: { ...BASE, brief: `${BASE.brief}; the default is HEAD` }, ...outputFlags() },
  writes: checksSignatures,

  async run(context, flags, [place]): Promise<number> {
    const isJson = formatOf(flags) === "json";
    const outcome = await diffBlocks(context.openProject().tree, {
      place,
      base: flags.base ?? "HEAD",
      spell: (path) => context.shortPath(path),
    });
    printWithObstacles(context, outcome, () => {
      if (isJson) context.printJson(diffJson(outcome), flags);
      else context.print(diffLines(outcome, context.paint));
    });
    return outcome.faults.length > 0 ? 1 : 0;
  },
});
