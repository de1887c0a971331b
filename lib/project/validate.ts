import { LinkCount } from "../lint/links/link_count.ts";
import { groupBy } from "../base/collections.ts";
import { ancestry, dirname, isCursorRuleName, isWithin, join } from "../base/paths.ts";
import { compareText, count } from "../base/words.ts";
import { HEALTH_CHECKS, type StemFinding } from "../schema/health.ts";
import type { Levels } from "../schema/levels.ts";
import { isIndex, isInScope } from "../schema/schema.ts";
import type { Stem } from "../schema/stem.ts";
import type { CheckOptions, CheckResult } from "../lint/check.ts";
import { applyControls, type Controlled } from "../lint/controls/apply_controls.ts";
import { levelSetFor } from "../lint/controls/levels.ts";
import { FILE_START, type Finding, isError, type RecordFile } from "../lint/finding.ts";
import { isTemplate } from "../lint/is_template.ts";
import {
  detachFindings,
  type FileResult,
  locate,
  type LocatedFinding,
  type Notice,
  type ValidationReport,
} from "../lint/report.ts";
import { findDrift } from "../lint/rules/drift.ts";
import { checkStructure } from "../lint/checks/structure.ts";
import type { Filter } from "../query/where.ts";
import { compileSchemas } from "./json_schemas.ts";
import { gitNotices, netPassedOver, recordsOnly } from "./passed_over.ts";
import type { Project } from "./project.ts";
import { everyFile, type Place, placeAmong, type Selection, type Target } from "./selection.ts";
import type { Tree } from "./tree.ts";

/** The files that had no finding to report, with how many the baseline and comments took out. */
export type CleanFiles = Map<string, { baselined: number; silenced: number }>;

export interface ValidationOptions extends CheckOptions {
  /** These are not checked again, and those that turn out clean are added. The caller takes out what is stale. */
  clean?: CleanFiles;
  filter?: Filter;
  countsLinks?: boolean;
  /** Adds to the findings of a record that has some, while its text is at hand. */
  markFixes?(record: RecordFile, findings: LocatedFinding[]): Promise<void> | void;
  progress?(done: number, total: number): void;
}

/** Checks the selected files one at a time, and keeps only their findings. */
export async function validateProject(
  project: Project,
  selection: Selection,
  options: ValidationOptions = {},
): Promise<ValidationReport> {
  await compileSchemas(selection.stems);
  const { tree, view } = project;
  const { choice, baseline } = options;
  let [baselined, silenced, unread] = [0, 0, 0];
  const reported = <Found>(controlled: Controlled<Found>): Found[] => {
    baselined += controlled.known.length;
    silenced += controlled.silenced.length;
    return controlled.findings;
  };
  const results: FileResult[] = [];
  const templates: string[] = [];
  const links = new LinkCount(options.countsLinks ?? false);
  const drift: ValidationReport["drift"] = [];
  let neighbours: Map<string, Target[]> | undefined;
  // A filter chooses among records.
  const files = options.filter === undefined ? everyFile(selection) : selection.targets;
  await tree.forEach(files, (target, index) => {
    options.progress?.(index, files.length);
    const { path } = target;
    if (isSkipped(target)) {
      const { findings } = applyControls({ path, schema: undefined }, [skippedFinding(target)], view, { choice });
      if (findings.length > 0) results.push({ path, findings: locate("", findings) });
      return;
    }
    const kept = options.clean?.get(path);
    if (kept !== undefined) {
      baselined += kept.baselined;
      silenced += kept.silenced;
      return void results.push({ path, findings: [] });
    }
    const record = project.read(target);
    const wanted = options.filter?.(record, view) ?? true;
    if (wanted === false) return;
    // A file that the filter cannot judge must not pass, whichever rules are chosen.
    const checked: CheckResult = wanted === true
      ? project.check(record, options)
      : applyControls(record, [wanted], view, { baseline });
    const findings = reported(checked);
    const hasUnchecked = links.add(record, checked.links);
    const isPage = !isTemplate(record);
    if (!isPage) templates.push(path);
    const isUnread = isPage && record.document.problem !== undefined && findings.length + checked.known.length === 0;
    if (isUnread) unread++;
    // What a filter, the search for drift or a fix's mark asks is not recorded, so nothing would say that it is stale.
    if (
      options.clean && isPage && findings.length === 0 && options.filter === undefined && !isIndex(record) &&
      !isUnread && !hasUnchecked
    ) {
      options.clean.set(path, { baselined: checked.known.length, silenced: checked.silenced.length });
    }
    if (!target.named && !selection.isPartial && record.schema?.usable && isIndex(record)) {
      neighbours ??= groupBy(selection.targets, (other) => dirname(other.path));
      const children = neighbours.get(dirname(path))!.map((other) => other.path).filter((other) => other !== path);
      const drifted = reported(applyControls(record, findDrift(record, children, view), view, options));
      // Drift has a list of its own, which fails no run, unless `rules:` has made it an error.
      findings.push(...drifted.filter(isError));
      const warnings = drifted.filter((finding) => !isError(finding));
      drift.push(...locate(record.document.text, warnings).map((found) => ({ ...found, path })));
    }
    if (findings.length === 0) return void results.push({ path, findings: [] });
    const located = locate(record.document.text, findings);
    detachFindings(located);
    results.push({ path, findings: located });
    return options.markFixes?.(record, located);
  });
  const structural = checkFolders(project, selection, options).map((checked) => (
    { path: checked.folder.path, findings: locate("", reported(checked)) }
  ));
  drift.sort((a, b) => compareText(a.path, b.path) || compareText(String(a.keyPath[0]), String(b.keyPath[0])));
  const others = files.filter(({ isSyntaxOnly, path }) => isSyntaxOnly && tree.folders.at(dirname(path)).schema);
  return {
    results,
    structural,
    drift,
    baselined,
    silenced,
    // An error in a `.stem` keeps a part of it from being checked.
    health: healthOf(selection).filter((finding) => choice?.reports(finding.check, isError(finding)) ?? true),
    notices: [
      ...noticesOf(tree, selection).filter(({ code }) => code !== "no_records" || files.length === 0),
      ...unreadNotices(unread),
    ],
    syntaxOnly: others.length,
    hasUngovernedRules: others.some(({ path }) => isCursorRuleName(path)),
    links: links.total,
    templates,
    passedOver: netPassedOver(tree.source, options.filter === undefined ? selection : recordsOnly(selection)),
  };
}

function unreadNotices(files: number): Notice[] {
  const message = `No rule ran on ${count(files, "file")} whose syntax error is silenced or turned off`;
  return files === 0 ? [] : [{ severity: "info", code: "syntax_silenced", message }];
}

/** Checks the folders that hold records, and those above them, as far up as the folders that were named. */
function checkFolders(
  { tree, view }: Project,
  { folders, targets, stems, shrunk = [] }: Selection,
  options: CheckOptions = {},
): (CheckResult & { folder: Place })[] {
  if (![...stems].some((stem) => stem.structure !== undefined)) return [];
  const holding = [...new Set(targets.filter((target) => !target.named).map(({ path }) => dirname(path)))];
  const all = new Set([...holding.flatMap((folder) => [...ancestry(folder)]), ...shrunk]);
  return [...all].filter((path) => folders.some((named) => isWithin(named, path))).sort(compareText).flatMap((path) => {
    const { schema } = tree.folders.at(path);
    if (!schema?.usable || schema.structure === undefined) return [];
    const found = checkStructure(path, schema.structure, view);
    return [{ folder: tree.placeOfFolder(path), ...applyControls({ path, schema }, found, view, options) }];
  });
}

export function isSkipped(target: Target): boolean {
  return target.exclusion !== undefined && target.obstacle === undefined;
}

function skippedFinding({ exclusion }: Target): Finding {
  const message = `Not checked: ${exclusion}`;
  return { rule: "skipped", keyPath: ["_document"], severity: "warn", message, source: "scope", ...FILE_START };
}

export function healthOf(selection: Selection): ValidationReport["health"] {
  const { stems, folders, isPartial } = selection;
  const locateFindings = (text: string, findings: StemFinding[], levels?: Levels): ValidationReport["health"] =>
    locate(
      text,
      findings.toSorted((a, b) => a.start - b.start).flatMap((finding) => {
        const severity = levelSetFor(finding.check, levels) ?? HEALTH_CHECKS[finding.check].severity;
        return severity === "off" ? [] : [{ ...finding, severity }];
      }),
    );
  if (stems.size === 0 && folders.length > 0 && !isPartial) {
    return locateFindings("", [{
      path: folders[0]!,
      check: "stem-files-exist",
      message: "No .stem was found",
      help: "darn init writes one",
      ...FILE_START,
    }]);
  }
  return [...stems].flatMap((stem) =>
    locateFindings(stem.text, [...stem.findings, ...idleScope(stem, selection)], stem.levelsInForce)
  );
}

/** Only a walk of the stem's whole folder can show that its scope matches nothing. */
function idleScope({ scope, folder }: Stem, { folders, targets, isPartial }: Selection): StemFinding[] {
  if (scope === undefined || isPartial || !folders.some((named) => isWithin(named, folder))) return [];
  const first = placeAmong(targets, join(folder, ""));
  for (let at = first; at < targets.length && isWithin(folder, targets[at]!.path); at++) {
    if (isInScope({ scope }, targets[at]!.path)) return [];
  }
  return [{ ...scope.origin, check: "scope-match", message: "The scope matches no file" }];
}

export function noticesOf(tree: Tree, selection: Selection): Notice[] {
  const { targets, syntaxOnly, passedOver, failures, isPartial } = selection;
  const notices = failures.map(({ path, cause }): Notice => (
    { severity: "error", code: "scan_failed", message: `Cannot list the folder ${path}: ${cause}` }
  ));
  let [checked, ungoverned, blocked] = [0, 0, 0];
  for (const target of targets) {
    if (isSkipped(target)) continue;
    const { schema } = tree.folders.at(dirname(target.path));
    checked++;
    if (schema === undefined) ungoverned++;
    else if (!schema.usable) blocked++;
  }
  if (blocked > 0) {
    const message = `A schema cannot be used, so only the syntax of ${count(blocked, "file")} was checked`;
    notices.push({ severity: "error", code: "schema_resolution_failed", message });
  }
  if (ungoverned > 0) {
    const which = ungoverned === checked ? "No .stem was found" : `No .stem governs ${count(ungoverned, "file")}`;
    const message = `${which}, so only syntax was checked (valid YAML, duplicate keys, encoding)`;
    notices.push({ severity: "info", code: "no_schema", message });
  }
  if (targets.length === 0 && !isPartial) {
    const hasOthers = syntaxOnly.length + netPassedOver(tree.source, selection).length > 0;
    const message = `No Markdown files were found${hasOthers ? " that are records" : ""}`;
    notices.push({ severity: "warn", code: "no_records", message });
  }
  return [...notices, ...gitNotices(tree.source, passedOver)];
}
