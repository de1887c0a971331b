import { deepEqual, equal, match } from "node:assert/strict";
import { dirname } from "node:path";
import { VERSION } from "../../lib/base/version.ts";
import { hasKeys, IS_WINDOWS, REPOSITORY, withTree } from "../cli.ts";

Deno.test("--version prints darn's version", () =>
  withTree({}, async (tree) => hasKeys(await tree.darn(["--version"]), { code: 0, stdout: `darn ${VERSION}\n` })));

Deno.test("doctor finds that the wall holds, and writes nothing", () =>
  withTree({}, async (tree) => {
    const { code, json } = await tree.darn(["doctor", "-o", "json"]);
    equal(code, 0);
    hasKeys(json, { kind: "darn/doctor", darn: VERSION });
    hasKeys(json.wall, { holds: true, allows_inside: true, refuses_outside: true, main_thread_refused: true });
    hasKeys(json.permissions, { env: "only XDG_CONFIG_HOME, HOME, APPDATA", net: "denied", ffi: "denied" });
    deepEqual([...Deno.readDirSync(tree.root)], []);
  }));

Deno.test("the bundle starts by itself, with every flag", { ignore: IS_WINDOWS }, () =>
  withTree({}, async (tree) => {
    const through = ["/bin/sh", "-c", '"$0" doctor -o json', `${REPOSITORY}dist/darn.js`];
    const { json } = await tree.darn([], { through, env: { PATH: dirname(Deno.execPath()) } });
    hasKeys(json.permissions, { env: "only XDG_CONFIG_HOME, HOME, APPDATA", net: "denied" });
  }));

Deno.test("doctor works without git", () =>
  withTree({}, async (tree) => {
    const { code, stdout } = await tree.darn(["doctor"], { env: { PATH: tree.outside } });
    equal(code, 0);
    match(stdout, /^git: not found/m);
    match(stdout, /^write wall: holds$/m);
  }));
