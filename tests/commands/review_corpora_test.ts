// Runs on a copy of a real repository. DARN_CORPORA names the folder that holds it, unpacked.
import { deepEqual, equal, notEqual } from "node:assert/strict";
import { crlf, withTree } from "../cli.ts";

const corpora = Deno.env.get("DARN_CORPORA");

Deno.test(
  "eips: approvals survive moves, and a bulk edit reopens only its keys",
  { ignore: !corpora },
  () =>
    withTree({}, async (tree) => {
      tree.copy(`${corpora}/eips`);
      equal((await tree.darn(["review", "approve", ".", "--as", "ana@example.org"])).code, 0);
      const edit = (path, change) => {
        const after = change(tree.read(path));
        notEqual(after, tree.read(path));
        tree.write({ [path]: after });
      };
      edit(
        "EIPS/eip-1559.md",
        (text) => text.replace(/(## Abstract\n.*?)(## Motivation\n.*?)(?=## Specification)/s, "$2$1"),
      );
      edit(
        "EIPS/eip-1.md",
        (text) => text.replace(/^EIP stands for .*/m, (line) => line.replace(/(.{40,}?) /g, "$1\n")),
      );
      edit("EIPS/eip-155.md", crlf);
      Deno.renameSync(tree.path("EIPS/eip-2.md"), tree.path("EIPS/homestead.md"));
      equal((await tree.darn(["review", "check"])).code, 0);

      const paths = Object.keys(tree.snapshot()).filter((path) => /eip-7\d+\.md$/.test(path)).sort().slice(0, 100);
      equal(paths.length, 100);
      equal((await tree.darn(["set", ...paths, "status=Archived"])).code, 0);
      const { code, json } = await tree.darn(["review", "check", "-o", "json"]);
      equal(code, 1);
      deepEqual(
        json.blocks.map(({ path, kind, label }) => [path, kind, label]),
        paths.map((path) => [path, "key", "status"]),
      );
    }),
);
