// The bundle is one file, so the writer's worker starts here too.
if ("WorkerGlobalScope" in globalThis) await import("./lib/apply/worker.ts");
else Deno.exit(await (await import("./lib/commands/main.ts")).main(Deno.args));

export {};
