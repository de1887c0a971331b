import { isVerbatim } from "../../document/code_spans.ts";
import type { Document } from "../../document/document.ts";
import { outlineOf } from "../../document/markdown.ts";
import { headingsOf } from "../headings.ts";
import type { Anchors } from "../routes.ts";
import { mapIn, textsIn } from "../settings.ts";
import type { Settings } from "../site_files.ts";

const BLOCK_ID = /\^[a-z0-9-]+(?=[ \t]*(?:\|[ \t]*)?$)/gim;

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Headings are compared by their Markdown, without case and without most punctuation. */
function headingKey(text: string): string {
  return tidy(text.replace(/[!"#$%&()*+,.:;<=>?@^`{|}~/[\]\\]/g, " ")).normalize().toLowerCase();
}

/** A heading as Obsidian writes it into a link. */
function inLink(heading: string): string {
  return tidy(heading.replace(/[:#|^\\]|%%|\[\[|\]\]/g, " "));
}

export function anchorsOfNote(document: Document): Anchors {
  const blocks = [...document.text.slice(document.bodyStart).matchAll(BLOCK_ID)]
    .filter(({ index }) => !isVerbatim(document, document.bodyStart + index)).map(([id]) => id);
  // A slice of a text keeps all of it in memory.
  const { byKey, outline } = structuredClone({
    byKey: new Map([
      ...headingsOf(document).map((heading) => [headingKey(heading), inLink(heading)] as const),
      ...blocks.map((id) => [id.toLowerCase(), id] as const),
    ]),
    outline: outlineOf(document).headings.map(({ level, text }) => ({ level, key: headingKey(text) })),
  });
  const normalise = (anchor: string): string => {
    const parts = anchor.split("#").filter((part) => part !== "");
    if (parts.length === 1 && parts[0]!.startsWith("^")) return byKey.get(parts[0]!.toLowerCase()) ?? anchor;
    const keys = parts.map(headingKey);
    return (keys.length === 1 || isNested(keys, outline) ? byKey.get(keys.at(-1)!) : undefined) ?? anchor;
  };
  return { names: new Set(byKey.values()), normalise, mayHave: asPartOfDrawing };
}

function asPartOfDrawing(anchor: string): string | undefined {
  return /^\^(?:group|area|frame|clippedframe)=/.test(anchor) ? "Excalidraw makes that part of a drawing" : undefined;
}

/** In `#Setup#Linux`, each heading comes after the one before it, and is of a lower rank. */
function isNested(keys: readonly string[], outline: readonly { level: number; key: string }[]): boolean {
  let [found, above] = [0, 0];
  for (const { level, key } of outline) {
    if (level > above && key === keys[found]) [found, above] = [found + 1, level];
  }
  return found === keys.length;
}

/** `![[Books.base#Unread]]` names a view. */
export function anchorsOfBase({ views }: Settings): Anchors {
  if (!Array.isArray(views)) return { names: new Set(), unknown: "darn finds no views in that base" };
  const byKey = new Map(views.flatMap((view) => textsIn(mapIn(view).name)).map((name) => [headingKey(name), name]));
  return { names: new Set(byKey.values()), normalise: (anchor) => byKey.get(headingKey(anchor)) ?? anchor };
}
