// The floor for any atomic editor: stage, flush and rename each file that has YAML frontmatter.

import { markdownFiles } from "./markdown_files.ts";

for (const path of markdownFiles(Deno.args[0]!)) {
  const bytes = Deno.readFileSync(path);
  if (bytes[0] !== "-".charCodeAt(0)) continue;
  const file = Deno.openSync(`${path}.tmp`, { write: true, createNew: true });
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
  file.syncSync();
  file.close();
  Deno.renameSync(`${path}.tmp`, path);
}
