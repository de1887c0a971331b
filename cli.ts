// No stack trace is ever shown, and recording one for each file that is looked for and absent takes milliseconds.
Error.stackTraceLimit = 0;

// The bundle is one file, so the workers start here too.
if ("WorkerGlobalScope" in globalThis) {
  if (self.name === "trees") await import("./lib/ledger/tree_worker.ts");
  else await import("./lib/apply/worker.ts");
} else {
  // Deno stores V8's code cache in the first turn of its event loop, which most commands never reach. Any I/O makes one.
  await Deno.lstat(".").catch(() => undefined);
  // Left to end by itself, Deno would first sweep and free the whole heap.
  Deno.exit(await (await import("./lib/commands/main.ts")).main(Deno.args));
}

export {};
