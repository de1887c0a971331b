import { deepEqual, equal, match } from "node:assert/strict";
import { join } from "node:path";
import { RUNTIME_FLAGS } from "../../lib/base/permissions.ts";
import { IS_WINDOWS, REPOSITORY, withTree } from "../cli.ts";
import { commitAll, openBlocks, review } from "./reviewing.ts";

const SCRIPT = "def one():\n    a = 1\n\n    return a\n\ndef two():\n    return 2\n";

Deno.test("against a base, a syntax error opens only the lines around it", () =>
  withTree({ ".github/a.py": SCRIPT }, async (tree) => {
    await tree.git(["init", "-q"]);
    await commitAll(tree);
    tree.write({ ".github/a.py": SCRIPT.replace("two()", "two(") });
    deepEqual(await openBlocks(tree, ["--base", "HEAD"]), [".github/a.py:6 unreviewed"]);
    await review(tree, ["approve", ".github/a.py:6"]);
    deepEqual(await openBlocks(tree, ["--base", "HEAD"]), []);
  }));

Deno.test("without its grammars, the bundle names them for a source file, and reviews all else", () =>
  withTree({ "a.py": SCRIPT, "b.md": "Beta\n" }, async (tree) => {
    Deno.copyFileSync(join(REPOSITORY, "dist/darn.js"), tree.path(".darn.js"));
    const scan = async (path) => {
      const args = ["run", "-q", "--no-config", ...RUNTIME_FLAGS, ".darn.js", "review", "scan", path];
      const { code, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: tree.root }).output();
      return [code, new TextDecoder().decode(stderr)];
    };
    deepEqual(await scan("b.md"), [0, ""]);
    const [code, stderr] = await scan("a.py");
    equal(code, 1);
    match(stderr, /a\.py.*source files need darn-grammars\.js, which belongs beside darn\.js/);
    if (IS_WINDOWS) return;
    // Through a link, they are beside what it leads to.
    Deno.removeSync(tree.path(".darn.js"));
    Deno.symlinkSync(join(REPOSITORY, "dist/darn.js"), tree.path(".darn.js"));
    deepEqual(await scan("a.py"), [0, ""]);
  }));

Deno.test("a stored ledger of hash version 1 gives the same verdicts on source files", () =>
  withTree({}, async (tree) => {
    tree.copy(join(REPOSITORY, "fixtures/formats/reviews_v1_source"));
    const open = [
      "blocks/server.go:18 rejected: by bo@example.org: Log it once",
      "blocks/server.go:25 rejected: by bo@example.org: Log it once",
      "blocks/shapes.py:31 unreviewed",
      "rejected/main.c:1 rejected: by bo@example.org",
      "rejected/main.c:2 rejected: by bo@example.org",
    ];
    deepEqual(await openBlocks(tree), open);
    tree.write({ "whole/cart.rb": tree.read("whole/cart.rb").replace("items.size", "0") });
    const opened = (await openBlocks(tree)).filter((block) => !open.includes(block));
    // The old block that held the changed line also held these heads.
    deepEqual(opened, [1, 3, 4, 6, 7, 8].map((line) => `whole/cart.rb:${line} unreviewed`));
  }));

Deno.test("a stored ledger of hash version 2 gives the same verdicts, and tells apart what version 1 could not", () =>
  withTree({}, async (tree) => {
    tree.copy(join(REPOSITORY, "fixtures/formats/reviews_v2"));
    const open = ["src/shapes.py:21 rejected: by bo@example.org: Name the unit", "src/shapes.py:31 unreviewed"];
    deepEqual(await openBlocks(tree), open);

    // Its verdicts name the places of these blocks too.
    const rules = tree.read("rules/keys.md");
    tree.write({ "rules/keys.md": "# Do\n\nShare the key.\n\n# Never\n\nRotate the key.\n" });
    await tree.git(["init", "-q"]);
    await commitAll(tree);
    tree.write({ "rules/keys.md": rules });
    deepEqual(await openBlocks(tree, ["--base", "HEAD"]), []);

    tree.write({
      "notes.md": tree.read("notes.md").replace("1.10", "1.1").replace("[enum]", "[type]"),
      "robots.txt": "# Keep out Disallow: /drafts\n",
      "src/cart.rb": tree.read("src/cart.rb").replace("items.size", "0"),
    });
    const opened = ["notes.md:2", "notes.md:3", "robots.txt:1", "src/cart.rb:8"].map((at) => `${at} unreviewed`);
    deepEqual(await openBlocks(tree), [...opened, ...open]);
  }));
