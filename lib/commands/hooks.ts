import { writeInFolder } from "../apply/single_folder.ts";
import { RunError } from "../base/errors.ts";
import { basename, join } from "../base/paths.ts";
import { RUNTIME_FLAGS } from "../base/permissions.ts";
import { DISK, toInternalPath } from "../workspace/disk.ts";
import { Git } from "../workspace/git.ts";
import { readOptionalText } from "../workspace/read_text.ts";
import { type CommandGroup, defineCommand } from "./command.ts";
import type { Context } from "./context.ts";
import { DRY_RUN, formatOf, outputFlags, unlessPreview } from "./flags.ts";

const NAME = "pre-commit";
const MARKER = "# darn-managed";

interface Hook {
  folder: string;
  path: string;
  state: "absent" | "ours" | "foreign";
  /** Undefined if there is no hook, or it is a link or not text. */
  text: string | undefined;
}

function findHook(context: Context): Hook {
  const folder = Git.at(context.cwd, "darn hooks").hooksFolder();
  const path = join(folder, NAME);
  const kind = DISK.kindOf(folder) === "folder" ? DISK.list(folder).find(({ name }) => name === NAME)?.kind : undefined;
  const read = kind === "file" ? readOptionalText(DISK, path) : undefined;
  const text = read?.problem === undefined ? read?.text : undefined;
  return {
    folder,
    path,
    text,
    state: kind === undefined ? "absent" : text?.split(/\r?\n/).includes(MARKER) ? "ours" : "foreign",
  };
}

/** Editors and git clients often run hooks with a short PATH, so the script also knows where this darn is. */
function hookScript(): string {
  const program = toInternalPath(Deno.execPath());
  const isCompiled = !/^deno(?:\.exe)?$/i.test(basename(program));
  const words = isCompiled ? [program] : [program, "run", "-q", "--no-config", ...RUNTIME_FLAGS, Deno.mainModule];
  return [
    "#!/bin/sh",
    MARKER,
    "# Written by `darn hooks install`; `darn hooks uninstall` removes it.",
    "if command -v darn >/dev/null 2>&1; then exec darn validate --staged; fi",
    `exec ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")} validate --staged`,
    "",
  ].join("\n");
}

function freeBackupName(folder: string): string {
  const taken = new Set(DISK.list(folder).map(({ name }) => name));
  let name = `${NAME}.before-darn`;
  for (let number = 2; taken.has(name); number++) name = `${NAME}.before-darn.${number}`;
  return name;
}

const install = defineCommand({
  brief: "Add a pre-commit hook that runs darn validate --staged",
  examples: ["darn hooks install"],
  flags: {
    force: { takes: "switch", brief: "Replace a hook that darn did not write, keeping a copy" },
    dryRun: DRY_RUN,
  },
  writes: unlessPreview,
  async run(context, flags): Promise<number> {
    const { folder, path, state, text } = findHook(context);
    if (state === "foreign" && (!flags.force || text === undefined)) {
      const way = text === undefined ? "move it away first: it is a link or not text" : "replace it with --force";
      throw new RunError(`${path} is a hook that darn did not write`, `Add "darn validate --staged" to it, or ${way}`);
    }
    const script = hookScript();
    // Lines that someone added to darn's own hook are theirs too.
    const isEdited = state === "ours" && text!.split("\n").length !== script.split("\n").length;
    const backups = state === "foreign" || isEdited
      ? [{ name: freeBackupName(folder), before: null, after: text! }]
      : [];
    if (!flags.dryRun) {
      await writeInFolder(folder, [...backups, { name: NAME, before: text ?? null, after: script, executable: true }]);
    }
    context.print([
      `${flags.dryRun ? "Would install" : "Installed"} ${context.pathOf(path)}`,
      ...backups.map(({ name }) =>
        `The hook that was there ${flags.dryRun ? "would be" : "is"} kept beside it as ${name}`
      ),
    ]);
    return 0;
  },
});

const uninstall = defineCommand({
  brief: "Remove darn's pre-commit hook",
  examples: ["darn hooks uninstall"],
  flags: { dryRun: DRY_RUN },
  writes: unlessPreview,
  async run(context, flags): Promise<number> {
    const { folder, path, state, text } = findHook(context);
    if (state === "foreign") throw new RunError(`${path} is a hook that darn did not write, so it stays`);
    if (state === "ours" && text!.split("\n").length !== hookScript().split("\n").length) {
      throw new RunError(
        `${path} has lines that darn did not write, so it stays`,
        "Remove darn's lines from it by hand",
      );
    }
    if (state === "ours" && !flags.dryRun) await writeInFolder(folder, [{ name: NAME, before: text!, after: null }]);
    context.print([
      state === "absent" ? "not installed" : `${flags.dryRun ? "Would remove" : "Removed"} ${context.pathOf(path)}`,
    ]);
    return 0;
  },
});

const status = defineCommand({
  brief: "Say whether darn's pre-commit hook is installed",
  examples: ["darn hooks status"],
  flags: outputFlags(),
  run(context, flags): number {
    const { path, state } = findHook(context);
    if (formatOf(flags) === "json") {
      context.printJson({
        version: 1,
        kind: "darn/hooks",
        path,
        installed: state === "ours",
        foreign: state === "foreign",
      }, flags);
    } else {
      context.print([state === "ours" ? "installed" : "not installed"]);
      if (state === "foreign") context.printError([`note: ${context.pathOf(path)} is a hook that darn did not write`]);
    }
    return 0;
  },
});

export const hooks: CommandGroup = {
  brief: "Manage a plain git pre-commit hook",
  commands: { install, uninstall, status },
};
