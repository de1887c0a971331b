import { fc } from "./deps.ts";

const QUICK_SEED = 20_260_101;

/**
 * Declares a test that `check` holds for whatever `arbitraries` generate. It is seeded and quick, unless
 * DARN_FUZZ_SECONDS is set: then it runs for that long, from DARN_FUZZ_SEED or a random seed. A failure prints the
 * shrunk case, and the seed that repeats it.
 */
export function fuzz(name, arbitraries, check, { runs = 100 } = {}) {
  Deno.test(name, async () => {
    const seconds = Number(Deno.env.get("DARN_FUZZ_SECONDS") ?? 0);
    const seed = Number(Deno.env.get("DARN_FUZZ_SEED") ?? (seconds > 0 ? Date.now() % 2 ** 31 : QUICK_SEED));
    const deadline = Date.now() + seconds * 1000;
    const property = fc.property(...arbitraries, async (...values) => void await check(...values));
    // Rounds, not fast-check's own time limit, which would also cut the shrinking short.
    let round = 0;
    do {
      await fc.assert(property, { seed: seed + round, numRuns: runs });
      round++;
    } while (Date.now() < deadline);
    if (seconds > 0) console.log(`${round * runs} cases from seed ${seed}`);
  });
}
