import { RunError } from "../base/errors.ts";
import { messageOf } from "../base/words.ts";
import type { WriteService } from "./write_service.ts";

export interface Request {
  method: keyof WriteService;
  args: unknown[];
}

export interface Reply {
  result?: unknown;
  failure?: string;
}

/** The bundle is one file, which starts as the worker when it finds itself in one. */
const WORKER_URL = import.meta.url.endsWith("/wall.ts")
  ? import.meta.url.replace(/wall\.ts$/, "worker.ts")
  : import.meta.url;

/** From here on the runtime refuses any write by this thread. A worker that is already running keeps its scope. */
export function giveUpWriting(): void {
  Deno.permissions.revokeSync({ name: "write" });
}

/** A worker that the runtime lets read and write below `scope`, and do nothing else. */
export class Wall {
  readonly #worker: Worker;
  #queue: Promise<unknown>;
  #waiting: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  #crash: RunError | undefined;

  constructor(scope: readonly string[]) {
    // An empty list would grant everything.
    const paths = scope.length === 0 ? false : [...scope];
    const none = { env: false, net: false, run: false, ffi: false, sys: false };
    try {
      this.#worker = new Worker(WORKER_URL, {
        type: "module",
        deno: { permissions: { ...none, read: paths, write: paths } },
      });
    } catch (error) {
      throw new RunError(
        `Cannot start the writer: ${messageOf(error)}`,
        `darn needs to write below ${scope.join(", ")}`,
      );
    }
    this.#worker.onmessage = ({ data: { result, failure } }: MessageEvent<Reply>): void => {
      if (failure === undefined) this.#waiting?.resolve(result);
      else this.#waiting?.reject(new RunError(failure));
    };
    this.#worker.onerror = (event): void => {
      event.preventDefault();
      this.#crash = new RunError(`The writer stopped: ${event.message}`, "darn undo takes back what was written");
      this.#waiting?.reject(this.#crash);
    };
    this.#queue = this.#nextReply().catch(() => undefined);
  }

  /** Requests are carried out one at a time, in order. */
  call<M extends keyof WriteService>(
    method: M,
    ...args: Parameters<WriteService[M]>
  ): Promise<Awaited<ReturnType<WriteService[M]>>> {
    const reply = this.#queue.then(() => {
      if (this.#crash !== undefined) throw this.#crash;
      this.#worker.postMessage({ method, args } satisfies Request);
      return this.#nextReply();
    });
    this.#queue = reply.catch(() => undefined);
    return reply as Promise<Awaited<ReturnType<WriteService[M]>>>;
  }

  close(): void {
    this.#worker.terminate();
  }

  #nextReply(): Promise<unknown> {
    return new Promise((resolve, reject) => this.#waiting = { resolve, reject });
  }
}
