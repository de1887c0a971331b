// Markdown as github.com shows it: a YAML block as a table, and any other as text. Its reader is not published. It
// reports errors in the words of Ruby's, and remark-github-yaml-metadata, which copies it, found it to follow YAML 1.1.
import { loadGithubLinks } from "./on_demand.ts";
import type { Site } from "./site.ts";
import { resolveYaml11 } from "./yaml_1_1.ts";

const PROFILE = `# Markdown as github.com shows it, as of 2026. Only issue templates have keys that it knows.
version: 2
root: true
site: github
scope: {match: ["*", .github/ISSUE_TEMPLATE/]}
schema:
  name: {type: string, required: true, severity: warn, match: ISSUE_TEMPLATE, description: The template's name}
  about: {type: string, required: true, severity: warn, match: ISSUE_TEMPLATE, description: What it is for}
  title: {type: string, nullable: true, match: ISSUE_TEMPLATE, description: The title that a new issue starts with}
  labels: {type: any, match: ISSUE_TEMPLATE, description: The labels that a new issue gets}
  assignees: {type: any, match: ISSUE_TEMPLATE, description: Who a new issue is assigned to}
`;

export const github: Site = {
  profile: PROFILE,
  loadLinks: loadGithubLinks,
  dialect: { tool: "GitHub", formats: ["yaml"], resolvePlain: resolveYaml11 },
  // There is no config, and `.github` is also in repositories whose pages some other tool publishes.
  detect: () => undefined,
};
