import type { ContentNode } from "./content_tree.ts";
import { codeForms, proseForm } from "./normal_forms.ts";
import { countsColumns, exactLines, isReadByLine, readsAsProse, showsColumns } from "./text_details.ts";
import type { TreeBuilder } from "./tree_builder.ts";

/** The blocks between blank lines. Nesting is counted over the whole file, so that moving a whole block in or out counts too. */
export function plainBlocks(builder: TreeBuilder): ContentNode[] {
  const { path, text } = builder;
  const lines = text.slice(builder.lines.startOf(1)).split("\n");
  const forms = codeForms(lines, true);
  const [isTxt, isByLine, hasColumns] = [/\.txt$/i.test(path), isReadByLine(path), countsColumns(path)];
  const blocks: ContentNode[] = [];
  for (let first = 0, next = 0; first < lines.length; first = ++next) {
    while (next < lines.length && forms[next] !== "") next++;
    if (next === first) continue;
    const span = { start: builder.lines.startOf(first + 1), end: builder.lines.startOf(next + 1) };
    const source = lines.slice(first, next).join("\n");
    if (isTxt && (builder.version === 1 || (!isByLine && readsAsProse(source)))) {
      blocks.push(builder.leaf("prose", proseForm(source), span));
    } else {
      const detail = isTxt || (hasColumns ? /^[ \t]/m.test(source) : showsColumns(source))
        ? exactLines(source)
        : undefined;
      blocks.push(builder.leaf("block", forms.slice(first, next).join("\n"), span, { detail }));
    }
  }
  return blocks;
}
