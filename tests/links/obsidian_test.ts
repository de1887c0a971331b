import { deepEqual, equal, match } from "node:assert/strict";
import { check, nameOf, ROOT } from "../memory.ts";
import { holdLinks, routesOf } from "./on_a_site.ts";

const VAULT = {
  ".obsidian/app.json": "{}",
  ".trash/Deleted.md": "",
  "Garden/Beds/Compost.md": `---
aliases: [Heap]
---
# Compost
## What goes in? (Mostly)
### Greens & *browns*
Peel. ^Peel-1

![[trowel.png]]^pic

\`\`\`
# Not a heading ^code
\`\`\`
## Step 1: [[Turning]]
`,
  "Garden/Café.md": "",
  "Garden/Node.js.md": "",
  "Garden/Why compost?.md": "",
  "Garden/Book:Soil.md": "",
  "Garden/50%20off.md": "",
  "Garden/Seed list.md": "",
  "Files/trowel.png": "",
  "Files/Shot 9.41\u202FAM.png": "",
  "Files/Manual.pdf": "",
  "Files/Plan.canvas": "",
  "Files/Sketch.excalidraw.md": "",
  "Files/Plants.base": "views:\n  - {type: table, name: All plants}\n",
};
const hold = (cases, files) => holdLinks("obsidian", { ...VAULT, ...files }, "Garden/Diary.md", cases);

Deno.test("a vault finds a file by its name in any case, and a folder must match", () =>
  hold([
    ["[[compost]] [[COMPOST.md|heap]] [[beds/Compost]] [[Garden/Beds/Compost]] [[/Garden/Beds/Compost]]"],
    ["[[./Beds/Compost]] [[../Files/Manual.pdf]] [[Cafe\u0301]] [[Node.js]] [[Book:Soil]] [[50%20off]]"],
    ["[a](Seed%20list.md) [b](<Seed list>) [c](Beds/compost.md) [d](Why%20compost?.md) ![e|100](trowel.png)"],
    ["![[trowel.png|100x145]] ![[Manual.pdf#page=3]] [[Plan.canvas]] ![[Sketch.excalidraw]] ![[Shot 9.41 AM.png]]"],
    ["| a |\n|---|\n| [[Compost\\|heap]] ![[trowel.png\\|40]] [[Compost#Compost\\|top]] |"],
    ["[[Files/Compost]]", "link_resolve"],
    ["[[/Beds/Compost]]", "link_resolve"],
    ["[[./Compost]]", "link_resolve"],
    ["![[spade.png]] [[Gone.canvas]] ![a](spade)", "link_resolve", "link_resolve", "link_resolve"],
    ["[[Mulch]] ![[Mulch]] [a](Mulch.md)", "link_unwritten", "link_unwritten", "link_unwritten"],
    ["[[Deleted]] [[trowel]] [[Vue.js]] [[Book:Compost]]", ...Array(4).fill("link_unwritten")],
    ["[[heap]]", "unchecked"],
  ]));

Deno.test("a vault's anchors are headings, nested headings, blocks and views", () =>
  hold([
    ["[[Compost#what goes in mostly]] [[Compost#Greens & *browns*]] [[Compost#Step 1 Turning]] [[#Today]]"],
    ["[[Compost#Compost#Greens browns]] [a](Compost.md#What%20goes%20in?%20(Mostly))"],
    ["![[Compost#^peel-1]] [[Compost#^pic]] ![[Plants.base#All plants]]"],
    ["[[Compost#Greens browns#Compost]]", "link_anchor"],
    ["[[Compost#Not a heading]] [[Compost#^code]] [[Compost#^Compost]]", "link_anchor", "link_anchor", "link_anchor"],
    ["[a](Compost.md#what-goes-in-mostly)", "link_anchor"],
    ["[[#Tomorrow]] ![[Plants.base#Trees]]", "link_anchor", "link_anchor"],
    ["![[Empty.base#Trees]]", "unchecked"],
  ], { "Garden/Diary.md": "# Today\n", "Files/Empty.base": "" }));

Deno.test("a comment hides links, unless its marks are code", () =>
  hold([
    ["%% [[Gone]] %% and `%%` [[Mulch]] `%%`", "link_unwritten"],
    ["%%\n![[gone.png]]\n\n[[Gone]]\n%%"],
    ["```mermaid\n%% note\n```\n[[Mulch]]", "link_unwritten"],
    ["%%\n[[Gone]]"],
  ]));

Deno.test("properties hold links of both styles, at any depth, and a template's are left alone", async () => {
  const text = `---
up: "[[Mulch]]"
see: ["[a](Seed%20list.md)", "[b](gone.pdf)", "[c](https://example.org/)"]
log:
  - {about: "[[Compost#Worms|worms]]", with: "[[Compost]]"}
---
`;
  const stem = "version: 2\nroot: true\nsite: obsidian\n";
  const found = await check({ ...VAULT, ".stem": stem, "a.md": text, "Templates/Day.md": "[[{{date}}]] ![[x.png]]" });
  deepEqual(found["a.md"].map(({ rule, severity, start, end }) => [rule, severity, text.slice(start, end)]), [
    ["link_unwritten", "warn", "[[Mulch]]"],
    ["link_resolve", "error", "gone.pdf"],
    ["link_anchor", "error", "[[Compost#Worms|worms]]"],
  ]);
  deepEqual(found["Templates/Day.md"], []);
  const quiet = await check({ ".stem": `${stem}rules: {link_unwritten: off}\n`, "a.md": "[[Mulch]]" });
  deepEqual(quiet["a.md"], []);
});

Deno.test("a colon starts a link's type in a vault only if the .stem speaks of types", async () => {
  const stem = "version: 2\nroot: true\nsite: obsidian\nlinks: {allowed: [needs]}\n";
  const found = await check({ ".stem": stem, "a.md": "[[needs:b]] [[blocks:b]]", "b.md": "" });
  equal(found["a.md"].length, 1);
  match(found["a.md"][0].message, /type "blocks" is not allowed/);
});

const wikilink = (target) => ({ target, form: "wikilink", style: "wikilink" });
const emptyFiles = (names) => Object.fromEntries(names.split(" ").map((name) => [name, ""]));

Deno.test("of namesakes, the top of the vault wins, then the linking note's folder, then the shortest path", () => {
  const files = emptyFiles("Top.md a/Top.md a/deep/n.md a/deep/er/n.md b/n.md long/n.md c/x.md");
  const { resolve } = routesOf("obsidian", files, "Top.md");
  const found = (target, from) => nameOf(resolve(wikilink(target), `${ROOT}/${from}`).path);
  deepEqual(
    [found("Top", "a/Top.md"), found("n", "a/Top.md"), found("n", "long/n.md"), found("n", "c/x.md")],
    ["Top.md", "a/deep/n.md", "long/n.md", "b/n.md"],
  );
});

Deno.test("each vault below a .stem has its own names", () =>
  holdLinks("obsidian", emptyFiles("de/.obsidian/a de/Erde.md en/.obsidian/a en/Soil.md"), "en/Home.md", [
    ["[[Soil]] [[/Soil]]"],
    ["[[Erde]]", "link_unwritten"],
  ]));

Deno.test("a name is offered alone only while no other file has it", () => {
  const { namesOf } = routesOf("obsidian", emptyFiles("x.md a/One.md a/Two.md b/two.md"), "x.md");
  const names = (path, like) => namesOf(`${ROOT}/${path}`, `${ROOT}/x.md`, wikilink(like));
  deepEqual(names("a/One.md", "Old"), ["One", "a/One"]);
  deepEqual(names("a/One.md", "old/Old.md"), ["a/One.md"]);
  deepEqual(names("a/Two.md", "Old"), ["a/Two"]);
  deepEqual(names("a/One.md", "../Old"), []);
});

Deno.test("a part of an Excalidraw drawing is not checked", () =>
  holdLinks("obsidian", { "Plan.excalidraw.md": "Shed ^a1\n" }, "Home.md", [
    ["![[Plan.excalidraw#^a1]]"],
    ["![[Plan.excalidraw#^group=a1]]", "unchecked"],
    ["![[Plan.excalidraw#^gone]]", "link_anchor"],
  ]));
