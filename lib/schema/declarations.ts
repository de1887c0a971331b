import { isOneOf } from "../base/collections.ts";
import { nearestMatch } from "../base/fuzzy.ts";
import { compileRegex, type Pattern } from "../base/regex.ts";
import { listed, messageOf, quoted } from "../base/words.ts";
import { describeType, emptyMapping, isScalar, type Mapping, type Node, type Pair } from "../document/node.ts";
import { compileGlob, type Glob } from "./glob.ts";
import type { HealthCheck, StemFinding } from "./health.ts";

/** Where something is declared. */
export interface Origin {
  /** The `.stem` file. */
  path: string;
  start: number;
  end: number;
}

/** One map of a `.stem`. Each getter checks its value's type, and a wrong one becomes a health finding, never silence. */
export class Declarations {
  readonly pairs: Map<string, Pair>;
  readonly origin: Origin;
  readonly #findings: StemFinding[];
  readonly #check: HealthCheck;
  readonly #field: string | undefined;

  constructor(mapping: Mapping, origin: Origin, findings: StemFinding[], check: HealthCheck, field?: string) {
    this.pairs = mapping.pairs;
    this.origin = origin;
    this.#findings = findings;
    this.#check = check;
    this.#field = field;
  }

  /** The place of `key`, or of this map if there is no such key. */
  originOf(key?: string): Origin {
    const written = key === undefined ? undefined : this.pairs.get(key)?.key;
    return written === undefined ? this.origin : { path: this.origin.path, start: written.start, end: written.end };
  }

  report(key: string | undefined, message: string, help?: string, check = this.#check): undefined {
    this.#findings.push({ ...this.originOf(key), check, field: this.#field, message, help });
    return undefined;
  }

  reportUnknownKeys(known: readonly string[], check: HealthCheck = "unknown-key"): void {
    for (const key of this.pairs.keys()) {
      if (known.includes(key)) continue;
      const near = nearestMatch(key, known);
      const help = near === undefined
        ? `The keys here are ${listed(known, "and", 30)}`
        : `Did you mean ${quoted(near)}?`;
      this.report(key, `The key ${quoted(key)} means nothing here, and is ignored`, help, check);
    }
  }

  /** The value at `key`; an empty one counts as absent. */
  node(key: string): Node | undefined {
    const node = this.pairs.get(key)?.value;
    return node?.type === "null" ? undefined : node;
  }

  text(key: string): string | undefined {
    const node = this.node(key);
    return node === undefined || isScalar(node) ? node?.text : this.#expected(key, "one value", node);
  }

  boolean(key: string): boolean | undefined {
    const node = this.node(key);
    if (node === undefined) return undefined;
    return node.type === "boolean" ? node.value === true : this.#expected(key, "true or false", node);
  }

  /** A whole number from `least` up. */
  count(key: string, least = 0): number | undefined {
    const node = this.node(key);
    if (node === undefined) return undefined;
    const isCount = node.type === "integer" && Number(node.value) >= least;
    return isCount ? Number(node.value) : this.#expected(key, `a whole number from ${least} up`, node);
  }

  choice<T extends string>(key: string, options: readonly T[]): T | undefined {
    const text = this.text(key);
    if (text === undefined || isOneOf(options, text)) return text;
    const near = nearestMatch(text, options);
    const help = near === undefined ? undefined : `Did you mean ${quoted(near)}?`;
    return this.report(key, `${key} must be ${listed(options, "or")}, not ${quoted(text)}`, help);
  }

  /** One value, or a list of them. */
  texts(key: string): string[] | undefined {
    const node = this.node(key);
    if (node === undefined) return undefined;
    const items = node.type === "sequence" ? node.items : [node];
    return items.every(isScalar) ? items.map((item) => item.text) : this.#expected(key, "a list of plain values", node);
  }

  regex(key: string): Pattern | undefined {
    const pattern = this.text(key);
    try {
      return pattern === undefined ? undefined : compileRegex(pattern);
    } catch (error) {
      return this.report(key, `${key} is not a regular expression: ${messageOf(error).split(": ").at(-1)}`);
    }
  }

  globs(key: string): Glob[] | undefined {
    return this.texts(key)?.map(compileGlob);
  }

  /** The map at `key`. Its findings are filed under `check` and `field` where those are given. */
  child(key: string, check = this.#check, field = this.#field): Declarations | undefined {
    const node = this.node(key);
    if (node === undefined) return undefined;
    if (node.type !== "mapping") return this.#expected(key, "a map", node);
    return new Declarations(node, this.originOf(key), this.#findings, check, field);
  }

  /** This map, with its findings filed under `check`. */
  lenient(check: HealthCheck): Declarations {
    return new Declarations({ ...emptyMapping(), pairs: this.pairs }, this.origin, this.#findings, check, this.#field);
  }

  /** As `child`, but even a value that is no map is filed under `check`, and so need not make the `.stem` unusable. */
  lenientChild(key: string, check: HealthCheck): Declarations | undefined {
    const node = this.node(key);
    if (node === undefined || node.type === "mapping") return this.child(key, check);
    return this.report(key, `${key} must be a map, not ${describeType(node)}`, undefined, check);
  }

  /** The maps in the list at `key`. */
  children(key: string, check = this.#check): Declarations[] {
    const node = this.node(key);
    if (node === undefined) return [];
    if (node.type !== "sequence" || !node.items.every((item) => item.type === "mapping")) {
      return this.#expected(key, "a list of maps", node) ?? [];
    }
    const { path } = this.origin;
    return node.items.map((item) =>
      new Declarations(item, { path, start: item.start, end: item.start }, this.#findings, check)
    );
  }

  #expected(key: string, what: string, found: Node): undefined {
    return this.report(
      key,
      `${key} must be ${what}, not ${isScalar(found) ? quoted(found.text) : describeType(found)}`,
    );
  }
}
