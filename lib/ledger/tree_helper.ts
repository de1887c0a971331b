import type { Helper } from "../project/read_ahead.ts";

/** The bundle is one file, which starts as this worker when it finds itself in one of this name (cli.ts). */
const NAME = "trees";
const WORKER_URL = import.meta.url.replace(/\/tree_helper\.ts$/, "/tree_worker.ts");

/** Building a tree takes many times as long as reading its file, so a second thread soon pays. */
export function treeHelper(realRoot: string): Helper {
  return {
    start() {
      const permissions = { read: true, write: false, env: false, net: false, run: false, ffi: false, sys: false };
      const worker = new Worker(WORKER_URL, { type: "module", name: NAME, deno: { permissions } });
      worker.postMessage(realRoot);
      return worker;
    },
    fewestFiles: 500,
    reserve: 8,
  };
}
