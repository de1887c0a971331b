/** Compiles a user's pattern. Go's `(?i)` and `(?P<name>` are taken too, because rootline's schemas use them. */
export function compileRegex(pattern: string): RegExp {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  const source = pattern.slice(prefix.length).replaceAll("(?P<", "(?<");
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    // Unicode mode rejects harmless escapes such as `\-`.
    return new RegExp(source, flags);
  }
}
