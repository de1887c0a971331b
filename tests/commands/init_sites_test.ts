import { deepEqual, equal, match, ok } from "node:assert/strict";
import { dirname } from "node:path";
import { findingsOf, IS_WINDOWS, page, withTree } from "../cli.ts";

const posts = (folder, extra = () => "") =>
  Object.fromEntries(
    Array.from(
      { length: 12 },
      (_, n) => [`${folder}/p${n}.md`, page(`title: Post ${n}\ndate: 15 Oct 2023${extra(n)}`)],
    ),
  );

async function faultsOf(tree) {
  const { json } = await tree.darn(["validate", "-o", "json"]);
  deepEqual([...json.stem_health, ...json.notices].filter(({ severity }) => severity !== "info"), []);
  return Object.fromEntries(
    Object.entries(findingsOf(json, ({ rule }) => rule)).filter(([, found]) => found.length > 0),
  );
}

const FOUND = [
  [{ "hugo.yaml": "contentDir: pages\n" }, "hugo", "hugo.yaml", ["pages"]],
  [{ "config.toml": 'BaseURL = "/"\n' }, "hugo", "config.toml", ["content"]],
  [{ "hugo.toml": "not TOML" }, "hugo", "hugo.toml", ["content"]],
  [{ "hugo.json": '{"module": {"mounts": [{"source": "pages", "target": "content"}]}}' }, "hugo", "hugo.json", [
    "pages",
  ]],
  [
    { "config/_default/hugo.toml": "", "config/_default/languages.toml": '[en]\n[fr]\ncontentDir = "pages"\n' },
    "hugo",
    "config/_default/hugo.toml",
    ["content", "pages"],
  ],
  [{ "config.toml": 'base_url = "/"\n', "content/.obsidian/app.json": "" }, "zola", "config.toml", ["content"]],
  [{ "_config.yml": "source: pages\n" }, "jekyll", "_config.yml", ["pages"]],
  [{ "pages/.obsidian/app.json": "" }, "obsidian", "pages/.obsidian", ["pages"]],
  [{ "config.toml": "[server]\n", "_config.yml": "source_dir: source\n" }],
];

Deno.test("init finds a tool and its content by the config", async () => {
  for (const [files, site, config, content] of FOUND) {
    await withTree({ ...files, "content/a.md": page("title: A"), "pages/a.md": page("title: A") }, async (tree) => {
      const { json } = await tree.darn(["init", "--dry-run", "-o", "json"]);
      deepEqual(json.sites, site === undefined ? [] : [{ site, config, content }]);
      equal(json.stems.filter(({ text }) => text.includes(`\nsite: ${site}\n`)).length, json.sites.length);
    });
  }
});

Deno.test("init joins the profile with the habits of the pages, as the tool reads them", () =>
  withTree({
    "hugo.toml": "",
    "README.md": "Text\n",
    "archetypes/default.md": page("date: {{ .Date }}"),
    "themes/t/a.md": page("title: [x]"),
    ...posts("content", (n) => n % 4 === 0 ? "\nAuthor: A\ntags: one" : `\nauthor: B${n}\ntags: [a]`),
  }, async (tree) => {
    equal(
      (await tree.darn(["init"])).stdout,
      "Found Hugo by hugo.toml, with pages in content\nWrote .stem\nNext: darn validate\n",
    );
    const text = tree.read(".stem");
    match(text, /^ {2}author: \{type: string, required: true, .*_index.*\} +# in 12 of 12 files$/m);
    match(text, /^ {2}date: +#.*\n {4}type: datetime\n {4}required: true\n/m);
    ok(!text.includes("Author"));
    deepEqual(await faultsOf(tree), {});
    tree.write({ "content/new.md": page("title: A\ndate: 2024-01-02\ntags: a\nwieght: 1\ndraft: maybe") });
    deepEqual(await faultsOf(tree), { "content/new.md": ["required", "type", "misspelt_key"] });
    match((await tree.darn(["describe"])).stdout, /site +\.stem +hugo/);
    match((await tree.darn(["schema", "propose", "-o", "json"])).stdout, /site: hugo/);
  }));

Deno.test("a site in a subfolder gets its own .stem, and so do the other files", () =>
  withTree({ "website/hugo.toml": "", ...posts("website/content"), "README.md": "Text\n" }, async (tree) => {
    const stemsOf = async (...args) =>
      (await tree.darn(["init", "-o", "json", ...args])).json.stems.map(({ path }) => path);
    deepEqual(await stemsOf("--dry-run", "website/content"), ["website/content/.stem"]);
    deepEqual(await stemsOf(), ["website/.stem"]);
    deepEqual(await faultsOf(tree), {});
    tree.write({ "tasks/a.md": page("title: 5"), "website/archetypes/a.md": page("a: {{ b }}") });
    deepEqual(await stemsOf("--force"), [".stem", "website/.stem"]);
    deepEqual(await faultsOf(tree), {});
  }));

Deno.test("inside the content folder, init finds the config above it", () =>
  withTree(
    { "docs/_config.yml": "exclude: ['*.tmp.md']\n", ...posts("docs/_posts"), "docs/_posts/a.tmp.md": "---\n" },
    async (tree) => {
      const { stdout } = await tree.darn(["init"], { cwd: "docs/_posts" });
      match(stdout, /^Found Jekyll by .*_config\.yml, with pages in this folder\n/);
      deepEqual(await faultsOf(tree), {});
    },
  ));

Deno.test("other files beside a site's config get a .stem too, or are named", () =>
  withTree({
    "hugo.toml": "",
    ...posts("content"),
    "adr/a.md": page("title: 5"),
    "archetypes/a.md": page("a: {{ b }}"),
  }, async (tree) => {
    match((await tree.darn(["init"])).stdout, /Wrote \.stem\nWrote content\/\.stem\n/);
    deepEqual(await faultsOf(tree), {});
    tree.write({ "hugo.toml": '[languages.en]\n[languages.fr]\ncontentDir = "fr"\n', "fr/a.md": page("title: A") });
    deepEqual((await tree.darn(["init", "--dry-run", "-o", "json"])).json.left_out, ["adr/a.md"]);
  }));

Deno.test("a folder's habit does not declare a profile's key again", () =>
  withTree({
    "hugo.toml": "",
    ...posts("content/blog", (n) => `\nsummary: Text ${n}\nslug: s${n}\nimage: i${n}\nseries: s${n}`),
    ...posts("content/docs", (n) => `\nweight: ${n}\ntoc: true\nlayout: docs\nicon: i${n}`),
  }, async (tree) => {
    await tree.darn(["init"]);
    deepEqual(await faultsOf(tree), {});
    tree.write({ "content/docs/p0.md": tree.read("content/docs/p0.md").replace("weight: 0\n", "") });
    deepEqual(Object.keys(await faultsOf(tree)), ["content/docs/p0.md"]);
  }));

Deno.test("a site without pages gets its profile, even without its content folder", () =>
  withTree({ "hugo.toml": "", "archetypes/default.md": page("date: {{ .Date }}") }, async (tree) => {
    match((await tree.darn(["init"])).stdout, /^Found Hugo by hugo.toml, with pages in content\nWrote .stem\n/);
    tree.write({ "content/a.md": page("draft: maybe") });
    deepEqual(await faultsOf(tree), { "content/a.md": ["type"] });
  }));

Deno.test("the first section page needs none of the keys of the pages", () =>
  withTree({
    "hugo.toml": "",
    ...posts("content/a", (n) => `\nweight: ${n}\ntoc: true\nicon: i${n}`),
    ...posts("content/b", (n) => `\nslug: s${n}\nimage: i${n}\nseries: s${n}`),
  }, async (tree) => {
    await tree.darn(["init"]);
    tree.write({ "content/a/_index.md": page("title: A"), "content/b/_index.fr.md": page("title: B") });
    deepEqual(await faultsOf(tree), {});
  }));

Deno.test("a profile's key is narrowed only on much evidence", async () => {
  const typeOf = (config, key, values) =>
    withTree({
      [config]: "",
      ...Object.fromEntries(values.map((value, n) => [`blog/p${n}.md`, page(`${key}: ${value}`)])),
    }, async (tree) => {
      await tree.darn(["init"]);
      return new RegExp(`^  ${key}:(?: \\{|.*\\n    )type: (\\w+)`, "m").exec(tree.read(".stem"))[1];
    });
  equal(await typeOf("docusaurus.config.js", "authors", Array(5).fill("ann")), "any");
  equal(await typeOf("_config.yml", "layout", [...Array(20).fill("post"), "page", "home"]), "string");
  equal(await typeOf("_config.yml", "layout", [...Array(20).fill("post"), "page", "page"]), "enum");
});

Deno.test("docs beside a Docusaurus site keep their partials out, and are named when they are left out", () =>
  withTree({
    "website/docusaurus.config.js": "export default {docs: {path: '../docs'}}",
    ...posts("website/blog"),
    ...posts("docs"),
  }, async (tree) => {
    await tree.darn(["init"]);
    tree.write({ "docs/_q.mdx": "Text\n", "docs/_parts/a.md": "Text\n" });
    deepEqual(await faultsOf(tree), {});
    match((await tree.darn(["init"], { cwd: "website" })).stdout, /^Left out the site's pages in .*docs\./m);
  }));

Deno.test("a config at the top hides no site below it", () =>
  withTree(
    { "_config.yml": "theme: minima\n", "README.md": "Text\n", "site/hugo.toml": "", ...posts("site/content") },
    async (tree) => {
      deepEqual((await tree.darn(["init", "-o", "json"])).json.sites.map(({ site }) => site), ["jekyll", "hugo"]);
      deepEqual(await faultsOf(tree), {});
    },
  ));

Deno.test("init leaves a site's links on, and only the first release's profiles make them warnings", async () => {
  const files = { ".obsidian/app.json": "{}", "a.md": "[[b]] [[b#Gone]] ![[gone.png]] [[Later]]\n", "x/b.md": "" };
  const outcomeOf = (args) =>
    withTree(files, async (tree) => {
      match((await tree.darn(args)).stdout, /^Found 2 broken links\./m);
      const { code, json } = await tree.darn(["validate", "-o", "json"]);
      return [code, json.summary.warnings_count];
    });
  deepEqual(await Promise.all([["init"], ["init", "--profile", "obsidian"]].map(outcomeOf)), [[1, 1], [0, 3]]);
});

const LINKED = {
  starlight: ["astro.config.mjs", 'import starlight from "@astrojs/starlight";', "src/content/docs", "/guide/NAME/"],
  mkdocs: ["mkdocs.yml", "site_name: Seeds\n", "docs", "guide/NAME.md"],
  docusaurus: ["docusaurus.config.js", "export default {};", "docs", "/docs/guide/NAME"],
  zola: ["config.toml", 'base_url = "https://example.org"\n', "content", "@/guide/NAME.md"],
};

/** A site in `site/`, whose `content` leads to `pages/`. */
function withLinkedSite(site, files, work) {
  const [config, settings, content] = LINKED[site];
  return withTree({ [`site/${config}`]: settings, ...files }, async (tree) => {
    Deno.mkdirSync(dirname(tree.path(`site/${content}`)), { recursive: true });
    Deno.symlinkSync(tree.path("pages"), tree.path(`site/${content}`));
    await tree.git(["init", "-q"]);
    equal((await tree.darn(["init", "-o", "json"])).json.sites[0].site, site);
    await work(tree);
  });
}

for (const [site, [, , content, url]] of Object.entries(LINKED)) {
  const to = (name) => url.replace("NAME", name);
  const start = (name) => page("title: Start", `[a](${to(name)}#loam) [b](${to(name)}#sand) [c](${to("gone")})\n`);
  const files = {
    "pages/start.md": start("soil"),
    "pages/guide/soil.md": page("title: Soil", "## Loam\n"),
  };
  Deno.test(
    `a content folder that is a symbolic link is checked and moved in: ${site}`,
    { ignore: IS_WINDOWS },
    () =>
      withLinkedSite(site, files, async (tree) => {
        deepEqual(await faultsOf(tree), { "pages/start.md": ["link_anchor", "link_resolve"] });
        equal((await tree.darn(["validate", `site/${content}/start.md`])).code, 1);
        equal((await tree.darn(["links", `site/${content}/guide/soil.md`, "-o", "json"])).json.backlinks.length, 2);
        equal((await tree.darn(["mv", "pages/guide/soil.md", "pages/guide/earth.md"])).code, 0);
        equal(tree.read("pages/start.md"), start("earth"));
      }),
  );
}

Deno.test(
  "a path out of a linked content folder is spelt from the link",
  { ignore: IS_WINDOWS },
  () =>
    withLinkedSite("docusaurus", {
      "pages/a.md": page("title: A", "![x](../static/logo.png) [b](@site/docs/b.md)\n"),
      "pages/b.md": page("title: B"),
      "pages/_partial.md": "",
      "site/static/logo.png": "",
    }, async (tree) => {
      equal((await tree.darn(["validate", "-o", "json"])).json.results.length, 2);
      await tree.darn(["mv", "pages/b.md", "pages/c.md"]);
      await tree.darn(["mv", "pages/a.md", "pages/deep/a.md"]);
      equal(tree.read("pages/deep/a.md"), page("title: A", "![x](../../static/logo.png) [b](@site/docs/c.md)\n"));
    }),
);

Deno.test("a picture beside the real folder is broken, unless Vite may find it", { ignore: IS_WINDOWS }, async () => {
  const files = { "pages/a.md": page("title: A", "![x](../assets/a.png)\n"), "assets/a.png": "" };
  for (const [site, expected] of [["mkdocs", [1, 0]], ["starlight", [0, 1]]]) {
    await withLinkedSite(site, files, async (tree) => {
      const { code, json } = await tree.darn(["validate", "-o", "json"]);
      deepEqual([code, json.summary.links_not_checked_count], expected);
    });
  }
});
