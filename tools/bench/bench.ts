// What every section uses: a scratch folder, the builds to compare, and the printing of results.

import { cpSync } from "node:fs";
import { type Contender, isInstalled, timeSideBySide } from "./processes.ts";

export const DENO: string[] = [Deno.execPath(), "run", "-q", "--no-config"];
export const OTHER_BUILD = "the other build";

/** How a bundle is run. Each has its own flags, at its top. */
function commandOf(bundle: string): string[] {
  const [, flags] = /deno (run [^"\n]*)/.exec(Deno.readTextFileSync(bundle))!;
  return [Deno.execPath(), ...flags!.trim().split(" "), bundle];
}

export class Bench {
  readonly folder: string = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "darn-bench-" }));
  readonly command: string[];
  /** The rows that fell short, for the summary. */
  readonly misses: string[] = [];
  readonly #other: string[] | undefined;

  constructor(bundle: string, other: string | undefined) {
    this.command = commandOf(bundle);
    this.#other = other === undefined ? undefined : commandOf(other);
  }

  darn(cwd: string, args: string[] | ((round: number) => string[]), command = this.command): Contender {
    const argsOf = (round: number): string[] => typeof args === "function" ? args(round) : args;
    return { name: "darn", command: (round) => [...command, ...argsOf(round)], cwd, statuses: [0, 1] };
  }

  /** darn, and then the build to compare it with, if one was given. */
  builds(cwd: string, args: Parameters<Bench["darn"]>[1], rest: Partial<Contender> = {}): Contender[] {
    const other = this.#other && { ...this.darn(cwd, args, this.#other), name: OTHER_BUILD };
    return [this.darn(cwd, args), ...other ? [other] : []].map((contender) => ({ ...contender, ...rest }));
  }

  /** Bundled, so that no contender pays for resolving or transpiling modules. Undefined if its packages cannot be had. */
  script(name: string, permissions = ["--allow-all"]): string[] | undefined {
    const platform = `--platform=${name === "gray_matter" ? "deno" : "browser"}`;
    const output = `${this.folder}/${name}.js`;
    const args = ["bundle", "-q", "--no-lock", platform, `tools/bench/${name}.ts`, "-o", output];
    return new Deno.Command(Deno.execPath(), { args }).outputSync().success
      ? [...DENO, ...permissions, output]
      : undefined;
  }

  copyOf(from: string, name: string, times = 1): string {
    const to = `${this.folder}/${name}`;
    for (let copy = 0; copy < times; copy++) cpSync(from, times === 1 ? to : `${to}/${copy}`, { recursive: true });
    return to;
  }

  /** Times the entries in turn, prints each beside the first, and returns the first one's time. `most` is the target for that ratio. */
  async compare(title: string, entries: (Contender | string)[], runs: number, most = Infinity): Promise<number> {
    const contenders = entries.filter((entry) => typeof entry !== "string");
    const times = await timeSideBySide(contenders, runs);
    console.log(`\n${title}`);
    contenders.forEach(({ name }, index) => {
      const ratio = times[0]! / times[index]!;
      const remark = `${contenders[0]!.name} takes ${ratio.toFixed(2)}x that`;
      line(name, times[index]!, index === 0 ? "" : remark);
      if (name === OTHER_BUILD && ratio > 1) this.misses.push(`${title}: ${ratio.toFixed(2)}x the other build`);
      if (ratio > most) this.misses.push(`${title}: ${ratio.toFixed(2)}x ${name}, where the target is ${most}x`);
    });
    for (const name of entries.filter((entry) => typeof entry === "string")) {
      console.log(`  ${name.padEnd(32)}skipped: not installed`);
    }
    return times[0]!;
  }
}

/** A contender, or the name of one that is not installed. */
export function peer(
  name: string,
  command: string[] | undefined,
  cwd: string,
  rest: Partial<Contender> = {},
): Contender | string {
  return command === undefined || (command[0] !== Deno.execPath() && !isInstalled(command[0]!))
    ? name
    : { name, command: () => command, cwd, ...rest };
}

export function line(name: string, milliseconds: number, remark: string): void {
  const time = milliseconds.toFixed(milliseconds < 100 ? 1 : 0).padStart(7);
  console.log(`  ${name.padEnd(32)}${time} ms  ${remark}`.trimEnd());
}
