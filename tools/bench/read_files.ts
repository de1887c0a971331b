// The floor for any checker: walk a tree, and read each file as text.

import { markdownFiles } from "./markdown_files.ts";

let characters = 0;
for (const path of markdownFiles(Deno.args[0]!)) characters += Deno.readTextFileSync(path).length;
console.log(characters);
