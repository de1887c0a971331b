import { readDocument } from "../document/document.ts";
import { differsInOneDestination } from "../links/destination_edit.ts";
import type { RecordFile } from "../lint/finding.ts";
import type { Difference } from "../lint/rule.ts";
import { readsAs } from "../patch/post_check.ts";

/** One file of a change set: its text as it was read, and as the edits so far leave it. */
export class ChangedFile {
  readonly path: string;
  /** Null if there was no such file. */
  readonly before: string | null;
  /** Undefined for a file that is no Markdown, such as a `.stem`. */
  readonly original: RecordFile | undefined;
  /** An edit had to rewrite more of a value than it named. */
  isWidened = false;
  #after: string | null;
  #edited: RecordFile | undefined;
  #firstReadable: RecordFile | undefined;
  #difference: Difference | undefined;

  constructor(path: string, before: string | null, original?: RecordFile) {
    this.path = path;
    this.before = this.#after = before;
    this.original = this.#edited = this.#firstReadable = original;
  }

  get after(): string | null {
    return this.#after;
  }

  set after(text: string) {
    this.#after = text;
    this.#edited = this.#difference = undefined;
    if (this.#firstReadable?.document.problem !== undefined) this.#firstReadable = this.edited;
  }

  /** The record as it is now. */
  get edited(): RecordFile {
    return this.#edited ??= {
      ...this.original!,
      document: readDocument(this.#after!, this.original!.document.dialect),
    };
  }

  /** The record as it first parsed. What a syntax error was hiding is no edit's doing. */
  get firstReadable(): RecordFile {
    return this.#firstReadable!;
  }

  get difference(): Difference {
    return this.#difference ??= differenceBetween(this.original!, this.edited);
  }
}

export function differenceBetween(before: RecordFile, after: RecordFile): Difference {
  const [was, is] = [before.document, after.document];
  const keys = [...new Set([...was.fields.pairs.keys(), ...is.fields.pairs.keys()])].filter((key) => {
    const old = was.fields.pairs.get(key)?.value;
    const now = is.fields.pairs.get(key)?.value;
    return old === undefined || now === undefined || !readsAs(old, now);
  });
  const [wasBody, isBody] = [was.text.slice(was.bodyStart), is.text.slice(is.bodyStart)];
  const hasOtherBody = wasBody !== isBody;
  const mayHaveOtherAnchors = hasOtherBody && !differsInOneDestination(wasBody, isBody);
  // A field that is read from the body may have changed with it.
  const fromBody = [...hasOtherBody ? before.schema?.fields.values() ?? [] : []].filter(({ source }) => source);
  return { keys: [...keys, ...fromBody.map(({ name }) => name)], hasOtherBody, mayHaveOtherAnchors };
}
