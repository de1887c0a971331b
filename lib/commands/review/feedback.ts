import { type Command, defineCommand } from "../../cli/command.ts";
import { formatOf, outputFlags } from "../../cli/flags.ts";
import { gatherFeedback } from "../../jobs/review/feedback.ts";
import { feedbackJson, feedbackMarkdown } from "../../output/review/feedback.ts";
import { BASE, checksSignatures, PLACE } from "./flags.ts";
import { printWithObstacles } from "./print.ts";

export const feedback: Command = defineCommand({
  brief: "Give the open rejections and comments, with their text and place",
  description: "The output is Markdown, unless -o json is given. Open feedback does not change the exit status.",
  examples: ["darn review feedback docs", "darn review feedback --base origin/main -o json"],
  args: PLACE,
  flags: {
    base: { ...BASE, brief: "Also give those on removals, moves and modes since the merge base with this ref" },
    ...outputFlags("markdown"),
  },
  writes: checksSignatures,

  async run(context, flags, [place]): Promise<number> {
    const isJson = formatOf(flags) === "json";
    const outcome = await gatherFeedback(context.openProject().tree, {
      place,
      base: flags.base,
      spell: (path) => context.shortPath(path),
    });
    printWithObstacles(context, outcome, () => {
      if (isJson) context.printJson(feedbackJson(outcome), flags);
      else context.print(feedbackMarkdown(outcome));
    });
    return outcome.faults.length > 0 ? 1 : 0;
  },
});
