import { groupBy } from "../../base/collections.ts";
import { dirname, relative } from "../../base/paths.ts";
import { listed, quoted } from "../../base/words.ts";
import { isScalar, type Node, textOf } from "../../document/node.ts";
import { membersOf, type Peer, peersAmong } from "../checks/agree.ts";
import { checkValidateList } from "../checks/declared_rules.ts";
import { effectiveValue, isComputed } from "../computed.ts";
import type { Finding, RecordFile } from "../finding.ts";
import type { Choice, Fix, FixContext, Fixes } from "../fix.ts";
import { correction } from "../fixes/builders.ts";
import { foldInParts } from "../in_parts.ts";
import type { Rule } from "../rule.ts";
import { type ProjectView, textsAt } from "../view.ts";

export const agree: Rule = {
  id: "agree",
  severity: "error",
  doc: {
    summary: "Records that belong together have different values",
    explanation: "With `{rule: agree, field: status, by: translation_key}`, an English page that is `done` and " +
      "its German twin that is `draft` are both reported. `darn fix --unsafe-fixes` takes the value of the later " +
      "commit, then of the deeper path.",
  },
  check: checkValidateList,
  fixes: takeWinningValue,
  watches: (stem, { keys }) =>
    stem.rules.some((entry) => entry.rule === "agree" && (keys.includes(entry.field) || keys.includes(entry.by))),
  follows: true,
};

/** Of records that must agree, the later commit wins, then the deeper path. A tie is for a person. */
function takeWinningValue({ keyPath, by }: Finding, file: RecordFile, { view }: FixContext): Fixes | Choice {
  const field = String(keyPath[0]);
  const schema = file.schema!;
  const own = file.document.fields.pairs.get(field)?.value;
  if (own === undefined) return [];
  if (isComputed(schema, field)) return "a formula gives this value";
  const groups = textsAt(effectiveValue(file.path, by!, view), []);
  const byValue = (paths: readonly string[]): Peer[][] => [
    ...groupBy(peersAmong(paths, { field, by: by! }, view), ({ node }) => textOf(node)).values(),
  ];
  const champions = groups.flatMap((group) =>
    foldInParts(view, membersOf(schema, by!, group, view), {
      question: JSON.stringify(["champions", schema.base, field, by, group]),
      ofFew: (paths) => topTwo(byValue(paths).map((peers) => bestOf(peers, view)), view),
      merge: (parts) => topTwo(parts.flat(), view),
    })
  );
  const [winner, rival] = topTwo([{ path: file.path, node: own }, ...champions], view) as [Peer, Peer?];
  const cite = ({ path, node }: Peer): string => `${relative(schema.base, path)} (${quoted(textOf(node))})`;
  const giveToPeers = (): Fix[] => {
    const peers = groups.flatMap((group) => byValue(membersOf(schema, by!, group, view).all()).flat());
    return copyingTo(peers, { path: file.path, node: own }, field, view);
  };
  if (rival !== undefined && compare(rival, winner, view) === 0) {
    return {
      reason: `${cite(winner)} and ${cite(rival)} are equally recent and equally deep`,
      guesses: () => [
        ...[winner, rival].flatMap(({ node }) => copying(node, file, field)),
        ...giveToPeers(),
      ],
    };
  }
  if (textOf(own) === textOf(winner.node)) {
    return { reason: "this value wins; it is the others that would change", guesses: giveToPeers };
  }
  if (!isScalar(own) || !isScalar(winner.node)) return `${cite(winner)} wins, but a list or map is not copied`;
  return copying(winner.node, file, field);
}

/** Gives a record's key this value. Nothing, if it has the value already, or if that takes more than a change of text. */
function copying(node: Node, file: RecordFile, field: string): Fix[] {
  const held = file.document.fields.pairs.get(field)?.value;
  if (held === undefined || !isScalar(held) || !isScalar(node) || textOf(held) === textOf(node)) return [];
  return [correction(file, [field], { from: held.text, to: node.text, applicability: "unsafe" })];
}

/** One fix that gives a record's value to all of its peers. */
function copyingTo(peers: readonly Peer[], source: Peer, field: string, view: ProjectView): Fix[] {
  const paths = new Set(peers.filter(({ node }) => textOf(node) !== textOf(source.node)).map(({ path }) => path));
  const fixes = [...paths].flatMap((path) => {
    const peer = view.read(path);
    return peer === undefined || isComputed(peer.schema!, field) ? [] : copying(source.node, peer, field);
  });
  const edits = fixes.flatMap((fix) => fix.edits);
  const names = listed(edits.map(({ path }) => relative(dirname(source.path), path)), "and", 3);
  const title = `set ${field} to ${quoted(textOf(source.node))} in ${names}`;
  return fixes.slice(0, 1).map((first) => ({ ...first, title, edits, parts: fixes }));
}

function compare(a: Peer, b: Peer, view: ProjectView): number {
  return view.compareCommits(a.path, b.path) || a.path.split("/").length - b.path.split("/").length;
}

function bestOf(peers: readonly Peer[], view: ProjectView): Peer {
  return peers.reduce((best, peer) => compare(peer, best, view) > 0 ? peer : best);
}

/** The best of the peers, and the best of those with another value than that. */
function topTwo(peers: readonly Peer[], view: ProjectView): Peer[] {
  if (peers.length === 0) return [];
  const winner = bestOf(peers, view);
  const others = peers.filter(({ node }) => textOf(node) !== textOf(winner.node));
  return others.length === 0 ? [winner] : [winner, bestOf(others, view)];
}
