// No stack trace is ever shown, and recording one for each file that is looked for and absent takes milliseconds.
Error.stackTraceLimit = 0;

// The bundle is one file, so the workers start here too.
if ("WorkerGlobalScope" in globalThis) {
  if (self.name === "trees") await import("./lib/ledger/tree_worker.ts");
  else await import("./lib/apply/worker.ts");
} else {
  const status = await (await import("./lib/commands/main.ts")).main(Deno.args);
  // To exit any earlier would lose V8's code cache, and to leave it to Deno would first sweep and free the whole heap.
  if (Deno.version.deno.startsWith("1.")) Deno.exit(status);
  addEventListener("unload", () => Deno.exit(status));
}

export {};
