import { remember } from "../base/collections.ts";
import type { Schema } from "../schema/schema.ts";
import { syntaxFinding } from "./checks/syntax.ts";
import { checkTemplate } from "./checks/template.ts";
import { compute, type Computed } from "./computed.ts";
import { applyControls, type Controlled, type ControlOptions } from "./controls/apply_controls.ts";
import { checkSuppressions } from "./controls/suppression_findings.ts";
import type { Finding, RecordFile } from "./finding.ts";
import { isAttachment } from "./is_attachment.ts";
import { isTemplate } from "./is_template.ts";
import type { Fault, LinkTally, Rule, SoFar } from "./rule.ts";
import { RULES } from "./rule_list.ts";
import { internalError, unexpectedFailure } from "./rules/internal_error.ts";
import type { ProjectView } from "./view.ts";

export interface CheckOptions extends ControlOptions {
  /** The rules to run, for a caller that needs only some. The default is all. */
  rules?: readonly Rule[];
}

export type CheckResult = Controlled & { links?: LinkTally };

/** The one way to a file's findings. Values that cannot be read are not guessed at. */
export function check(file: RecordFile, view: ProjectView, options: CheckOptions = {}): CheckResult {
  const { document } = file;
  const { rules = RULES } = options;
  const isPage = !isTemplate(file);
  const links: LinkTally = { checked: [], unchecked: [] };
  const found = !isPage
    ? checkTemplate(file)
    : document.problem === undefined
    ? runRules(file, view, rules, links)
    : [syntaxFinding(file)];
  // A shared check also finds what other rules are about, and a file that darn failed on is not clean by any rule.
  const wanted = rules === RULES && isPage
    ? found.concat(checkSuppressions(file, found, view))
    : found.filter(({ rule }) => rule === internalError.id || rules.some(({ id }) => id === rule));
  if (wanted.length > 1) wanted.sort((a, b) => a.start - b.start);
  const { findings, known, silenced, turnedOff } = applyControls(file, wanted, view, options);
  return { findings, known, silenced, turnedOff, links };
}

function runRules(file: RecordFile, view: ProjectView, rules: readonly Rule[], links: LinkTally): Finding[] {
  const findings: Finding[] = [];
  let computed: Computed | undefined;
  const soFar: SoFar = { findings, computed: () => computed ??= compute(file, view), links };
  for (const { id, severity, check } of checksFor(rules, file.schema)) {
    try {
      for (const fault of check!(file, view, soFar)) {
        findings.push(isFinding(fault) ? fault : { rule: id, severity, source: "syntax", ...fault });
      }
    } catch (error) {
      findings.push(unexpectedFailure(error));
    }
  }
  const asksForKey = ({ rule, keyPath }: Finding): boolean =>
    (rule === "required" || rule === "requires") && keyPath.length === 1;
  return findings.some(asksForKey) && isAttachment(file, view)
    ? findings.filter((found) => !asksForKey(found))
    : findings;
}

function isFinding(fault: Fault): fault is Finding {
  return fault.rule !== undefined && fault.severity !== undefined && fault.source !== undefined;
}

const checksByRules = new WeakMap<readonly Rule[], WeakMap<object, Rule[]>>();
const NO_SCHEMA = { stems: [] };

/** One rule for each check that can find something under the schema. Most rules wait for a setting that it does not have. */
function checksFor(rules: readonly Rule[], schema: Pick<Schema, "stems"> = NO_SCHEMA): Rule[] {
  const bySchema = remember(checksByRules, rules, () => new WeakMap());
  return remember(bySchema, schema, () => {
    const asked = rules.filter(({ check, isAskedFor }) => check && (!isAskedFor || schema.stems.some(isAskedFor)));
    return asked.filter(({ check }, at) => asked.findIndex((rule) => rule.check === check) === at);
  });
}
