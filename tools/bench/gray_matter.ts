// What a team would write for itself: gray-matter and ajv. `set` rewrites each file in place, not atomically.

import { Ajv } from "npm:ajv@8.20.0";
import matter from "npm:gray-matter@4.0.3";
import { markdownFiles } from "./markdown_files.ts";

const [job, place = ""] = Deno.args;
const validate = new Ajv().compile({ type: "object", required: ["title"], properties: { title: { type: "string" } } });
let faults = 0;
for (const path of place.endsWith(".md") ? [place] : markdownFiles(place)) {
  try {
    // Passing options turns off its cache, which copies of one file would hit.
    const { data, content } = matter(Deno.readTextFileSync(path), {});
    if (job !== "set") faults += validate(data) ? 0 : 1;
    else if (Object.keys(data).length > 0) {
      Deno.writeTextFileSync(path, matter.stringify(content, { ...data, bench: Date.now() }));
    }
  } catch {
    faults++;
  }
}
console.log(faults);
