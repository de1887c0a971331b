// Times `apply` against one parse by `yaml`, in one process, and prints the medians as JSON. It is bundled like darn, so
// both use the same build of `yaml`.

import { parseDocument } from "npm:yaml@2.9.1";
import { apply, type Operation } from "../../mod.ts";
import { median } from "./median.ts";

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

const CASES: Record<string, { block: string; operations: Operation[] }> = {
  "500 sets on 500 keys": {
    block: range(500).map((index) => `key${index}: value ${index}\n`).join(""),
    operations: range(500).map((index) => ({ op: "set", path: `key${index}`, value: `changed ${index}` })),
  },
  "a set of a 2,000-item list": {
    block: `items:\n${range(2000).map((index) => `  - item ${index}\n`).join("")}`,
    operations: [{
      op: "set",
      path: "items",
      value: range(2000).map((index) => `${index % 2 ? "item" : "other"} ${index}`),
    }],
  },
};

function time(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const results = Object.entries(CASES).map(([name, { block, operations }]) => {
  // The check for duplicate keys is quadratic, and would flatter the ratio.
  const pairs = range(41).map(() =>
    [
      time(() => apply(`---\n${block}---\n`, operations)),
      time(() => parseDocument(block, { uniqueKeys: false })),
    ] as const
  );
  return { name, darn: median(pairs.map(([darn]) => darn)), parse: median(pairs.map(([, parse]) => parse)) };
});
console.log(JSON.stringify(results));
