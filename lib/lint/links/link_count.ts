import { LineIndex } from "../../base/lines.ts";
import { ownCopy } from "../../base/words.ts";
import type { RecordFile } from "../finding.ts";
import type { ValidationReport } from "../report.ts";
import type { LinkTally } from "../rule.ts";

/** Adds up the links of a run. */
export class LinkCount {
  readonly total: ValidationReport["links"];

  constructor(countsChecked: boolean) {
    this.total = { checked: countsChecked ? 0 : undefined, unchecked: [] };
  }

  /** Returns whether the file has a link that was not checked. */
  add({ path, document: { text } }: RecordFile, tally: LinkTally | undefined): boolean {
    if (tally === undefined) return false;
    if (this.total.checked !== undefined) this.total.checked += tally.checked.filter((link) => link.isReal()).length;
    if (tally.unchecked.length === 0) return false;
    const real = tally.unchecked.filter(({ link }) => link.isReal()).sort((a, b) => a.link.start - b.link.start);
    const lines = new LineIndex(text);
    for (const { link: { start, end }, reason } of real) {
      this.total.unchecked.push({
        path,
        ...lines.positionOf(start),
        link: ownCopy(text.slice(start, end)),
        reason,
      });
    }
    return real.length > 0;
  }
}
