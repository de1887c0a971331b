import { type Node, parse, type Program } from "npm:acorn@8.19.2";

export function parseModule(code: string): Program {
  return parse(code, { ecmaVersion: "latest", sourceType: "module" });
}

/** Every node of a syntax tree, each before those inside it. */
export function nodesIn(value: unknown, found: Node[] = []): Node[] {
  if (typeof value !== "object" || value === null) return found;
  if ("type" in value) found.push(value as Node);
  for (const child of Object.values(value)) nodesIn(child, found);
  return found;
}
