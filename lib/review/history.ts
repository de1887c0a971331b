// The records that bear on some content, and what has become of each.
import { remember } from "../base/collections.ts";
import { boundTo, type ContentFile, type ContentNode, isBlock, nameOfFile } from "./content_tree.ts";
import { firstBlocksOf } from "./first_version.ts";
import type { InForce, Part } from "./in_force.ts";
import { placeNamesOf } from "./places.ts";
import type { ReviewRecord } from "./record.ts";
import type { Chosen } from "./verdict.ts";

/** From the least in force to the most. A record that is in several states, on several lines, counts as the last. */
const STATES = ["outdated", "superseded", "overruled", "stands"] as const;
export type State = (typeof STATES)[number];

/** Verdicts on these name nothing that is in a file today. */
const TEXTLESS_KINDS = new Set(["removal", "rename", "mode", "submodule", "empty", "proposal"]);

/** Gathers records as it is told what they should bear on. */
export class History {
  readonly states = new Map<ReviewRecord, State>();
  readonly #inForce: InForce;
  readonly #byName = new Map<string, ReviewRecord[]>();
  readonly #byBlock = new Map<string, ReviewRecord[]>();
  /** Many files may hold one text, whose records need noting only once. */
  readonly #seen = new Set<string>();

  /** `records` include the archived ones. */
  constructor(records: readonly ReviewRecord[], inForce: InForce) {
    this.#inForce = inForce;
    for (const record of records) {
      const { target, covers = [], places = [], block } = record;
      for (const name of [target, ...covers, ...places]) remember(this.#byName, name, () => []).push(record);
      if (block !== undefined) remember(this.#byBlock, block, () => []).push(record);
    }
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  addNode(chosen: Chosen): void {
    const { file, node, block } = chosen;
    if (block === undefined) this.#addNamesIn(file, node);
    else this.#addByName([node.fingerprint, ...namesOfBlock(file, block)], 2, this.#byName);
    for (const part of this.#inForce.partsOf(chosen)) this.#addPart(part);
    for (const { record } of this.#inForce.commentsIn(chosen)) this.#note(record, "stands");
  }

  /** A name that no node of today has. */
  addName(name: string): void {
    for (const record of this.#byName.get(name) ?? []) this.addRecord(record);
  }

  /** A record that belongs here whatever it names. */
  addRecord(record: ReviewRecord): void {
    if (TEXTLESS_KINDS.has(record.target_kind)) this.#addTextless(record);
    else this.#note(record, "outdated");
  }

  #addNamesIn(file: ContentFile, node: ContentNode): void {
    const first = file.inFirstVersion();
    const [names, firstNames] = node.kind === "file"
      ? [[nameOfFile(file, false), nameOfFile(file, true)], [nameOfFile(first, false)]]
      : isBlock(node)
      ? [namesOfBlock(file, node), firstBlocksOf(file, node).flatMap((old) => namesOf(first, old))]
      : [namesOf(file, node), namesOf(file, node)];
    for (const index of [this.#byName, this.#byBlock]) {
      this.#addByName(names, 2, index);
      this.#addByName(firstNames, 1, index);
    }
    for (const child of node.children) this.#addNamesIn(file, child);
  }

  #addByName(names: readonly string[], version: number, index: Map<string, ReviewRecord[]>): void {
    for (const name of names.filter((name) => index.has(name))) {
      const key = `${index === this.#byName} ${version} ${name}`;
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      for (const record of index.get(name)!.filter(({ hash_version = 1 }) => hash_version === version)) {
        if (record.target_kind === "move") this.#addTextless(record);
        else this.#note(record, "superseded");
      }
    }
  }

  #addTextless(record: ReviewRecord): void {
    const part = this.#inForce.partNamed([record.target], record.path);
    const isInForce = record.verdict === "comment"
      ? !this.#inForce.isClosed(record, [part])
      : this.#inForce.verdictsOn(part).includes(record);
    this.#note(
      record,
      isInForce ? "stands" : this.#inForce.latestOn(part).includes(record) ? "overruled" : "superseded",
    );
  }

  #addPart(part: Part): void {
    if (part.verdicts.length === 0) return;
    for (const record of part.verdicts) this.#note(record, "superseded");
    for (const record of this.#inForce.latestOn(part)) this.#note(record, "overruled");
    for (const record of this.#inForce.verdictsOn(part)) this.#note(record, "stands");
  }

  #note(record: ReviewRecord, state: State): void {
    if (STATES.indexOf(state) >= STATES.indexOf(this.states.get(record) ?? "outdated")) this.states.set(record, state);
  }
}

function namesOf({ path }: ContentFile, { hash, fingerprint }: ContentNode): string[] {
  return [fingerprint, boundTo(path, hash)];
}

function namesOfBlock(file: ContentFile, block: ContentNode): string[] {
  return [...namesOf(file, block), ...placeNamesOf(file, block)];
}
