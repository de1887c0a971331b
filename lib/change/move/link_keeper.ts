import { remember } from "../../base/collections.ts";
import { applyEdits, type Edit } from "../../base/edits.ts";
import type { Position, Span } from "../../base/lines.ts";
import { basename } from "../../base/paths.ts";
import { ownCopy, quoted } from "../../base/words.ts";
import type { Link } from "../../document/link.ts";
import type { RecordFile } from "../../lint/finding.ts";
import { siteOfPage } from "../../lint/links/page_links.ts";
import { ChangeSet, textsOf } from "../change_set.ts";
import type { EditableProject } from "../project.ts";
import { linksToKeep } from "./links_to_keep.ts";
import { movedPath } from "./move.ts";
import { PageMove, type Scene } from "./page_move.ts";
import { type KeptLink, losesAnchor, strayLinks } from "./proof.ts";
import { placed, type Remark, type Spot } from "./remark.ts";

/** One link's target before and after. Its page has the path from before the move. */
export interface Rewrite extends Position {
  path: string;
  before: string;
  after: string;
}

/** Why a page may not be edited. With `refuses`, a link in it that would break stops the move. */
export interface Bar {
  reason: string;
  help?: string;
  refuses?: boolean;
}

const WAY_OUT = "Choose another path, or first change or remove each of these links";

interface EditedPage {
  file: RecordFile;
  kept: KeptLink[];
  edits: Edit[];
}

/** Takes the pages one at a time, and gathers the edits that keep their links true through a move. */
export class LinkKeeper {
  /** By the paths after the move. */
  readonly changes: ChangeSet;
  readonly rewrites: Rewrite[] = [];
  readonly notes: Remark[] = [];
  /** The move must not be made if there are any. */
  readonly objections: Remark[] = [];
  readonly #scene: Scene;
  readonly #after: EditableProject;
  readonly #edited: EditedPage[] = [];
  /** The pages that lead to each anchor of a file, by its path before the move. */
  readonly #anchors = new Map<string, Map<string, Set<string>>>();

  /** `after` is the project of `scene.after`. It is given the edits. */
  constructor(scene: Scene, after: EditableProject) {
    this.#scene = scene;
    this.#after = after;
    this.changes = new ChangeSet(after);
  }

  /** Returns the places in the page that it has dealt with, in order. */
  add(file: RecordFile, bar?: Bar): Span[] {
    const { path, document: { text } } = file;
    const to = movedPath(this.#scene.move, path);
    const moved = to === path ? file : this.#scene.after.read(to) ?? { ...file, path: to };
    const page = new PageMove(this.#scene, file, moved);
    const kept: KeptLink[] = [];
    const [lost, doubtful]: [Spot[], Spot[]] = [[], []];
    const seen: Span[] = [];
    for (const link of linksToKeep(file, page.was.site).values()) {
      const fate = page.fateOf(link);
      if (fate.kind === "unconcerned") continue;
      seen.push(link);
      if (fate.kind === "doubtful") doubtful.push(spotAt(link, "link_left", fate.why));
      else if (bar !== undefined && (fate.kind === "lost" || fate.edit !== undefined)) {
        const remedy = fate.kind === "kept" ? `needs to be ${quoted(fate.edit!.text)}` : "would break";
        const spot = spotAt(link, "page_left", `${remedy}, but darn does not edit this page: ${bar.reason}`);
        (bar.refuses ? lost : doubtful).push({ ...spot, help: bar.help });
      } else if (fate.kind === "lost") lost.push({ ...spotAt(link, "link_lost", fate.why), help: WAY_OUT });
      else kept.push({ ...fate, link });
    }
    for (const remark of placed(path, text, lost)) this.objections.push(remark);
    for (const remark of placed(path, text, doubtful)) this.notes.push(remark);
    for (const { link: { anchor }, formerGoal } of kept) if (anchor) this.#noteAnchor(formerGoal.path, anchor, path);
    const edits = kept.flatMap(({ edit }) => edit ?? []).sort((a, b) => a.start - b.start);
    if (edits.length > 0) this.#edit({ file, kept, edits }, moved);
    return seen.sort((a, b) => a.start - b.start);
  }

  /** After the last page: reads what was edited afresh, and objects to each link that has come to any harm. */
  prove(): void {
    const scene = this.#scene;
    this.#after.update(textsOf(this.changes.changed));
    for (const { file, kept, edits } of this.#edited) {
      const { edited } = this.changes.get(movedPath(scene.move, file.path))!;
      const spots = strayLinks(kept, edits, edited, scene)
        .map((link) => spotAt(link, "link_lost", "would not be read as the same link once it is rewritten"));
      for (const remark of placed(file.path, file.document.text, spots)) this.objections.push(remark);
      if (edited.document.problem !== undefined && file.document.problem === undefined) {
        const message = `With its links rewritten, the page would not parse: ${edited.document.problem.message}`;
        this.objections.push({ path: file.path, code: "link_lost", message });
      }
      this.#proveAnchors(file, edited);
    }
  }

  #edit(page: EditedPage, moved: RecordFile): void {
    const { path, document: { text } } = page.file;
    this.changes.include(moved);
    const refusal = this.changes.add([{ path: moved.path, text: applyEdits(text, page.edits) }]);
    if (refusal !== undefined) return void this.objections.push({ path, code: refusal.code, message: refusal.reason });
    this.#edited.push(page);
    const rewrites = page.edits.map(({ start, end, text: after }) => ({
      start,
      before: text.slice(start, end),
      after,
    }));
    for (const rewrite of placed(path, text, rewrites)) this.rewrites.push(rewrite);
  }

  #noteAnchor(target: string, anchor: string, from: string): void {
    const anchors = remember(this.#anchors, target, () => new Map<string, Set<string>>());
    // A slice of a text keeps all of it in memory.
    remember(anchors, anchors.has(anchor) ? anchor : ownCopy(anchor), () => new Set<string>()).add(from);
  }

  #proveAnchors(file: RecordFile, edited: RecordFile): void {
    const { before, after } = this.#scene;
    for (const [anchor, pages] of this.#anchors.get(file.path) ?? []) {
      if (!losesAnchor(anchor, [file.path, siteOfPage(file, before)], [edited.path, siteOfPage(edited, after)])) {
        continue;
      }
      const message = `A link leads to the heading ${quoted(`#${anchor}`)} of ${basename(file.path)}, ` +
        "which has a link in it and would change";
      const help = "Give the link in the heading a text of its own, as in [[name|text]]";
      for (const path of pages) this.objections.push({ path, code: "anchor_lost", message, help });
    }
  }
}

function spotAt({ start, target }: Link, code: string, why: string): Spot {
  return { start, code, message: `The link to ${quoted(target)} ${why}` };
}
