import type { Parse } from "../../deps/tree_sitter.ts";

let given: Parse | undefined;

/** Starting the parser takes I/O, so ledger/grammars.ts does that and hands it over. */
export function useParser(parse: Parse): void {
  given = parse;
}

export const parse: Parse = (request, read) => {
  if (given === undefined) throw new Error("A source file was read before prepareGrammars() had finished");
  return given(request, read);
};
