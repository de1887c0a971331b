export { default as ignore } from "npm:ignore@7.0.18";
export type { Ignore } from "npm:ignore@7.0.18";
