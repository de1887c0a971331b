export { parse as parseToml, TomlDate, TomlError } from "npm:smol-toml@1.9.1";
