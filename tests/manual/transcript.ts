// Runs a page of the manual as a reader would.
import { REPOSITORY } from "../cli.ts";

const BLOCK = /^(```+)(\w+)(?: title="(.+)")?\n([^]*?)^\1$/gm;

/**
 * The page, with what its commands really print. Each `$` line of a `console` block is run in `tree`, and a block with a
 * `title` is written to the file of that name.
 */
export async function replay(page, tree) {
  let replayed = "";
  let from = 0;
  for (const { 0: whole, 1: fence, 2: language, 3: title, 4: content, index } of page.matchAll(BLOCK)) {
    if (title !== undefined) tree.write({ [title]: content });
    if (language !== "console") continue;
    replayed += `${page.slice(from, index)}${fence}console\n`;
    for (const [line, command] of content.matchAll(/^\$ (.*)\n/gm)) {
      replayed += line + await tree.type(command.replaceAll("/path/to/darn/", REPOSITORY));
    }
    replayed += fence;
    from = index + whole.length;
  }
  return replayed + page.slice(from);
}
