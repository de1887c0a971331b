import { messageOf } from "../base/words.ts";
import type { Finding, RecordFile } from "./finding.ts";
import {
  type Choice,
  type Fix,
  type FixContext,
  type Fixes,
  isNothing,
  NO_KNOWN_REPAIR,
  optionsIn,
  withoutGuesses,
} from "./fix.ts";
import { natureOfBlock } from "./fixes/prose_block.ts";
import { isTemplate } from "./is_template.ts";
import { findRule } from "./rule_list.ts";

/** What a finding's rule offers for it, the likeliest first, or why there is nothing. The list is never empty. */
export function fixesFor(finding: Finding, file: RecordFile, context: FixContext): Fixes {
  return withoutGuesses(offerFor(finding, file, context));
}

/** The fixes for a finding, or else the guesses that `darn fix` leaves to a person. */
export function optionsFor(finding: Finding, file: RecordFile, context: FixContext): Fix[] {
  return optionsIn(offerFor(finding, file, context));
}

/** As `fixesFor`, without the reason for having none, which takes longer to find than that there is none. */
export function fixesIfAny(finding: Finding, file: RecordFile, context: FixContext): Fix[] {
  const fixes = withoutGuesses(orFailure(() => offerOfRule(finding, file, context)));
  return typeof fixes === "string" || objectionTo(file) !== undefined ? [] : fixes;
}

function offerFor(finding: Finding, file: RecordFile, context: FixContext): Fixes | Choice {
  return orFailure(() => objectionTo(file) ?? offerOfRule(finding, file, context));
}

function objectionTo(file: RecordFile): string | undefined {
  if (isTemplate(file)) return "the file is a template";
  return natureOfBlock(file) === "prose" ? "the block looks like prose between two horizontal rules" : undefined;
}

function offerOfRule(finding: Finding, file: RecordFile, context: FixContext): Fixes | Choice {
  const offer = findRule(finding.rule)?.fixes?.(finding, file, context) ?? [];
  return isNothing(offer) ? NO_KNOWN_REPAIR : offer;
}

function orFailure(offer: () => Fixes | Choice): Fixes | Choice {
  try {
    return offer();
  } catch (error) {
    return `darn failed unexpectedly while looking for a repair: ${messageOf(error)}`;
  }
}
