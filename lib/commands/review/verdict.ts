import { UsageError } from "../../base/errors.ts";
import { type Command, defineCommand } from "../../cli/command.ts";
import { DRY_RUN, formatOf, outputFlags, unlessPreview } from "../../cli/flags.ts";
import { openReport } from "../../cli/report_input.ts";
import { judge } from "../../jobs/review/judge.ts";
import { verdictJson, verdictLine } from "../../output/review/verdict.ts";
import type { ReviewRecord } from "../../review/record.ts";
import { BASE, REVIEWER_FLAGS } from "./flags.ts";
import { printWithObstacles } from "./print.ts";

function verdictCommand(verdict: ReviewRecord["verdict"], docs: Pick<Command, "brief" | "examples">): Command {
  return defineCommand({
    ...docs,
    args: { placeholder: "target", brief: "A file, a folder, file:line, or a fingerprint or its unique start" },
    flags: {
      note: { takes: "value", placeholder: "text", brief: "Why" },
      ...REVIEWER_FLAGS,
      pin: { takes: "switch", brief: "Let the verdict hold in this file only, not wherever the same text is" },
      base: {
        ...BASE,
        brief: "Also take in what was removed, and all else that changed, since the merge base with this ref",
      },
      in: { takes: "value", placeholder: "path", brief: "Look for fingerprints only in this file or folder" },
      report: {
        takes: "value",
        placeholder: "file",
        brief: "Judge this report's proposals: all, or those whose fingerprints are given",
      },
      root: {
        takes: "value",
        placeholder: "dir",
        brief: "Where the report's paths start, in place of what it records",
      },
      dryRun: DRY_RUN,
      ...outputFlags(),
    },
    writes: unlessPreview,

    async run(context, flags, args): Promise<number> {
      const isJson = formatOf(flags) === "json";
      if (verdict === "comment" && !flags.note) throw new UsageError("A comment needs --note TEXT");
      if (args.includes("") || (args.length === 0 && flags.report === undefined)) {
        throw new UsageError("Name what the verdict is about", "For everything below this folder, give .");
      }
      const report = flags.report === undefined
        ? undefined
        : openReport(context, { ...flags, report: flags.report }, ["rootline/proposals"]);
      const options = { ...flags, verdict, report };
      const outcome = await judge(context, args, options);
      printWithObstacles(context, outcome, () => {
        if (isJson) context.printJson(verdictJson(outcome, options), flags);
        else context.print([verdictLine(outcome, options)]);
      });
      return outcome.isComplete ? 0 : 1;
    },
  });
}

export const approve: Command = verdictCommand("approved", {
  brief: "Approve content or proposals",
  examples: [
    "darn review approve docs/intro.md:12 --note 'checked against the spec'",
    "darn review approve --report proposals.json 3fa9c1",
  ],
});

export const reject: Command = verdictCommand("rejected", {
  brief: "Reject content or proposals",
  examples: ["darn review reject 3fa9c1 --note 'the date is wrong'"],
});

export const comment: Command = verdictCommand("comment", {
  brief: "Leave a note, and change no verdict",
  examples: ["darn review comment docs/intro.md:12 --note 'is this still so?'"],
});
