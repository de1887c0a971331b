// Targets and anchors for the link that is being typed. The site follows each before it is offered.
import { relative } from "../../../base/paths.ts";
import type { Link, LinkSyntax } from "../../../document/link.ts";
import { isTemplated } from "../../../links/destination.ts";
import { typeFault } from "../../../lint/checks/links.ts";
import type { RecordFile } from "../../../lint/finding.ts";
import { judgeAnchor } from "../../../lint/links/check_site_links.ts";
import { type Encoded, encodeLike } from "../../../lint/links/encode_like.ts";
import { anchorsAt, destinationOf, hasAnchor, syntaxAt } from "../../../lint/links/follow.ts";
import { siteOfPage } from "../../../lint/links/page_links.ts";
import { leadsTo } from "../../../lint/links/respell.ts";
import type { OpenSite } from "../../../lint/links/site_view.ts";
import type { ProjectView } from "../../../lint/view.ts";
import { percentDecode } from "../../../sites/urls.ts";
import { type Completion, matching } from "./completion.ts";
import { filesFor, startOf, tryEach } from "./link_files.ts";
import { spellerFor } from "./link_habits.ts";
import { closersAt, type Cursor, type TypedLink, typedLinkAt } from "./typed_link.ts";

/** `cursor` is in the text of `file`, or in one that stands for a value of its frontmatter. */
export function* linkCompletions(cursor: Cursor, file: RecordFile, view: ProjectView): Generator<Completion> {
  const closers = closersAt(cursor);
  // A site's keys hold links that nothing opens.
  if (closers.length === 0 && (cursor.text === file.document.text || file.schema?.site === undefined)) return;
  const site = siteOfPage(file, view);
  const link = typedLinkAt(cursor, closers.length > 0 ? closers : [""], syntaxFor(file, site), file.document.dialect);
  if (link?.part === "target") yield* targetsOf(link, file, site, view);
  else if (link !== undefined) yield* anchorsOf(link, file, site);
}

/** A Markdown link is one even where it is not checked. `[[...]]` is one only where the `.stem` or the site says so. */
function syntaxFor({ path, schema }: RecordFile, site: OpenSite): LinkSyntax {
  const syntax = syntaxAt(path, schema, site);
  return { ...syntax, styles: ["markdown", ...schema?.links.styles ?? syntax.styles] };
}

function* targetsOf(typed: TypedLink, file: RecordFile, site: OpenSite, view: ProjectView): Generator<Completion> {
  const { link, span, anchorEnd, closer } = typed;
  const start = startOf(link.form === "wikilink" ? typed.typed : percentDecode(typed.typed), site.routes);
  const spellingsOf = spellerFor(typed, start, file, site, view);
  const isAllowed = (target: string): boolean =>
    !file.schema || (link.form !== "wikilink" && link.isImage) || !typeFault({ ...link, target }, file.schema);
  const firstSound = (path: string): (Encoded & { label: string; path: string }) | undefined => {
    for (const label of spellingsOf(path)) {
      const encoded = encodings(label, typed).find(({ target }) =>
        isAllowed(target) && leadsTo(destinationOf({ ...link, target }, file.path, site), { path })
      );
      if (encoded !== undefined) return { ...encoded, label, path };
    }
    return undefined;
  };
  for (const { path, label, bytes } of tryEach(filesFor(link, start, file.path, site), firstSound)) {
    // The anchor of the former target goes with it, unless the new one has it too.
    const losesAnchor = anchorEnd !== undefined && link.anchor && judgeAnchor(link, path, site) !== undefined;
    const end = losesAnchor ? anchorEnd : span.end;
    yield { ...span, end, kind: "file", label, text: bytes, closer, detail: relative(site.site.top, path) };
  }
}

function* anchorsOf(typed: TypedLink, file: RecordFile, site: OpenSite): Generator<Completion> {
  const { link, span, closer } = typed;
  const destination = destinationOf(link, file.path, site);
  const anchors = destination.kind === "file" ? anchorsAt(destination.path, site) : undefined;
  if (anchors === undefined) return;
  // A wikilink may name one heading below another.
  const above = link.form === "wikilink" ? typed.typed.replace(/[^#]*$/, "") : "";
  for (const label of matching(percentDecode(typed.typed.slice(above.length)), anchors.names, String)) {
    const encoded = encodings(label, typed).find(({ target }) => target !== "" && hasAnchor(anchors, above + target));
    if (encoded === undefined) continue;
    yield { start: span.start + above.length, end: span.end, kind: "anchor", label, text: encoded.bytes, closer };
  }
}

/** The ways to write a target or an anchor in this link that do not end the link early. */
function encodings(text: string, { link, document, takes }: TypedLink): Encoded[] {
  const { start } = link.targetSpan ?? link;
  // What is half typed shows no habit of encoding.
  const empty: Link = { ...link, target: "", targetSpan: { start, end: start } };
  const all = new Map(Array.from(encodeLike(text, empty, document), (encoded) => [encoded.target, encoded]));
  // Each tag has its own idea of what ends it.
  return [...all.values()].filter(({ target, bytes }) =>
    !isTemplated(target) && (link.form !== "tag" || /^[\p{L}\p{N}_./@~-]*$/u.test(bytes) || takes(bytes))
  );
}
