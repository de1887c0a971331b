import { relative } from "../../base/paths.ts";
import { compareText, quoted } from "../../base/words.ts";
import { type Node, textOf } from "../../document/node.ts";
import type { ValidateEntry } from "../../schema/rule.ts";
import type { Schema } from "../../schema/schema.ts";
import { effectiveValue, isComputed } from "../computed.ts";
import { type Finding, type GovernedFile, spanOf } from "../finding.ts";
import { foldInParts } from "../in_parts.ts";
import type { Members } from "../members.ts";
import { type ProjectView, textsAt } from "../view.ts";
import type { Subject } from "./field_value.ts";

export interface Peer {
  path: string;
  node: Node;
}

/** Records with the same `by` must have the same `field`. */
interface Agreement {
  field: string;
  by: string;
}

/** The records whose `by` is `text`. */
export function membersOf(schema: Schema, by: string, text: string, view: ProjectView): Members {
  return isComputed(schema, by)
    ? view.groupOf(schema, `computed ${by}`, text, (path) => textsAt(effectiveValue(path, by, view), []))
    : view.groupOf(schema, by, text);
}

/** Those of the records that have `field`, and that an entry binds in this way. */
export function peersAmong(paths: readonly string[], { field, by }: Agreement, view: ProjectView): Peer[] {
  return paths.flatMap((path) => {
    const node = effectiveValue(path, field, view);
    const entries = view.summaryOf(path)?.schema?.rules;
    const isBound = entries?.some((entry) => entry.rule === "agree" && entry.field === field && entry.by === by);
    return node === undefined || !isBound ? [] : [{ path, node }];
  });
}

/** The first four, with at most two of one value. Whichever record and value are left out, the first of the rest is there. */
function witnessesAmong(peers: readonly Peer[]): Peer[] {
  const witnesses: Peer[] = [];
  for (const peer of peers) {
    if (witnesses.filter(({ node }) => textOf(node) === textOf(peer.node)).length < 2) witnesses.push(peer);
    if (witnesses.length === 4) break;
  }
  return witnesses;
}

export function findDisagreement(
  entry: ValidateEntry & Agreement,
  own: Subject,
  group: Subject,
  { path, schema }: GovernedFile,
  view: ProjectView,
): Finding[] {
  const { field, by } = entry;
  const value = textOf(own.node);
  const firstToDiffer = (text: string): Peer[] => {
    const witnesses = foldInParts(view, membersOf(schema, by, text, view), {
      question: JSON.stringify(["witnesses", schema.base, field, by, text]),
      ofFew: (paths) => witnessesAmong(peersAmong(paths, entry, view)),
      merge: (parts) => witnessesAmong(parts.flat()),
    });
    return witnesses.filter((peer) => peer.path !== path && textOf(peer.node) !== value).slice(0, 1);
  };
  const [other] = textsAt(group.node, []).flatMap(firstToDiffer).sort((a, b) => compareText(a.path, b.path));
  if (other === undefined) return [];
  const where = relative(schema.base, other.path);
  return [{
    rule: "agree",
    keyPath: [field],
    severity: entry.severity === "warn" ? "warn" : "error",
    message: `${field} is ${quoted(value)} here, but ${
      quoted(textOf(other.node))
    } in ${where}, which has the same ${by}`,
    source: entry.origin.path,
    value,
    by,
    ...spanOf(own.node, own.key),
  }];
}
