import { deepEqual, equal } from "node:assert/strict";
import { ancestry, fromNative, isWithin, relative, resolve } from "../../lib/base/paths.ts";

Deno.test("Windows paths get forward slashes, and a backslash in a POSIX name stays", () => {
  equal(fromNative("c:\\a\\b", true), "C:/a/b");
  equal(fromNative("\\\\?\\C:\\a", true), "C:/a");
  equal(fromNative("\\\\?\\UNC\\host\\share\\a", true), "//host/share/a");
  equal(fromNative("//a\\b", false), "/a\\b");
});

Deno.test("resolve never climbs above a root, a drive or a share", () => {
  equal(resolve("/a/b", "../c/./d/"), "/a/c/d");
  equal(resolve("/a", "../../.."), "/");
  equal(resolve("/a", "C:/b"), "/a/C:/b");
  equal(resolve("C:/a", "../../b"), "C:/b");
  equal(resolve("C:/a", "/b"), "C:/b");
  equal(resolve("C:/a", "D:/b"), "D:/b");
  equal(resolve("C:/a", "//host/share/b"), "//host/share/b");
  equal(resolve("//host/share/a", "../../b"), "//host/share/b");
});

Deno.test("a path from the top of the drive stays on the share of its base", () => {
  equal(resolve("//host/share/a", "/b"), "//host/share/b");
});

Deno.test("ancestry ends at the root of each kind of path", () => {
  deepEqual([...ancestry("/a/b")], ["/a/b", "/a", "/"]);
  deepEqual([...ancestry("C:/a/b")], ["C:/a/b", "C:/a", "C:/"]);
  deepEqual([...ancestry("//host/share/a/b")], ["//host/share/a/b", "//host/share/a", "//host/share"]);
});

Deno.test("a share's root has one spelling", () => {
  equal(fromNative("\\\\host\\share\\", true), "//host/share");
  equal(resolve("//host/share/a", ".."), "//host/share");
  equal(resolve("//host/share", "."), "//host/share");
});

Deno.test("containment and relative paths go by whole components", () => {
  deepEqual(["/a", "/a/b", "/ab", "/"].map((path) => isWithin("/a", path)), [true, true, false, false]);
  deepEqual(["/a/b", "/a/b/c", "/a/bc", "/"].map((path) => relative("/a/b", path)), ["", "c", "../bc", "../.."]);
  equal(relative("C:/a", "D:/a"), "D:/a");
  equal(relative("//host/share/a", "//host/share"), "..");
});
