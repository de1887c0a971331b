import { median } from "./median.ts";

/** A process to time. */
export interface Contender {
  name: string;
  command(run: number): string[];
  cwd: string;
  /** The exit statuses that mean it did its work. Timing a crash would say nothing. */
  statuses?: number[];
  /** Runs before each timing, outside it. */
  prepare?(): void;
  /** Fewer runs, for one that takes long. */
  runs?: number;
}

export function run(command: string[], cwd: string, statuses = [0]): string {
  const { code, stdout, stderr } = new Deno.Command(command[0]!, { args: command.slice(1), cwd }).outputSync();
  if (!statuses.includes(code)) {
    throw new Error(`${command.join(" ")} exited with ${code}: ${new TextDecoder().decode(stderr).slice(0, 500)}`);
  }
  return new TextDecoder().decode(stdout);
}

/** `mark` is a part of its version text that tells it from another program of the same name. */
export function isInstalled(program: string, mark = ""): boolean {
  try {
    return run([program, "--version"], ".").includes(mark);
  } catch {
    return false;
  }
}

function start({ command, cwd, prepare }: Contender, round: number): Deno.ChildProcess {
  prepare?.();
  const [program, ...args] = command(round);
  return new Deno.Command(program!, { args, cwd, stdin: "null", stdout: "null", stderr: "null" }).spawn();
}

/** The median milliseconds of each. They take turns, so that a slow moment of the machine falls on all of them. */
export async function timeSideBySide(contenders: readonly Contender[], runs: number): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  // Round 0 only warms the caches.
  for (let round = 0; round <= runs; round++) {
    for (const [index, contender] of contenders.entries()) {
      if (contender.runs !== undefined && (round === 0 || round > contender.runs)) continue;
      contender.prepare?.();
      const began = performance.now();
      const { code } = await start({ ...contender, prepare: undefined }, round).status;
      if (round > 0) times[index]!.push(performance.now() - began);
      if (!(contender.statuses ?? [0]).includes(code)) throw new Error(`${contender.name} exited with ${code}`);
    }
  }
  return times.map(median);
}

/** The peak resident memory in MB, as Linux reports it; undefined elsewhere. */
export async function peakMemory(contender: Contender): Promise<number | undefined> {
  const child = start(contender, 0);
  let peak: number | undefined;
  const poll = setInterval(() => {
    try {
      const kilobytes = /VmHWM:\s+(\d+)/.exec(Deno.readTextFileSync(`/proc/${child.pid}/status`))?.[1];
      if (kilobytes !== undefined) peak = Number(kilobytes) * 1024 / 1e6;
    } catch { /* it has ended, or this is not Linux */ }
  }, 5);
  await child.status;
  clearInterval(poll);
  return peak;
}
