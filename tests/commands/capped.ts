import { equal } from "node:assert/strict";

export const MIB = 1024 * 1024;

export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const HEAP_MIB = 1024;
/** Far more than linear work takes on a busy machine, and far less than quadratic work takes on a fast one. */
const WATCHDOG_SECONDS = 90;

/** Runs darn with a cap on its heap and on its time, and asserts that it met neither. */
export async function capped(tree, args) {
  const running = tree.spawn(args, { env: { DENO_V8_FLAGS: `--max-old-space-size=${HEAP_MIB}` } });
  const watchdog = setTimeout(() => running.kill(), WATCHDOG_SECONDS * 1000);
  const result = await running.done.finally(() => clearTimeout(watchdog));
  equal(result.signal, null, `darn ${args.join(" ")} hung or ran out of memory: ${result.stderr.slice(0, 500)}`);
  equal(/^\s+at |RangeError|call stack/m.exec(result.stderr)?.input.slice(0, 500), undefined);
  return result;
}
