// What review costs on source code. The tree is darn's own TypeScript, which every checkout has.

import type { Bench } from "./bench.ts";

const FOLDERS = ["lib", "tests", "tools"];

export async function source(bench: Bench): Promise<void> {
  for (const folder of FOLDERS) bench.copyOf(folder, `source/${folder}`);
  const tree = `${bench.folder}/source`;
  await bench.compare("review scan of darn's own source", bench.builds(tree, ["review", "scan"]), 5);
  await bench.compare("review scan of one source file", bench.builds(tree, ["review", "scan", "tools/build.ts"]), 15);
}
