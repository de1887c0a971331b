import { deepEqual, equal } from "node:assert/strict";
import { crlf, hasKeys, page, stem, withTree } from "../cli.ts";

const STEM = stem("schema:\n  status: {type: enum, values: [draft, done], required: true, default: draft}");

Deno.test("each format escapes by its own rules, with paths from the repository", () =>
  withTree({ "docs/.stem": STEM, "docs/é, 5%.md": page('status: "{5%}"') }, async (tree) => {
    await tree.git(["init", "-q"]);
    const run = (format) => tree.darn(["validate", "-o", format], { cwd: "docs" });
    const message = '"{5%}" is not an allowed value of status. Allowed: "draft" or "done".';
    hasKeys(await run("concise"), { code: 1, stdout: `docs/é, 5%.md:2:9: error[enum] ${message}\n` });
    hasKeys(await run("github"), {
      code: 1,
      stdout: "::error file=docs/é%2C 5%25.md,line=2,endLine=2,col=9,endColumn=15,title=darn (enum)::" +
        'docs/é, 5%25.md:2:9: "{5%25}" is not an allowed value of status.%0AAllowed: "draft" or "done".\n',
    });
    hasKeys((await run("gitlab")).json[0], {
      description: message,
      check_name: "enum",
      severity: "major",
      location: { path: "docs/é, 5%.md", lines: { begin: 2, end: 2 } },
    });
    const [result] = (await run("sarif")).json.runs[0].results;
    equal(result.message.text, message.replace("{5%}", "{{5%}}"));
    equal(result.locations[0].physicalLocation.artifactLocation.uri, "docs/%C3%A9%2C%205%25.md");
  }));

Deno.test("fingerprints are distinct, and survive new lines and another working directory", () => {
  const files = (above) => ({
    "docs/a.md": page(`${above}a: x\nb: x`),
    "docs/b.md": page(`${above}a: x`),
  });
  return withTree(
    { ".stem": stem("schema:\n  a: {type: boolean}\n  b: {type: boolean}"), ...files("") },
    async (tree) => {
      await tree.git(["init", "-q"]);
      const before = (await tree.darn(["validate", "-o", "gitlab"])).json.map(({ fingerprint }) => fingerprint);
      equal(new Set(before).size, 3);
      tree.write(files("# note\n"));
      const { results } = (await tree.darn(["validate", "-o", "sarif"], { cwd: "docs" })).json.runs[0];
      deepEqual(results.map(({ partialFingerprints }) => partialFingerprints["darn/v1"]), before);
    },
  );
});

/** As a SARIF reader does it: columns count code points, and a byte order mark is no part of the text. */
function applyReplacement(text, { deletedRegion: region, insertedContent }) {
  const bom = text.startsWith("\ufeff") ? "\ufeff" : "";
  const lines = text.slice(bom.length).split(/(?<=\n)/);
  const offset = (line, column) =>
    (bom + lines.slice(0, line - 1).join("") + [...lines[line - 1] ?? ""].slice(0, column - 1).join("")).length;
  return text.slice(0, offset(region.startLine, region.startColumn)) + insertedContent.text +
    text.slice(offset(region.endLine, region.endColumn));
}

Deno.test("a SARIF fix gives the bytes that darn fix writes", () => {
  const files = {
    "astral.md": page("status: done\n😀: @a"),
    "bare.md": "Body\n",
    "bom-bare.md": "\ufeffBody\r\n",
    "bom-crlf.md": crlf(`\ufeff${page("status: done\ntitle: 😀: x")}`),
    "crlf.md": crlf(page("title: A")),
    "empty.md": "",
  };
  return withTree({ ".stem": STEM, ...files }, async (tree) => {
    const { results } = (await tree.darn(["validate", "-o", "sarif"])).json.runs[0];
    const fixed = results.map(({ fixes }) => {
      const [{ artifactLocation: { uri }, replacements }] = fixes[0].artifactChanges;
      return [uri, replacements.reduce(applyReplacement, files[uri])];
    });
    equal((await tree.darn(["fix"])).code, 0);
    deepEqual(fixed, Object.keys(files).map((name) => [name, tree.read(name)]));
  });
});
