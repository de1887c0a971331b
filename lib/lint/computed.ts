import { remember } from "../base/collections.ts";
import { dirname, relative } from "../base/paths.ts";
import { placeIn } from "../base/search.ts";
import { messageOf } from "../base/words.ts";
import { findLinks } from "../links/find.ts";
import { type Mapping, type Node, type PlainValue, toPlain } from "../document/node.ts";
import { valueNode } from "../patch/values.ts";
import { evaluate, type Variables } from "../schema/expression/evaluate.ts";
import { itemKeysOf } from "../schema/expression/item_keys.ts";
import { Items } from "../schema/expression/items.ts";
import { SharedList } from "../schema/expression/shared_list.ts";
import { ExpressionError } from "../schema/expression/values.ts";
import type { Formula } from "../schema/formula.ts";
import { stylesOf } from "../schema/link_settings.ts";
import { isIndex, type Schema } from "../schema/schema.ts";
import type { ProjectView, Summary } from "./view.ts";
import type { RecordFile } from "./finding.ts";
import { resolveLink } from "../links/resolve.ts";
import { foldInParts } from "./in_parts.ts";
import { fixedMembers } from "./members.ts";
import { storedValues } from "./stored_values.ts";

/** What a record's `derive` and `aggregate` expressions come to. One that gives nil has no value. */
export interface Computed {
  derived: Map<string, PlainValue>;
  aggregated: Map<string, PlainValue>;
  failures: { name: string; formula: Formula; reason: string }[];
}

const NOTHING: Computed = { derived: new Map(), aggregated: new Map(), failures: [] };

/** A record whose text is read only if its links are needed. */
interface Subject {
  path: string;
  schema: Schema | undefined;
  values: Mapping;
  record(): RecordFile | undefined;
}

export function compute(record: RecordFile, view: ProjectView, values = storedValues(record)): Computed {
  return computeFor({ ...record, values, record: () => record }, view);
}

/** Whether the key has a formula, and is not read from the body, so that a rule sees what the formula gives. */
export function isComputed(schema: Schema | undefined, name: string): boolean {
  return schema !== undefined && (schema.derive.has(name) || schema.aggregate.has(name)) &&
    !schema.fields.get(name)?.source;
}

/** Another record's value of a key, as a rule sees it: the computed one, if there is one. */
export function effectiveValue(path: string, name: string, view: ProjectView): Node | undefined {
  const summary = view.summaryOf(path);
  const stored = summary?.values.pairs.get(name)?.value;
  if (!summary?.isReadable || !isComputed(summary.schema, name)) return stored;
  const { derived, aggregated } = computedOf(path, view);
  const value = aggregated.get(name) ?? derived.get(name);
  return value === undefined ? stored : valueNode(value, 0);
}

function computedOf(path: string, view: ProjectView): Computed {
  const record = (): RecordFile | undefined => view.read(path);
  return view.once(`computed ${path}`, () => computeFor({ ...view.summaryOf(path)!, record }, view));
}

/** Every variable of a record: its stored values, then the computed ones over them, `isIndex` and `path`. */
export function variablesOf(record: RecordFile, view: ProjectView): Record<string, PlainValue> {
  const values = storedValues(record);
  return itemOf({ ...record, values }, compute(record, view, values), view);
}

function itemOf(
  { path, schema, values }: Omit<Subject, "record">,
  { derived, aggregated }: Computed,
  view: ProjectView,
): Record<string, PlainValue> {
  const stored = toPlain(values) as Record<string, PlainValue>;
  return { ...fileVariables({ path, schema }, view), ...stored, ...Object.fromEntries([...derived, ...aggregated]) };
}

/** A key called `path` wins, so `$path` always gives the file's. */
export function fileVariables(file: Pick<Subject, "path" | "schema">, view: ProjectView): Record<string, PlainValue> {
  const local = relative(file.schema?.base ?? view.rootOf(file.path), file.path);
  return { path: local, $path: local, isIndex: isIndex(file) };
}

function computeFor(subject: Subject, view: ProjectView): Computed {
  const { path, schema } = subject;
  const aggregates = schema !== undefined && schema.aggregate.size > 0 && isIndex(subject);
  if (schema === undefined || (schema.derive.size === 0 && !aggregates)) return NOTHING;
  const computed: Computed = { derived: new Map(), aggregated: new Map(), failures: [] };
  const own = itemOf(subject, NOTHING, view);
  const run = (formulas: Map<string, Formula>, results: Map<string, PlainValue>, related: Variables): void => {
    const known = new Map<string, ReturnType<Variables>>();
    const variables: Variables = (name) =>
      computed.aggregated.get(name) ?? computed.derived.get(name) ?? remember(known, name, () => {
        const value = related(name);
        return value !== undefined ? value : Object.hasOwn(own, name) ? own[name] : undefined;
      });
    for (const [name, formula] of formulas) {
      try {
        const value = formula.expression === undefined ? null : evaluate(formula.expression, variables);
        if (value !== null) results.set(name, value);
      } catch (error) {
        computed.failures.push({ name, formula, reason: messageOf(error) });
      }
    }
  };
  const others = (): readonly string[] => view.recordsBelow(schema, dirname(path)).filter((other) => other !== path);
  run(
    schema.derive,
    computed.derived,
    (name) => name === "children" ? siblingsOf(path, schema, view) : linkedValues(name, subject, schema, view),
  );
  if (aggregates) {
    run(schema.aggregate, computed.aggregated, (name) => {
      if (name !== "descendants" && name !== "children") return undefined;
      return itemsOf(
        others().filter((other) => isIndex(view.summaryOf(other) ?? { path: other, schema }) === (name === "children")),
        view,
      );
    });
  }
  return computed;
}

interface Siblings {
  /** One for each path; nil where the file is gone. */
  items: Items;
  /** The first two are enough, since only one can be the record that asks. */
  unreadable: Summary[];
}

/** Deriving sees only what others store, so no record ever waits for itself. */
function siblingsOf(path: string, schema: Schema, view: ProjectView): SharedList {
  const folder = dirname(path);
  const question = JSON.stringify(["siblings", schema.base, folder]);
  const paths = (): string[] =>
    view.once(`${question} paths`, () => view.recordsBelow(schema, folder).filter((at) => dirname(at) === folder));
  const { items, unreadable } = foldInParts<Siblings>(view, fixedMembers(paths), {
    question,
    ofFew: (few) => {
      const keys = itemKeysOf([...schema.derive.values()].flatMap(({ expression }) => expression ?? []), "children");
      const summaries = few.map((other) => view.summaryOf(other, keys));
      return {
        items: Items.of(summaries.map((summary) => summary === undefined ? null : listItemOf(summary, NOTHING, view))),
        unreadable: summaries.filter((summary): summary is Summary => summary?.isReadable === false),
      };
    },
    merge: (parts) => ({
      items: Items.joined(parts.map(({ items }) => items)),
      unreadable: parts.flatMap(({ unreadable }) => unreadable).slice(0, 2),
    }),
  });
  const obstacle = unreadable.find((other) => other.path !== path);
  if (obstacle !== undefined) throw unreadableError(obstacle);
  const place = placeIn(paths(), path);
  return new SharedList(items, paths()[place] === path ? place : -1).withoutNil();
}

/** Aggregating sees only what is below, for the same reason. */
function itemsOf(paths: readonly string[], view: ProjectView): PlainValue[] {
  return paths.flatMap((path) => {
    const summary = view.summaryOf(path);
    if (summary === undefined) return [];
    if (!summary.isReadable) throw unreadableError(summary);
    return [listItemOf(summary, computedOf(path, view), view)];
  });
}

function listItemOf(summary: Summary, computed: Computed, view: ProjectView): PlainValue {
  return { type: "markdown", ...itemOf(summary, computed, view) };
}

function unreadableError({ path, schema }: Summary): ExpressionError {
  return new ExpressionError(`the frontmatter of ${relative(schema?.base ?? dirname(path), path)} cannot be read`);
}

/** The variable that a link rule's `field` names: a value of each record that such links lead to; nil if none does. */
function linkedValues(name: string, subject: Subject, schema: Schema, view: ProjectView): PlainValue | undefined {
  const rules = [...schema.links.rules].filter(([, rule]) => rule.field === name);
  if (rules.length === 0) return undefined;
  const from = { path: subject.path, base: schema.base, byName: schema.links.basenameFallback };
  const values = findLinks(subject.record()!.document, stylesOf(schema.links)).flatMap((link) => {
    const rule = rules.find(([type]) => type === link.type)?.[1];
    const target = rule && resolveLink(link, from, view).path;
    const linked = target === undefined ? undefined : view.summaryOf(target);
    const value = linked?.values.pairs.get(rule!.valueField)?.value;
    return linked === undefined ? [] : [value === undefined ? null : toPlain(value)];
  });
  return values.length === 0 ? null : values;
}
