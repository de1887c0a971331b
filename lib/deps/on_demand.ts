// The libraries that many runs never need. They are wanted from synchronous code, where `import()` cannot be used, so
// tools/build.ts gives the bundle a twin of this module in which each is started by its first call.

import * as ignore from "npm:ignore@7.0.18";
import * as markdownIt from "npm:markdown-it@15.0.3";
// @ts-types="npm:@types/picomatch@4/posix.d.ts"
import * as picomatch from "npm:picomatch@4.0.7/posix.js";
import * as toml from "npm:smol-toml@1.9.1";
import * as yaml from "npm:yaml@2.9.1";

/** A CommonJS module is its own default export when it is required, and has one when it is imported. */
function defaultOf<T>(module: { default: T }): T {
  return module.default ?? module as T;
}

export const loadIgnore = (): typeof ignore.default => defaultOf(ignore);
export const loadMarkdownIt = (): typeof markdownIt.default => defaultOf(markdownIt);
export const loadPicomatch = (): typeof picomatch.default => defaultOf(picomatch);
export const loadToml = (): typeof toml => toml;
export const loadYaml = (): typeof yaml => yaml;
