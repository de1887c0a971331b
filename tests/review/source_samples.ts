import { prepareGrammars } from "../../lib/ledger/grammars.ts";

await prepareGrammars();

const FOLDER = new URL("../../fixtures/source/", import.meta.url);

/** A file in each language, by its name. */
export const SAMPLES = Object.fromEntries(
  Array.from(Deno.readDirSync(FOLDER), ({ name }) => name).sort()
    .map((name) => [name, Deno.readTextFileSync(new URL(name, FOLDER))]),
);

/** A line for the file, and one for each block, indented by its depth. */
export function describeCut({ path, grammar, root }) {
  const linesOf = (node, depth) => {
    if (node.kind === "section") return node.children.flatMap((own, at) => linesOf(own, depth + Math.sign(at)));
    const { hash, line, endLine, tail, kind, label, isNamed } = node;
    const closing = tail ? ` and ${tail.line}-${tail.endLine}` : "";
    return [
      `${hash.slice(0, 8)} ${"  ".repeat(depth)}${line}-${endLine}${closing} ${kind}${isNamed ? ` ${label}` : ""}`,
    ];
  };
  return [`${root.hash.slice(0, 8)} ${path} ${grammar}`, ...root.children.flatMap((own) => linesOf(own, 1))].join("\n");
}
