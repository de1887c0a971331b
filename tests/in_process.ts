// Runs a command line in the test's own process, which saves starting one. The files and git are real.
import { fail } from "node:assert/strict";
import { resolve } from "node:path";
import { WriteService } from "../lib/apply/write_service.ts";
import { messageOf } from "../lib/base/words.ts";
import { main } from "../lib/commands/main.ts";

const { Command, openSync } = Deno;
const { Worker } = globalThis;

let lastRun = Promise.resolve();

/** Gives what `Deno.Command` would. Runs take turns, because each has the globals to itself. */
export function runInProcess(args, options) {
  const run = lastRun.then(() => runAlone(args, options));
  lastRun = run.catch(() => {});
  return run;
}

/** Test files share the process's real folder and environment, but each has a `Deno` object of its own. */
async function runAlone(args, { cwd, env, stdin = "", joinsStreams = false }) {
  const stdout = new Output();
  const stderr = joinsStreams ? stdout : new Output();
  const input = new Input(await new Blob([stdin]).bytes());
  const realCwd = Deno.realPathSync(cwd);
  let mayWrite = true;
  using _deno = replacing(Deno, {
    cwd: () => realCwd,
    openSync: (path, options) => openSync(resolve(realCwd, path), options),
    Command: commandIn(cwd, env),
    execPath: () => fail("This command needs a process of its own"),
    stdin: input,
    stdout,
    stderr,
    addSignalListener() {},
    removeSignalListener() {},
  });
  using _env = replacing(Deno.env, { get: (name) => env[name] });
  // The test needs its own right to write afterwards.
  using _permissions = replacing(Deno.permissions, { revokeSync: () => mayWrite = false });
  using _workers = replacing(globalThis, {
    Worker: function (url, options) {
      if (!url.endsWith("/apply/worker.ts")) return new Worker(url, options);
      if (!mayWrite) throw new Error("the right to write was given up");
      return new WriterInThread();
    },
  });
  const code = await main(args);
  return { code, signal: null, stdout: await stdout.bytes(), stderr: await stderr.bytes() };
}

function replacing(object, values) {
  const originals = Object.keys(values).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]);
  for (const [key, value] of Object.entries(values)) Object.defineProperty(object, key, { value, configurable: true });
  return {
    [Symbol.dispose]() {
      for (const [key, original] of originals) {
        if (original === undefined) delete object[key];
        else Object.defineProperty(object, key, original);
      }
    },
  };
}

/** A program that darn starts inherits this folder and environment. */
function commandIn(cwd, env) {
  return function (program, options) {
    const inherited = options.clearEnv ? {} : env;
    return new Command(program, {
      ...options,
      cwd: options.cwd ?? cwd,
      clearEnv: true,
      env: { ...inherited, ...options.env },
    });
  };
}

class Input {
  #unread;

  constructor(bytes) {
    this.#unread = bytes;
  }

  isTerminal = () => false;

  readSync(buffer) {
    const part = this.#unread.subarray(0, buffer.length);
    buffer.set(part);
    this.#unread = this.#unread.subarray(part.length);
    return part.length || null;
  }
}

class Output {
  #parts = [];

  isTerminal = () => false;
  bytes = () => new Blob(this.#parts).bytes();

  writeSync(bytes) {
    this.#parts.push(bytes.slice());
    return bytes.length;
  }
}

/** Stands in for `lib/apply/worker.ts`, since a worker takes as long to start as a process. It has no wall round it. */
class WriterInThread {
  #service = new WriteService();

  constructor() {
    queueMicrotask(() => this.onmessage({ data: { result: "ready" } }));
  }

  async postMessage(request) {
    const { method, args } = structuredClone(request);
    const data = await Promise.resolve().then(() => this.#service[method](...args))
      .then((result) => ({ result }), (error) => ({ failure: messageOf(error) }));
    this.onmessage({ data });
  }

  terminate() {}
}
