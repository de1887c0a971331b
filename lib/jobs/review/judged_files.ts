import { isWithin, resolve } from "../../base/paths.ts";
import { kindAt, type ReviewFiles } from "../../ledger/files.ts";
import type { Reviews } from "../../ledger/reviews.ts";
import type { ContentFile } from "../../review/content_tree.ts";

/** The files that a walk finds, and those that it passes over although they have changed or a record names them. */
export function* judgedFiles({ files, place, lines, delta }: Reviews): Generator<ContentFile> {
  const others = new Set([
    ...lines.map(({ record }) => record.path),
    ...delta?.pairs.flatMap(({ after }) => after?.path ?? []) ?? [],
  ]);
  for (const file of files.in(place)) {
    others.delete(file.path);
    yield file;
  }
  for (const local of others) {
    const file = isWithin(place, resolve(files.root, local)) ? judgedFileAt(files, local) : undefined;
    if (file !== undefined) yield file;
  }
}

/** The file at a record's path, which may be anything. */
export function judgedFileAt(files: ReviewFiles, local: string): ContentFile | undefined {
  const path = resolve(files.root, local);
  const isThere = isWithin(files.root, path) && !/[\0]|(?:^|\/)\.git\//i.test(local) &&
    kindAt(files.tree.source, path) === "file";
  return isThere ? files.read(path) : undefined;
}
