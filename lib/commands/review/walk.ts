import { UsageError } from "../../base/errors.ts";
import { type Command, defineCommand } from "../../cli/command.ts";
import { type Dialogue, walkBlocks } from "../../jobs/review/walk.ts";
import { faultLines } from "../../output/review/faults.ts";
import { questionOn, stepLines, walkLine } from "../../output/review/walk.ts";
import { BASE, PLACE, REVIEWER_FLAGS } from "./flags.ts";

export const walk: Command = defineCommand({
  brief: "Go through the open blocks on a terminal; this is what darn review alone does",
  examples: ["darn review", "darn review --base origin/main", "darn review walk docs --sign"],
  args: PLACE,
  flags: { base: BASE, ...REVIEWER_FLAGS },
  writes: () => true,

  async run(context, flags, [place]): Promise<number> {
    const { terminal, paint } = context;
    if (!terminal.canAsk) {
      throw new UsageError(
        "darn review asks questions, and needs a terminal",
        "See darn review --help for scan, approve and check",
      );
    }
    const dialogue: Dialogue = {
      showObstacles: ({ faults, warnings }) =>
        context.printError([...faultLines(faults, context), ...faultLines(warnings, context, "warning")]),
      beginFile: () => context.printError([""]),
      show: (block, step) => context.printError(stepLines(block, step, paint)),
      choose: (topic, answers) =>
        terminal.choose(questionOn(topic, flags.base === undefined ? "block" : "change"), answers),
      askNote: () => terminal.ask("Note:"),
    };
    const outcome = await walkBlocks(context, dialogue, { ...flags, place, spell: (path) => context.shortPath(path) });
    context.print([walkLine(outcome)]);
    return 0;
  },
});
