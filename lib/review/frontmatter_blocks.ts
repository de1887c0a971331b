import { type Span, spanAt } from "../base/lines.ts";
import { compareText } from "../base/words.ts";
import { findTags } from "../deps/yaml.ts";
import { type Document, readBlock } from "../document/document.ts";
import { type Node, type Pair, type Scalar, writtenText } from "../document/node.ts";
import { Suppressions } from "../lint/controls/suppressions.ts";
import { resolveYaml11 } from "../sites/yaml_1_1.ts";
import type { ContentNode } from "./content_tree.ts";
import { codeForm, pairForm } from "./normal_forms.ts";
import { exactLines } from "./text_details.ts";
import { findTomlKeyStarts } from "./toml_keys.ts";
import type { TreeBuilder } from "./tree_builder.ts";

/** Without quotes, Ruby takes these for a date, a number or a symbol. */
const TYPED_IN_RUBY = /^(?:\d{4}-\d\d?-\d\d?(?:[Tt ].*)?|[-+]?\d[\d_]*(?:,\d+)+(?:\.\d*)?|\d[\d_]*\.\d+|:\w.*)$/;

/** One block for each key, or one for all of a frontmatter that cannot be read. It ends at `end`. */
export function keyBlocks(
  builder: TreeBuilder,
  { text, block, fields, problem }: Document,
  end: number,
): ContentNode[] {
  if (problem !== undefined) {
    const start = builder.lines.startOf(1);
    const source = text.slice(start, end);
    const detail = /^[ \t]/m.test(source) ? exactLines(source).trimEnd() : undefined;
    const label = "frontmatter that does not parse";
    return [builder.leaf("frontmatter", codeForm(source), { start, end }, { label, detail })];
  }
  if (block === undefined) return [];
  const source = text.slice(block.start, block.end);
  // What `<<` brings in is shown where the `<<` stands.
  const written = source.includes("<<") ? readBlock(source, block.start, block.format).root! : fields;
  // Stored hashes of TOML with CRLF line ends are of its values as written, before a site's tool converts them.
  const values = block.format === "toml" && source.includes("\r\n") ? readBlock(source, 0, "toml").root! : fields;
  const tomlStarts = block.format === "toml" ? findTomlKeyStarts(source, block.start) : undefined;
  const starts: { name: string; start: number }[] = [];
  written.pairs.forEach(({ key }, name) => {
    const start = tomlStarts ? tomlStarts.get(key.text) : key.start;
    if (start !== undefined && key.end > key.start) starts.push({ name, start });
  });
  const spans = new Map<string, Span>();
  starts.sort((a, b) => a.start - b.start)
    .forEach(({ name, start }, index) => spans.set(name, { start, end: starts[index + 1]?.start ?? block.end }));
  const isYaml = block.format === "yaml";
  const inOrder = [...spans.values()];
  const tagged = new Set(
    isYaml ? findTags(source).map(({ start }) => spanAt(inOrder, block.start + start) ?? block) : [],
  );
  return Array.from(values.pairs, ([name, pair]) => {
    const span = spans.get(name) ?? spans.get("<<") ?? block;
    // Only the tool that reads a tag knows what it does, so all that is written counts.
    const tags = tagged.has(block) ? block : tagged.has(span) ? span : undefined;
    const detail = tags ? exactLines(text.slice(tags.start, tags.end)).trimEnd() : spellingDetail(pair, isYaml);
    const node = builder.leaf("key", JSON.stringify(pairForm(pair)), span, { label: name, detail });
    node.isNamed = true;
    return node;
  }).sort((a, b) => a.start - b.start);
}

/** The spellings that some reader tells apart: `1.10` from `1.1`, `010` from `10`, and `no` from `"no"`. */
function spellingDetail({ key, value }: Pair, isYaml: boolean): string | undefined {
  const spellings: string[] = [];
  // In the order of the value's form.
  const visit = (node: Node): void => {
    if (node.type === "sequence") node.items.forEach(visit);
    else if (node.type !== "mapping") spellings.push(spellingOf(node, isYaml));
    else {for (const [, pair] of [...node.pairs].sort(([a], [b]) => compareText(a, b))) {
        [pair.key, pair.value].forEach(visit);
      }}
  };
  visit(value);
  if (spellingOf(key, isYaml) !== "") spellings.push("key", key.text);
  return spellings.some(Boolean) ? JSON.stringify(spellings) : undefined;
}

function spellingOf(scalar: Scalar, isYaml: boolean): string {
  const { type, text, value, style } = scalar;
  if (type === "integer" || type === "number") return writtenText(scalar) === String(value) ? "" : writtenText(scalar);
  const isTypedElsewhere = isYaml && type === "string" && style === "plain" && /^[-+.:\dyntof]/i.test(text) &&
    (resolveYaml11(text) !== undefined || /^[yn]$/i.test(text) || (text.length < 40 && TYPED_IN_RUBY.test(text)));
  return isTypedElsewhere ? text : "";
}

/** What changes how the file is treated and is no key: a `# darn: ignore` comment, or a frontmatter with nothing in it. */
export function markBlocks(builder: TreeBuilder, document: Document): ContentNode[] {
  const { text, block, fields, problem } = document;
  if (block === undefined || problem !== undefined || builder.version === 1) return [];
  const inBlock = /darn/i.test(text.slice(block.start, block.end))
    ? Suppressions.of(document)?.all.filter(({ start, objection }) => start < block.end && !objection) ?? []
    : [];
  const directives = inBlock.map((directive) =>
    builder.leaf("directive", directive.rules.toSorted().join(), directive, { detail: directive.scope ?? "" })
  );
  if (fields.pairs.size > 0) return directives;
  // Jekyll makes a page of a file that has frontmatter, and copies one that has none.
  const opener = { start: builder.lines.startOf(1), end: block.start };
  return [builder.leaf("frontmatter", "", opener, { label: "empty frontmatter", detail: "" }), ...directives];
}
