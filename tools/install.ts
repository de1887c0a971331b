// Puts `darn` on the PATH, as a script that runs a copy of the bundle: deno task install [--root FOLDER]

import { parseArgs } from "node:util";
import { RUNTIME_FLAGS } from "../lib/base/permissions.ts";

const { values } = parseArgs({ args: Deno.args, options: { root: { type: "string" } } });
const home = Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE");
const root = (values.root ?? Deno.env.get("DENO_INSTALL_ROOT") ?? `${home}/.deno`).replace(/[\\/]bin[\\/]?$/, "");

// The copy keeps working when the checkout is moved or rebuilt.
await Deno.mkdir(`${root}/lib`, { recursive: true });
for (const name of ["darn.js", "darn-grammars.js"]) await Deno.copyFile(`dist/${name}`, `${root}/lib/${name}`);
const args = ["install", "--global", "--force", "--no-config", "--name", "darn", "--root", await Deno.realPath(root)];
const { code } = await new Deno.Command(Deno.execPath(), {
  args: [...args, ...RUNTIME_FLAGS, await Deno.realPath(`${root}/lib/darn.js`)],
  cwd: root,
}).spawn().status;
Deno.exit(code);
