// How each site resolves links, which most runs need of one site or none. As with lib/deps/on_demand.ts, the bundle has a
// twin of this module in which each is started by its first call.

import * as docusaurus from "./docusaurus/links.ts";
import * as eleventy from "./eleventy/links.ts";
import * as github from "./github/links.ts";
import * as hugo from "./hugo/links.ts";
import * as jekyll from "./jekyll/links.ts";
import * as mkdocs from "./mkdocs/links.ts";
import * as obsidian from "./obsidian/links.ts";
import * as starlight from "./starlight/links.ts";
import * as vitepress from "./vitepress/links.ts";
import * as zola from "./zola/links.ts";
import type { SiteLinks } from "./routes.ts";

export const loadDocusaurusLinks = (): SiteLinks => docusaurus.docusaurusLinks;
export const loadEleventyLinks = (): SiteLinks => eleventy.eleventyLinks;
export const loadGithubLinks = (): SiteLinks => github.githubLinks;
export const loadHugoLinks = (): SiteLinks => hugo.hugoLinks;
export const loadJekyllLinks = (): SiteLinks => jekyll.jekyllLinks;
export const loadMkdocsLinks = (): SiteLinks => mkdocs.mkdocsLinks;
export const loadObsidianLinks = (): SiteLinks => obsidian.obsidianLinks;
export const loadStarlightLinks = (): SiteLinks => starlight.starlightLinks;
export const loadVitepressLinks = (): SiteLinks => vitepress.vitepressLinks;
export const loadZolaLinks = (): SiteLinks => zola.zolaLinks;
