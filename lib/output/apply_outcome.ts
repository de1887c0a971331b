import { escapeControls, type Paint } from "./style.ts";

/** The account that `schema apply` and `repair apply` give of a report. Every item ends in exactly one list. */
export class ApplyOutcome {
  readonly root: string;
  readonly isDryRun: boolean;
  /** Written, or in a dry run, ready to be. */
  done: string[] = [];
  /** Deferred, or already so. */
  readonly skipped: string[] = [];
  /** Refused on policy. */
  readonly rejected: string[] = [];
  /** Accepted, and failed. */
  readonly errors: string[] = [];
  /** Accepted, and the result did not pass validation. */
  readonly rolledBack: { path: string; errors: string[] }[] = [];
  readonly targets = { accepted: new Map<string, string>(), rejected: new Map<string, string>() };

  constructor(root: string, isDryRun: boolean) {
    this.root = root;
    this.isDryRun = isDryRun;
  }

  /** The exit rule: a run fails exactly when it did not carry through something that it accepted. */
  get isComplete(): boolean {
    return this.errors.length === 0 && (this.isDryRun || this.rolledBack.length === 0);
  }

  rejectPath(written: string, violation: string): void {
    this.targets.rejected.set(written, violation);
    this.rejected.push(
      `containment violation: path ${JSON.stringify(written)} ${violation} (root ${JSON.stringify(this.root)})`,
    );
  }

  /** The keys that both envelopes have. */
  toJson(withTargets: boolean): object {
    const { root, isComplete: complete, isDryRun: dry_run, skipped, rejected, errors, targets } = this;
    const resolved_targets = dry_run && withTargets
      ? { accepted: Object.fromEntries(targets.accepted), rejected: Object.fromEntries(targets.rejected) }
      : undefined;
    return { root, complete, dry_run, skipped, rejected, errors, resolved_targets };
  }

  toLines(paint: Paint, nothing: string): string[] {
    const sections: [string, string[]][] = [
      [this.isDryRun ? "Would apply" : "Applied", this.done],
      [
        this.isDryRun ? "Would roll back" : "Rolled back",
        this.rolledBack.map(({ path, errors }) => `${path}: ${errors.join("; ")}`),
      ],
      ["Skipped", this.skipped],
      ["Rejected", this.rejected],
      ["Errors", this.errors],
    ];
    return [
      ...sections.filter(([, items]) => items.length > 0)
        .flatMap((
          [title, items],
        ) => [paint.bold(`${title} (${items.length})`), ...items.map((item) => `  ${escapeControls(item)}`)]),
      ...this.done.length + this.rolledBack.length === 0 ? [`${nothing} in ${escapeControls(this.root)}`] : [],
    ];
  }
}
