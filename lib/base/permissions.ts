/** The only programs that darn may start: git, and those that sign reviews. */
export const PROGRAMS = ["git", "gpg", "ssh-keygen"] as const;

/** The only environment variables that darn may read. They say where the user's configuration is. */
export const VARIABLES = ["XDG_CONFIG_HOME", "HOME", "APPDATA"] as const;

/**
 * Most runs are over before V8's slowest compiler has paid for itself, and it takes the core that reads ahead. Without
 * it `validate` is about a sixth faster. Most objects die with their file, so the young heap is large enough to be swept
 * seldom, and does not grow, since fresh memory is slow to touch. A pattern is compiled once, and not first for the
 * interpreter, and a function notes the types that it meets from its first call.
 */
export const QUICK_V8_FLAG =
  "--v8-flags=--no-turbofan,--min-semi-space-size=8,--max-semi-space-size=8,--no-regexp-tier-up,--no-lazy-feedback-allocation";

/**
 * What every packaged form of darn runs with. Reading and writing cannot be scoped here, because the paths are known
 * only at run time; the write wall narrows them then.
 */
export const RUNTIME_FLAGS: readonly string[] = [
  "--no-prompt",
  QUICK_V8_FLAG,
  "--unstable-worker-options",
  "--allow-read",
  "--allow-write",
  `--allow-run=${PROGRAMS.join(",")}`,
  `--allow-env=${VARIABLES.join(",")}`,
];
