// @ts-types="npm:@types/picomatch@4/posix.d.ts"
export { default as picomatch } from "npm:picomatch@4.0.7/posix.js";
