// The records that bear on some content, and what has become of each.
import { remember } from "../base/collections.ts";
import {
  boundTo,
  changeName,
  type ContentFile,
  type ContentNode,
  isBlock,
  nameOfFile,
  namesOfWhole,
} from "./content_tree.ts";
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
  readonly #fileAt: (path: string) => ContentFile | undefined;
  /** For each change that was judged by its name alone, the path that other records show it to have. */
  readonly #changePaths: Map<string, string>;
  /** For each name that binds a node of today to its file, the node's fingerprint. */
  readonly #fingerprints = new Map<string, string>();
  readonly #byName = new Map<string, ReviewRecord[]>();
  readonly #byBlock = new Map<string, ReviewRecord[]>();
  /** Many files may hold one text, whose records need noting only once. */
  readonly #seen = new Set<string>();

  /** `records` include the archived ones. `fileAt` gives a file as it is today. */
  constructor(records: readonly ReviewRecord[], inForce: InForce, fileAt: (path: string) => ContentFile | undefined) {
    this.#fileAt = fileAt;
    this.#changePaths = pathsOfUnseenChanges(records);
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

  /** From the review root. Empty if no record says. */
  pathOf({ path, target }: ReviewRecord): string {
    return path || (this.#changePaths.get(target) ?? "");
  }

  /** What other commands call the record's target, if that is among the nodes added, or holds one of them. */
  fingerprintOf({ target }: ReviewRecord): string {
    return this.#fingerprints.get(target) ?? target;
  }

  addNode(chosen: Chosen): void {
    const { file, node, block } = chosen;
    this.#learnFingerprints(file, file.root, block ?? node);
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

  /** Those of `node` and all in it, as far as they overlap `wanted`. */
  #learnFingerprints(file: ContentFile, node: ContentNode, wanted: ContentNode): void {
    const names = node.kind === "file"
      ? [...namesOfWhole(file), nameOfFile(file.inFirstVersion(), false)]
      : [boundTo(file.path, node.hash)];
    for (const name of names) if (this.#byName.has(name)) this.#fingerprints.set(name, node.fingerprint);
    for (const child of node.children) {
      if (child.start <= wanted.end && wanted.start <= child.end) this.#learnFingerprints(file, child, wanted);
    }
  }

  #addNamesIn(file: ContentFile, node: ContentNode): void {
    const first = file.inFirstVersion();
    const [names, firstNames] = node.kind === "file"
      ? [namesOfWhole(file), [nameOfFile(first, false)]]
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
    const path = this.pathOf(record);
    // A verdict on a file as it now is falls on each of its changes too.
    const file = record.target_kind === "proposal" ? undefined : this.#fileAt(path);
    const part = this.#inForce.partNamed([record.target, ...file ? [nameOfFile(file)] : []], path);
    if (file !== undefined) this.#fingerprints.set(nameOfFile(file), file.root.fingerprint);
    this.#note(
      record,
      record.verdict === "comment" && !this.#inForce.isClosed(record, [part]) ? "stands" : "superseded",
    );
    this.#addPart(part);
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

/** A removal is named after its path and its text, so any verdict that the text once had there gives it away. */
function pathsOfUnseenChanges(records: readonly ReviewRecord[]): Map<string, string> {
  const unseen = new Set(records.filter(({ path }) => path === "").map(({ target }) => target));
  const paths = new Map<string, string>();
  for (const { path, target, covers = [] } of unseen.size === 0 ? [] : records.filter(({ path }) => path !== "")) {
    const removals = [target, ...covers].map((hash) => changeName("removal", path, hash));
    for (const name of [target, ...removals]) if (unseen.has(name)) paths.set(name, path);
  }
  return paths;
}
