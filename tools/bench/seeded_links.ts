// The section that breaks each sound link of a site, and counts how many darn reports. docs/links.md has the method.

import { applyEdits, type Edit } from "../../lib/base/edits.ts";
import { relative } from "../../lib/base/paths.ts";
import { readDocument } from "../../lib/document/document.ts";
import type { Link } from "../../lib/document/link.ts";
import type { RecordFile } from "../../lib/lint/finding.ts";
import { DISK } from "../../lib/project/disk.ts";
import { Project } from "../../lib/project/project.ts";
import type { Bench } from "./bench.ts";
import { run } from "./processes.ts";

type Fault = (link: Link, text: string) => Edit | undefined;

/** The last name of a path, without its extension. */
const NAME = /(?<=^|\/)[^/.][^/]*?(?=(?:\.\w+)?\/?$)/;

const misspelt = (name: string): string => `${name}q`;

function inTarget(isImage: boolean, change: (name: string) => string): Fault {
  return (link, text) => {
    if (link.targetSpan === undefined || link.isImage !== isImage) return undefined;
    const written = text.slice(link.targetSpan.start, link.targetSpan.end);
    return NAME.test(written) ? { ...link.targetSpan, text: written.replace(NAME, change) } : undefined;
  };
}

function inAnchor(change: (name: string) => string): Fault {
  return ({ anchor, anchorSpan }, text) =>
    anchor && anchorSpan ? { ...anchorSpan, text: change(text.slice(anchorSpan.start, anchorSpan.end)) } : undefined;
}

const FAULTS: Record<string, Fault> = {
  "a misspelt page": inTarget(false, misspelt),
  "a page that is gone": inTarget(false, () => "no-such-page"),
  "a misspelt image": inTarget(true, misspelt),
  "an image that is gone": inTarget(true, () => "no-such-image"),
  "a misspelt anchor": inAnchor(misspelt),
  "an anchor that is gone": inAnchor(() => "no-such-heading"),
};

export function seededLinks(bench: Bench, corpora: string): void {
  const names = [...Deno.readDirSync(corpora)].filter(({ isDirectory }) => isDirectory).map(({ name }) => name).sort();
  for (const name of names) {
    const root = bench.copyOf(`${corpora}/${name}`, `seeded/${name}`);
    if (run(["find", ".", "-name", ".stem"], root) === "") run([...bench.command, "init"], root, [0, 1, 2]);
    const project = new Project(DISK, root);
    const pages = project.select(["."]).targets.map((target) => project.read(target))
      .filter(({ schema }) => schema?.site !== undefined);
    console.log(`\nSeeded links in ${name}${pages.length === 0 ? "\n  skipped: no .stem names a site" : ""}`);
    const sound = pages.map((page) => ({ page, links: soundLinksOf(project, page) }));
    for (const [kind, fault] of pages.length === 0 ? [] : Object.entries(FAULTS)) {
      const outcomes = sound.flatMap(({ page, links }) => seed(project, page, links, fault));
      const missed = outcomes.filter((miss) => miss !== undefined);
      console.log(`  ${kind.padEnd(32)}${outcomes.length - missed.length} of ${outcomes.length}`);
      for (const miss of missed) console.log(`    ${miss}`);
      if (missed.length > 0) bench.misses.push(`${name}: ${kind} was missed ${missed.length} times`);
    }
  }
}

function soundLinksOf(project: Project, page: RecordFile): Link[] {
  const { findings, links } = project.tryOut(page);
  return (links?.checked ?? []).filter((link) => link.isReal() && !findings.some(({ start }) => start === link.start))
    .sort((a, b) => a.start - b.start);
}

/** Breaks all the links of a page at once. For each, it gives what became of it, unless it was reported. */
function seed(project: Project, page: RecordFile, sound: Link[], fault: Fault): (string | undefined)[] {
  const { text, dialect } = page.document;
  const seeds = sound.flatMap((link) => {
    const edit = fault(link, text);
    return edit === undefined ? [] : [{ link, edit }];
  });
  if (seeds.length === 0) return [];
  const document = readDocument(applyEdits(text, seeds.map(({ edit }) => edit)), dialect);
  const { findings, links } = project.tryOut({ ...page, document });
  let shift = 0;
  return seeds.map(({ link, edit }) => {
    const start = link.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    if (findings.some((finding) => finding.start === start && finding.rule.startsWith("link_"))) return undefined;
    const reason = links?.unchecked.find((other) => other.link.start === start)?.reason;
    const place = `${relative(project.tree.cwd, page.path)}: ${document.text.slice(start, link.end + shift)}`;
    return `${place}: ${reason === undefined ? "passed" : `not checked, because ${reason}`}`;
  });
}
