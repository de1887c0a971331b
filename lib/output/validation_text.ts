import { count, quoted } from "../base/words.ts";
import { isError } from "../lint/finding.ts";
import type { FileResult, LocatedFinding, Location, Notice, ValidationReport } from "../lint/report.ts";
import { displayWidth, escapeControls, isPlain, joinLines, type Paint, type View } from "./style.ts";

export function validationText(report: ValidationReport, view: View, isVerbose = false): string {
  const blocks = healthLines(shownHealth(report), view);
  for (const { path, findings } of findingsByPath(report)) {
    const shownPath = view.pathOf(path);
    for (const finding of findings) blocks.push(block(shownPath, finding.rule, finding, notesOf(finding), view.paint));
  }
  return joinLines(blocks.concat(closingLines(report, view, isVerbose)));
}

/** What follows the findings: the notices, the counts, and what was passed over. */
export function closingLines(report: ValidationReport, view: View, isVerbose: boolean): string[] {
  return [
    ...noticeLines(report.notices, view),
    ...isVerbose ? passedOverLines(report, view) : [],
    ...isVerbose ? report.templates.map((path) => `${view.pathOf(path)}: taken for a template`) : [],
    ...isVerbose ? uncheckedLinkLines(report, view) : [],
    ...summaryLines(report, view.paint),
    ...linkSummary(report, isVerbose),
    ...templateSummary(report, isVerbose),
    ...passedOverSummary(report, isVerbose ? undefined : "--verbose"),
  ];
}

export function uncheckedLinkLines({ links }: ValidationReport, view: View): string[] {
  return links.unchecked.map(({ path, line, column, link, reason }) =>
    `${view.pathOf(path)}:${line}:${column}: ${escapeControls(`${quoted(link)} is not checked, because ${reason}`)}`
  );
}

export function linkSummary(
  { links: { checked, unchecked: { length } } }: ValidationReport,
  isVerbose: boolean,
): string[] {
  if (!isVerbose) return length === 0 ? [] : [`Could not check ${count(length, "link")}; --verbose says why.`];
  if (!checked && length === 0) return [];
  return [`Checked ${count(checked ?? 0, "link")}${length === 0 ? "" : `, and could not check ${length}`}.`];
}

function templateSummary({ templates: { length } }: ValidationReport, isVerbose: boolean): string[] {
  if (length === 0) return [];
  const [kind, them] = length === 1 ? ["a template", "it"] : ["templates", "them"];
  return [
    `Took ${count(length, "file")} for ${kind}, which no schema holds for${
      isVerbose ? "" : `; --verbose names ${them}`
    }.`,
  ];
}

export function passedOverLines({ passedOver }: ValidationReport, view: View): string[] {
  return passedOver.map(({ path, isFolder, reason }) =>
    `${view.pathOf(path)}${isFolder ? "/" : ""}: passed over: ${escapeControls(reason)}`
  );
}

/** `lister` is how to have the files named, unless they have been. */
export function passedOverSummary({ passedOver }: Pick<ValidationReport, "passedOver">, lister?: string): string[] {
  if (passedOver.length === 0) return [];
  const folders = passedOver.filter(({ isFolder }) => isFolder).length;
  const files = passedOver.length - folders;
  const parts = [
    ...files > 0 ? [count(files, "Markdown file")] : [],
    ...folders > 0 ? [`${count(folders, "folder")} whose files were not counted`] : [],
  ];
  const hint = lister === undefined ? "" : `; ${lister} names ${passedOver.length === 1 ? "it" : "them"}`;
  return [`Passed over ${parts.join(", and ")}${hint}.`];
}

/** The notice `no_schema` already tells people what `stem-files-exist` tells scripts. */
export function shownHealth({ health }: Pick<ValidationReport, "health">): ValidationReport["health"] {
  return health.filter(({ check }) => check !== "stem-files-exist");
}

/** Leaves out the files and folders that have none. */
export function findingsByPath({ results, structural, drift }: ValidationReport): FileResult[] {
  return results.concat(structural, drift.map((found) => ({ path: found.path, findings: [found] })))
    .filter(({ findings }) => findings.length > 0);
}

export function healthLines(health: ValidationReport["health"], view: View): string[] {
  return health.map((finding) =>
    block(view.pathOf(finding.path), finding.check, finding, finding.help ? [`help: ${finding.help}`] : [], view.paint)
  );
}

export function noticeLines(notices: readonly Notice[], { paint }: View): string[] {
  return notices.map(({ severity, message }) => `${label(severity, paint)}: ${escapeControls(message)}`);
}

function notesOf(finding: LocatedFinding): string[] {
  const { fix } = finding;
  const notes = helpOf(finding).map((help) => `help: ${help}`);
  if (fix !== undefined) notes.push(`fix: \`darn fix${fix.safe ? "" : " --unsafe-fixes"}\` will ${fix.description}`);
  return notes;
}

/** The remedies of a finding, the did-you-mean first. */
export function helpOf({ suggestion, help }: Pick<LocatedFinding, "suggestion" | "help">): string[] {
  const asks = suggestion !== undefined && !help?.startsWith("Did you mean");
  const remedies = asks ? [`Did you mean ${quoted(suggestion)}?`] : [];
  if (help !== undefined) remedies.push(help);
  return remedies;
}

function label(severity: string, paint: Paint): string {
  return paint.bold(
    severity === "error" ? paint.red("error") : severity === "warn" ? paint.yellow("warning") : paint.cyan("note"),
  );
}

/** The lines of one finding, each with its line break. */
function block(
  shownPath: string,
  rule: string,
  at: Location & { severity: string; message: string },
  notes: string[],
  paint: Paint,
): string {
  const place = paint.bold(`${shownPath}:${at.line}:${at.column}`);
  let text = `${place}: ${label(at.severity, paint)}[${rule}] ${escapeControls(at.message)}\n`;
  if (at.excerpt.text !== "") text += excerptLines(at, paint);
  for (const note of notes) text += `  ${escapeControls(note).replace(/^\w+:/, paint.cyan)}\n`;
  return text;
}

function excerptLines({ line, excerpt: { text, start, end } }: Location, paint: Paint): string {
  const show = (part: string): string => escapeControls(part).replaceAll("\t", "    ");
  const isAsShown = isPlain(text);
  const indent = isAsShown ? start : displayWidth(show(text.slice(0, start)));
  const width = isAsShown ? end - start : displayWidth(show(text.slice(start, end)));
  const marker = " ".repeat(indent) + paint.red("^".repeat(Math.max(1, width)));
  const gutter = " ".repeat(String(line).length + 2);
  return `${paint.dim(`  ${line} |`)} ${isAsShown ? text : show(text)}\n${paint.dim(`${gutter} |`)} ${marker}\n`;
}

function summaryLines(report: ValidationReport, paint: Paint): string[] {
  const { results, structural, baselined, silenced, syntaxOnly } = report;
  const whichOthers = report.hasUngovernedRules ? "in dot-folders or named .mdc" : "in dot-folders";
  const health = shownHealth(report);
  const findings = findingsByPath(report).flatMap((result) => result.findings);
  const checked = results.length - findings.filter(({ rule }) => rule === "skipped").length;
  const all = [...findings, ...health];
  const errors = all.filter(isError).length;
  const warnings = all.filter(({ severity }) => severity === "warn").length;
  const invalid = results.filter((result) => result.findings.some(isError)).length;
  const parts = [
    ...errors > 0
      ? [
        paint.red(count(errors, "error")) +
        (invalid > 0 && ![...health, ...structural.flatMap((result) => result.findings)].some(isError)
          ? ` in ${count(invalid, "file")}`
          : ""),
      ]
      : [],
    ...warnings > 0 ? [paint.yellow(count(warnings, "warning"))] : [],
  ];
  const safe = findings.filter(({ fix }) => fix?.safe).length;
  const unsafe = findings.filter(({ fix }) => fix?.safe === false).length;
  return [
    `Checked ${count(checked, "file")}: ${
      parts.join(", ") || paint.green(baselined > 0 ? "no new problems" : "no problems")
    }.`,
    ...syntaxOnly > 0 ? [`Only the syntax of ${count(syntaxOnly, "file")} ${whichOthers} was checked.`] : [],
    ...silenced > 0 ? [`Comments silenced ${count(silenced, "finding")}.`] : [],
    ...baselined > 0 ? [`The baseline holds ${count(baselined, "known finding")}; --no-baseline shows them.`] : [],
    ...safe > 0 ? [`\`darn fix\` can repair ${safe}.`] : [],
    ...unsafe > 0 ? [`\`darn fix --unsafe-fixes\` has a guess for ${unsafe}${safe > 0 ? " more" : ""}.`] : [],
  ];
}
