import { nearestMatch } from "../../base/fuzzy.ts";
import { describeGivingUp } from "../../base/regex.ts";
import { nearestIn } from "../../base/spellings.ts";
import { listed, quoted } from "../../base/words.ts";
import type { Link } from "../../document/link.ts";
import { slugOf } from "../../links/anchors.ts";
import { findLinkCandidates, scanLinks } from "../../links/find.ts";
import { percentDecode } from "../../sites/urls.ts";
import { judgeLink } from "../links/check_site_links.ts";
import { isIgnored, siteOf, syntaxAt } from "../links/follow.ts";
import { noteFaulty } from "../links/page_links.ts";
import { checksAnchors, stylesOf } from "../../schema/link_settings.ts";
import type { Schema } from "../../schema/schema.ts";
import type { Finding } from "../finding.ts";
import { type Check, governed } from "../rule.ts";
import type { ProjectView } from "../view.ts";
import { resolveLink } from "../../links/resolve.ts";
import type { Complaint } from "./field_value.ts";

type LinkFault = Complaint & { source?: string };

/** The one walk over a record's links. */
export const checkLinks: Check = governed((file, view, { links: tally }) => {
  const { path, document, schema } = file;
  const findings: Finding[] = [];
  const { allowed, checks, rules, styles, ignore } = schema.links;
  const followsLinks = checks?.resolve !== false || checksAnchors(schema);
  if (!followsLinks && !checks?.encoding && allowed === undefined && rules.size === 0) return findings;
  const site = schema.site === undefined ? undefined : siteOf(schema, view);
  const syntax = site && syntaxAt(path, schema, site);
  const links = syntax === undefined
    ? findLinkCandidates(document, stylesOf(schema.links))
    : styles?.length === 0
    ? []
    : scanLinks(document, { ...syntax, styles: styles ?? syntax.styles });
  for (const link of links) {
    const verdict = site !== undefined
      ? judgeLink(link, file, site)
      : ignore.length > 0 && isIgnored(link, path, schema, siteOf(schema, view))
      ? { unchecked: "links.ignore lists it" }
      : resolutionFault(link, path, schema, view);
    const isUnchecked = verdict !== undefined && "unchecked" in verdict;
    if (isUnchecked) tally.unchecked.push({ link, reason: verdict.unchecked });
    else if (followsLinks) tally.checked.push(link);
    const isTyped = link.target !== "" && (link.form === "wikilink" || !link.isImage);
    const faults: (LinkFault | undefined)[] = [
      isTyped ? typeFault(link, schema) : undefined,
      encodingFault(link, schema),
      isUnchecked ? undefined : verdict,
    ];
    for (const fault of faults) {
      if (fault === undefined || !link.isReal()) continue;
      const value = fault.rule === "link_anchor" ? `${link.target}#${link.anchor}` : link.target;
      noteFaulty(file, link);
      findings.push({
        rule: fault.rule,
        message: fault.message,
        suggestion: fault.suggestion,
        help: fault.help,
        source: fault.source ?? "links.checks",
        keyPath: ["links"],
        severity: fault.rule === "link_unwritten" ? "warn" : "error",
        value,
        start: link.start,
        end: link.end,
      });
    }
  }
  return findings;
});

export function typeFault({ type, target }: Link, { links: { allowed, rules } }: Schema): LinkFault | undefined {
  if (allowed !== undefined && allowed.types.length > 0 && !allowed.types.includes(type)) {
    const help = `Allowed: ${listed(allowed.types, "or")}`;
    return {
      rule: "link_type",
      message: `The link type ${quoted(type)} is not allowed`,
      suggestion: nearestMatch(type, allowed.types),
      help,
      source: allowed.origin.path,
    };
  }
  const rule = rules.get(type);
  if (rule?.target === undefined) return undefined;
  const verdict = rule.target.verdictOn(target);
  if (verdict === "match") return undefined;
  const complaint = verdict === "unknown"
    ? `cannot be checked: ${describeGivingUp(rule.target, target)}`
    : `must match ${rule.target.source}, but is ${quoted(target)}`;
  return { rule: "link_target", message: `The target of a ${type} link ${complaint}`, source: rule.origin.path };
}

function encodingFault({ hasBareSpace, target }: Link, { links }: Schema): LinkFault | undefined {
  if (!hasBareSpace || !links.checks?.encoding) return undefined;
  return {
    rule: "link_encoding",
    message: `The link target ${quoted(target)} has a bare space`,
    suggestion: target.replaceAll(" ", "%20"),
  };
}

function resolutionFault(link: Link, path: string, { links, base }: Schema, view: ProjectView): LinkFault | undefined {
  const checksAnchor = links.checks?.anchors && link.anchor;
  if (links.checks?.resolve === false && !checksAnchor) return undefined;
  const found = resolveLink(link, { path, base, byName: links.basenameFallback }, view);
  if (found.path === undefined) {
    if (links.checks?.resolve === false) return undefined;
    const message = `The link target ${quoted(link.target)} ${
      found.leavesRoot
        ? "is outside the root"
        : found.isFolder
        ? "is a folder without a README.md"
        : "does not resolve to a file"
    }`;
    const off = stylesOf(links).includes("markdown")
      ? "links: {styles: [markdown]}"
      : "links: {checks: {resolve: false}}";
    const help = link.style === "wikilink"
      ? `If [[...]] is not a link in this tree, put this line in the .stem: ${off}`
      : undefined;
    return { rule: "link_resolve", message, suggestion: link.isReal() ? found.suggest?.() : undefined, help };
  }
  const anchors = checksAnchor ? view.anchorsOf(found.path) : undefined;
  const anchor = percentDecode(link.anchor ?? "");
  // A wikilink may name a heading by its text, and one below another: `[[page#Setup#Linux]]`.
  const slug = link.style === "wikilink" ? slugOf(anchor.split("#").at(-1)!) : anchor.toLowerCase();
  if (anchors === undefined || anchors.has(anchor) || anchors.has(slug)) return undefined;
  return {
    rule: "link_anchor",
    message: `${quoted(link.target)} has no heading ${quoted(`#${anchor}`)}`,
    suggestion: nearestIn(anchors, slug),
  };
}
