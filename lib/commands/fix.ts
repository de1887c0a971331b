import { count } from "../base/words.ts";
import { escapeControls } from "../output/style.ts";
import { healthLines, noticeLines } from "../output/validation_text.ts";
import type { Proposal } from "../propose/proposal.ts";
import { repairRecord } from "../repair/repair_record.ts";
import { fieldName, type Finding, isError } from "../validate/finding.ts";
import { parseWhere } from "../validate/where.ts";
import type { Target } from "../workspace/tree.ts";
import { healthOf, isSkipped, noticesOf } from "../workspace/validate_tree.ts";
import { type Command, defineCommand } from "./command.ts";
import { ALL, DIFF, DRY_RUN, formatOf, outputFlags, PATHS, SCHEMA, unlessPreview, WHERE } from "./flags.ts";
import { inSessionOn } from "./session.ts";

interface Outcome {
  target: Target;
  proposals: Proposal[];
  remaining: Finding[];
}

export const fix: Command = defineCommand({
  brief: "Make the repairs that cannot change what an author meant",
  description: "Exits 0 though findings remain, and 1 if a file could not be read or written.",
  examples: ["darn fix --diff docs", "darn fix docs"],
  args: PATHS,
  flags: { dryRun: DRY_RUN, diff: DIFF, where: WHERE, schema: SCHEMA, all: ALL, ...outputFlags() },
  writes: unlessPreview,

  run: (context, flags, paths) =>
    inSessionOn(context, paths, flags, async (session, selection) => {
      const format = formatOf(flags);
      const filter = parseWhere(flags.where);
      const outcomes: Outcome[] = [];
      const errors: string[] = [];
      for (const target of selection.targets.filter((target) => !isSkipped(target))) {
        context.terminal.progress(outcomes.length, selection.targets.length);
        const original = session.tree.read(target);
        const wanted = filter(original, session.tree.corpus);
        if (wanted !== true) {
          if (wanted !== false) errors.push(`${context.shortPath(target.path)}: not repaired: ${wanted.message}`);
          continue;
        }
        const { record, applied, remaining } = repairRecord(original, session.tree.corpus);
        if (original.document.problem?.code === "unreadable") {
          errors.push(`${context.shortPath(target.path)}: ${original.document.problem.message}`);
        }
        outcomes.push({ target, proposals: applied.map(({ proposal }) => proposal), remaining });
        await session.write({
          path: target.realPath,
          root: target.root,
          before: original.document.text,
          after: record.document.text,
        });
      }
      const failures = await session.finish();
      for (const outcome of outcomes.filter(({ target }) => failures.has(target.realPath))) {
        errors.push(`${context.shortPath(outcome.target.path)}: Not written: ${failures.get(outcome.target.realPath)}`);
        outcome.proposals = [];
      }
      const notices = noticesOf(session.tree, selection).filter(isError);
      const fixed = outcomes.filter(({ proposals }) => proposals.length > 0);
      const { root, recordPath } = context.reportPaths(session.tree, selection);
      const type_findings = outcomes.flatMap(({ target, remaining }) =>
        remaining.filter(({ rule }) => rule === "type").map(({ keyPath, message }) => ({
          path: recordPath(target.path),
          field: fieldName(keyPath),
          message,
        }))
      );
      if (format === "json" && flags.dryRun && !flags.diff) {
        const proposals = fixed.flatMap(({ target, proposals }) =>
          proposals.map((proposal) => ({ ...proposal, paths: [recordPath(target.path)] }))
        );
        context.printJson({
          version: 1,
          kind: "rootline/proposals",
          path: paths[0] ?? ".",
          root,
          proposals,
          type_findings,
          errors,
          summary: { total: proposals.length },
        }, flags);
      } else if (format === "json" && !flags.diff) {
        const results = outcomes.map(({ target, proposals }) => ({
          path: recordPath(target.path),
          fixed: proposals.length > 0,
          fields_added: proposals.filter(({ type }) => type === "add_field").length,
          values_corrected: proposals.filter(({ type }) => type !== "add_field").length,
          changes: proposals.map(({ description }) => description),
        }));
        const summary = { total: results.length, fixed: fixed.length, skipped: results.length - fixed.length };
        context.printJson({
          version: 1,
          kind: "rootline/fix-batch",
          complete: errors.length + notices.length === 0,
          results,
          summary,
          errors,
          type_findings,
        }, flags);
      } else {
        const left = outcomes.flatMap(({ remaining }) => remaining).length;
        const repairs = fixed.flatMap(({ target, proposals }) =>
          proposals.map(({ description }) => `${context.pathOf(target.path)}: ${escapeControls(description)}`)
        );
        const summary = [
          repairs.length === 0
            ? "Nothing to fix."
            : `${unlessPreview(flags) ? "Made" : "Would make"} ${count(repairs.length, "repair")} in ${
              count(fixed.length, "file")
            }.`,
          ...left > 0 ? [`${count(left, "finding needs", "findings need")} a person; see \`darn validate\`.`] : [],
        ];
        if (flags.diff) context.printError(summary);
        else context.print([...repairs, ...summary]);
      }
      context.printError([
        ...healthLines(healthOf(selection).filter(isError), context),
        ...noticeLines(notices, context),
        ...errors.map((error) => `error: ${escapeControls(error)}`),
      ]);
      if (notices.some(({ code }) => code === "schema_resolution_failed")) return 2;
      return errors.length + notices.length + session.diffs > 0 ? 1 : 0;
    }),
});
