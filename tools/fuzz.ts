/**
 * `deno task fuzz [minutes]`: runs every `*_fuzz_test.ts`, sharing the time evenly among their properties. The kill
 * test comes on top of that time: it makes 200 kills, or as many as DARN_KILLS says.
 */

const DEFAULT_MINUTES = 10;

function* fuzzTests(folder: string): Generator<string> {
  for (const entry of Deno.readDirSync(folder)) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory) yield* fuzzTests(path);
    else if (entry.name.endsWith("_fuzz_test.ts")) yield path;
  }
}

function countProperties(file: string): number {
  return Deno.readTextFileSync(file).match(/^\s*fuzz\(/gm)?.length ?? 0;
}

const minutes = Number(Deno.args[0] ?? DEFAULT_MINUTES);
if (!Number.isFinite(minutes) || minutes <= 0 || Deno.args.length > 1) {
  console.error("Usage: deno task fuzz [minutes]");
  Deno.exit(2);
}

const files = [...fuzzTests("tests")].sort();
const properties = files.reduce((sum, file) => sum + countProperties(file), 0);
const seconds = minutes * 60 / properties;
console.log(`Fuzzing ${properties} properties for ${seconds.toFixed(1)} s each`);

const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--no-check", ...files],
  env: { DARN_FUZZ_SECONDS: String(seconds) },
}).spawn().status;
Deno.exit(code);
