export * as fc from "npm:fast-check@5.0.1";
export * as YAML from "npm:yaml@2.9.1";
