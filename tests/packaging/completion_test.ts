import { deepEqual } from "node:assert/strict";
import { packagingTest } from "./scratch.ts";

const CASES = {
  "darn val": "validate",
  "darn hooks unin": "uninstall",
  "darn validate --stag": "--staged",
  "darn validate -o sar": "sarif",
  "darn completion fi": "fish",
  "darn validate rea": "readme.md",
};

/** Types the line and a tab into a real shell on a terminal, and prints the line that results. */
const TYPIST = `zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2"'; darn() { echo "$* ""<end>" >> typed; }; echo "rea""dy"'
zpty -r shell seen '*ready*'
shift 2
for line in "$@"; do zpty -w shell "$line"$'\\t'; done
zpty -w shell 'echo "fini""shed"'
zpty -r shell seen '*finished*'
zpty -d shell`;

const SHELLS = {
  bash: ["bash --norc --noprofile -i", 'unset HISTFILE; eval "$(darn completion bash)"'],
  zsh: ["zsh -f -i", 'autoload -U compinit; compinit -u -D; eval "$(darn completion zsh)"'],
};

for (const [shell, [command, setup]] of Object.entries(SHELLS)) {
  packagingTest(`${shell} completes commands, flags, values and files`, async (scratch) => {
    scratch.write({ "work/readme.md": "" });
    const env = { ...scratch.withBinary(), TERM: "xterm" };
    await scratch.run(["zsh", "-fc", TYPIST, "typist", command, setup, ...Object.keys(CASES)], { cwd: "work", env });
    const completed = scratch.read("work/typed").trim().split("\n").map((line) => line.split(" ").at(-2));
    deepEqual(completed, Object.values(CASES));
  });
}

packagingTest("fish completes commands, flags, values and files", async (scratch) => {
  scratch.write({ "work/readme.md": "" });
  const script = "darn completion fish | source; for line in $argv; complete -C $line; end";
  const env = { ...scratch.withBinary(), HOME: scratch.root };
  const { output } = await scratch.run(["fish", "-N", "-c", script, ...Object.keys(CASES)], { cwd: "work", env });
  deepEqual(output.trim().split("\n").map((line) => line.split("\t")[0]), Object.values(CASES));
});
