// No stack trace is ever shown, and recording one for each file that is looked for and absent takes milliseconds.
Error.stackTraceLimit = 0;

// The bundle is one file, so the workers start here too.
if ("WorkerGlobalScope" in globalThis) {
  if (self.name === "trees") await import("./lib/ledger/tree_worker.ts");
  else await import("./lib/apply/worker.ts");
} else {
  const status = await (await import("./lib/commands/main.ts")).main(Deno.args);
  // `Deno.exit` would end the process before it has stored V8's code cache, and every start would compile afresh.
  if (Deno.version.deno.startsWith("1.")) Deno.exit(status);
  Deno.exitCode = status;
}

export {};
