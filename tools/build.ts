// Bundles darn, with the writer's worker, into dist/darn.js.

import { RUNTIME_FLAGS } from "../lib/base/permissions.ts";

const OUTPUT = "dist/darn.js";

const PREAMBLE = [
  // bin/darn.cjs takes its flags from this line.
  `#!/usr/bin/env -S deno run -q --no-config ${RUNTIME_FLAGS.join(" ")}`,
  // Libraries test for `process`, and merely naming it makes Deno load its Node layer: 30 ms.
  "const process = undefined;",
];

const { success, stdout } = await new Deno.Command(Deno.execPath(), {
  args: ["bundle", "-q", "--platform=browser", "--external", "node:*", "--minify", "cli.ts"],
  stderr: "inherit",
}).output();
if (!success) Deno.exit(1);
await Deno.mkdir("dist", { recursive: true });
// Tests may be running the old bundle, so the new one appears whole.
const staging = `${OUTPUT}.${Deno.pid}`;
await Deno.writeTextFile(staging, `${PREAMBLE.join("\n")}\n${new TextDecoder().decode(stdout)}`, { mode: 0o755 });
await Deno.rename(staging, OUTPUT);
