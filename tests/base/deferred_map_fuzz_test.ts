import { deepEqual, equal } from "node:assert/strict";
import { DeferredMap } from "../../lib/base/deferred_map.ts";
import { fc } from "../deps.ts";
import { fuzz } from "../fuzzing.ts";

const step = fc.tuple(fc.constantFrom("a", "b", "c"), fc.constantFrom(true, false, "ask"));

fuzz("a deferred map answers as a map does", [fc.array(step)], (steps) => {
  const [deferred, plain] = [new DeferredMap(), new Map()];
  for (const [key, value] of steps) {
    if (value !== "ask") { for (const map of [deferred, plain]) map.set(key, value); }
    else {
      equal(deferred.get(key), plain.get(key));
      equal(deferred.has(key), plain.has(key));
    }
  }
  deepEqual(deferred.all(), plain);
});
