import {
  buildApplication,
  buildCommand,
  buildRouteMap,
  type Command as ParsedCommand,
  type CommandContext,
  type RouteMap,
  run,
  type StricliProcess,
  text_en,
} from "../deps/stricli.ts";
import { type GroupHelp, groupHelp } from "../output/help.ts";
import { type Command, type CommandGroup, type FlagSpec, type Invocation, withDefaults } from "./command.ts";
import type { Terminal } from "./terminal.ts";

/** stricli's own measure takes `graph` for `migrate`. */
const NEAR = { threshold: 2, weights: { insertion: 1, deletion: 1, substitution: 1, transposition: 1 } };

/** Reads the command line. Returns an exit status instead if that was all there was to do: help, or a usage error. */
export async function parseCommandLine(
  root: Group,
  argv: string[],
  terminal: Terminal,
): Promise<Invocation | number> {
  let invocation: Invocation | undefined;
  const application = buildApplication(toRouteMap("darn", root, (parsed) => invocation = parsed), {
    name: "darn",
    scanner: { caseStyle: "allow-kebab-for-camel", allowArgumentEscapeSequence: true, distanceOptions: NEAR },
    documentation: { caseStyle: "convert-camel-to-kebab", onlyRequiredInUsageLine: true, disableAnsiColor: true },
    localization: {
      text: {
        ...text_en,
        exceptionWhileParsingArguments(error, colour): string {
          const message = text_en.exceptionWhileParsingArguments.call(this, error, colour);
          // Its hints give a flag by its name in the code.
          return `error: ${
            message.replace(/(?<=did you mean .*--[a-zA-Z]*)[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
          }`;
        },
        noCommandRegisteredForInput: ({ input, corrections }) =>
          `error: There is no command "${input}"\n  help: ${
            corrections.length > 0 ? `Did you mean ${corrections.join(" or ")}?` : "See darn --help"
          }`,
      },
    },
  });
  const host: StricliProcess = {
    stdout: { write: (text) => terminal.out(text) },
    stderr: { write: (text) => terminal.err(text) },
  };
  await run(application, withLongValuesApart(argv, root), { process: host });
  return invocation ?? (host.exitCode ? 2 : 0);
}

type Group = Omit<GroupHelp, "commands"> & { commands: Record<string, Command | CommandGroup> };

/** stricli takes `--note=text` for a flag only while the text is one line, but takes any text as an argument of its own. */
function withLongValuesApart(argv: string[], root: Group): string[] {
  const commands = Object.values(root.commands).flatMap((own) => "commands" in own ? Object.values(own.commands) : own);
  const takesValue = (flag = ""): boolean => {
    const name = flag.slice(2).replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
    return flag.startsWith("--") &&
      commands.some(({ flags }) => Object.hasOwn(flags, name) && flags[name]!.takes !== "switch");
  };
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  return argv.flatMap((arg, at) => {
    const [, flag, value] = /^(--[\w-]+)=(.*[\n\r\u2028\u2029][^]*)$/.exec(arg) ?? [];
    return at < end && takesValue(flag) && !takesValue(argv[at - 1]) ? [flag!, value!] : arg;
  });
}

function toRouteMap(words: string, group: Group, found: (invocation: Invocation) => void): RouteMap<CommandContext> {
  const routes = Object.entries(group.commands).map(([name, command]) =>
    [name, "commands" in command ? toRouteMap(`${words} ${name}`, command, found) : toCommand(command, found)] as const
  );
  const routeMap = buildRouteMap({
    routes: Object.fromEntries(routes),
    defaultCommand: group.default,
    docs: { brief: group.brief },
  });
  // stricli's own help lists each command twice, and has no headings.
  return { ...routeMap, formatHelp: () => groupHelp(words, group) };
}

function toCommand(command: Command, found: (invocation: Invocation) => void): ParsedCommand<CommandContext> {
  const specs = Object.entries(command.flags);
  const { args } = command;
  const examples = `EXAMPLES\n${command.examples.map((example) => `  ${example}`).join("\n")}`;
  const parameters = {
    flags: Object.fromEntries(specs.map(([name, spec]) => [name, toFlag(spec)])),
    aliases: Object.fromEntries(specs.flatMap(([name, { alias }]) => alias === undefined ? [] : [[alias, name]])),
    positional: args && toPositional(args),
  };
  return buildCommand({
    func(given: Record<string, unknown>, ...args: (string | undefined)[]): void {
      found({ command, flags: withDefaults(command, given), args: args.filter((arg) => arg !== undefined) });
    },
    // stricli checks parameters against a function's static type, and these are put together at run time.
    parameters: parameters as never,
    docs: {
      brief: command.brief,
      // Leaving the optional flags out of the usage line leaves an optional argument out too.
      customUsage: args?.usage !== undefined
        ? [args.usage]
        : args?.maximum === 1 && !args.minimum
        ? [`[<${args.placeholder}>]`]
        : undefined,
      fullDescription: [command.brief, command.description, examples].filter(Boolean).join("\n\n"),
    },
  });
}

/** stricli shows every array with dots, so a lone argument is a tuple of one. */
function toPositional({ brief, placeholder, minimum, maximum }: NonNullable<Command["args"]>): object {
  const parameter = { brief, placeholder, parse: String };
  return maximum === 1
    ? { kind: "tuple", parameters: [{ ...parameter, optional: !minimum }] }
    : { kind: "array", parameter, minimum, maximum };
}

function toFlag({ takes, brief, placeholder, choices, required }: FlagSpec): object {
  if (takes === "switch") return { kind: "boolean", brief, optional: true, withNegated: false };
  const common = { brief, placeholder, optional: !required, variadic: takes === "values" };
  return choices === undefined
    ? { ...common, kind: "parsed", parse: String }
    : { ...common, kind: "enum", values: choices };
}
