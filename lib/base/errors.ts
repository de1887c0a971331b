/** An expected reason why a run cannot go on. It is shown without a stack trace. */
export class RunError extends Error {
  readonly help: string | undefined;

  constructor(message: string, help?: string) {
    super(message);
    this.help = help;
  }
}

/** Wrong usage, or an unusable schema or report: exit status 2. */
export class UsageError extends RunError {}

const SYSTEM_CAUSES: Record<string, string> = {
  NotFound: "no such file or folder",
  IsADirectory: "it is a folder",
  NotADirectory: "a part of the path is not a folder",
  FilesystemLoop: "its symbolic links form a loop",
};

/** The cause of a failed system call, without the error number and the path that the runtime adds. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error.message.replace(/ \(os error \d+\).*/s, "");
  return SYSTEM_CAUSES[error.name] ?? (cause === error.message ? cause : cause[0]!.toLowerCase() + cause.slice(1));
}
