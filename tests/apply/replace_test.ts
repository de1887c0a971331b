import { equal } from "node:assert/strict";
import { holds } from "../../lib/apply/replace.ts";

Deno.test("a file does not hold bytes that differ from its own in any one place", () => {
  const path = Deno.makeTempFileSync();
  try {
    const bytes = new TextEncoder().encode("eleven here");
    Deno.writeFileSync(path, bytes);
    equal(holds(path, Uint8Array.of(0, ...bytes).subarray(1)), true);
    equal(holds(path, bytes.subarray(0, -1)), false);
    for (const at of bytes.keys()) equal(holds(path, bytes.with(at, 0)), false, `byte ${at}`);
  } finally {
    Deno.removeSync(path);
  }
});
