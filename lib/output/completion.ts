import { joinLines } from "./style.ts";

/** What can follow one sequence of command words; the program itself has none. */
export interface CompletionNode {
  words: string[];
  subcommands: { name: string; brief: string }[];
  flags: { name: string; alias?: string; brief: string; takesValue: boolean; choices?: readonly string[] }[];
  /** The arguments to offer; files, if undefined. */
  choices?: readonly string[];
}

export const COMPLETION_SCRIPTS = { bash, zsh, fish } as const;

type Flag = CompletionNode["flags"][number];

function spellings({ name, alias }: Flag): string[] {
  return [`--${name}`, ...alias === undefined ? [] : [`-${alias}`]];
}

function routePatterns(nodes: readonly CompletionNode[]): string {
  return nodes.filter(({ words }) => words.length > 0).map(({ words }) => `" ${words.join(" ")}"`).join("|");
}

function offered({ subcommands, choices }: CompletionNode): readonly string[] | undefined {
  return subcommands.length > 0 ? subcommands.map(({ name }) => name) : choices;
}

/** The `case` that bash and zsh share. It sets `offer` to the words to offer, or leaves it empty for files. */
function shellCases(nodes: readonly CompletionNode[]): string[] {
  return [
    '  case "$route" in',
    ...nodes.flatMap((node) => [
      `    "${node.words.map((word) => ` ${word}`).join("")}")`,
      '      case "$previous:$current" in',
      ...node.flags.filter(({ takesValue }) => takesValue).map((flag) =>
        `        ${spellings(flag).map((spelling) => `${spelling}:*`).join("|")}) offer="${
          flag.choices?.join(" ") ?? ""
        }" ;;`
      ),
      `        *:-*) offer="${node.flags.map(({ name }) => `--${name}`).join(" ")}" ;;`,
      `        *) offer="${offered(node)?.join(" ") ?? ""}" ;;`,
      "      esac ;;",
    ]),
    "  esac",
  ];
}

function bash(nodes: readonly CompletionNode[]): string {
  return joinLines([
    "_darn() {",
    '  local current="${COMP_WORDS[COMP_CWORD]}" previous="${COMP_WORDS[COMP_CWORD-1]}" route="" offer="" word',
    '  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do',
    `    case "$route $word" in ${routePatterns(nodes)}) route="$route $word" ;; esac`,
    "  done",
    ...shellCases(nodes),
    '  COMPREPLY=($(compgen -W "$offer" -- "$current"))',
    "}",
    "complete -o default -F _darn darn",
  ]);
}

function zsh(nodes: readonly CompletionNode[]): string {
  return joinLines([
    "#compdef darn",
    "_darn() {",
    '  local current="${words[CURRENT]}" previous="${words[CURRENT-1]}" route="" offer="" word',
    '  for word in "${(@)words[2,CURRENT-1]}"; do',
    `    case "$route $word" in ${routePatterns(nodes)}) route="$route $word" ;; esac`,
    "  done",
    ...shellCases(nodes),
    '  if [[ -n "$offer" ]]; then compadd -- ${=offer}; else _files; fi',
    "}",
    'if [[ "${funcstack[1]}" == _darn ]]; then _darn "$@"; else compdef _darn darn; fi',
  ]);
}

function fish(nodes: readonly CompletionNode[]): string {
  const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  return joinLines([
    "function __darn_at",
    "    set -l route ''",
    "    for word in (commandline -opc)[2..-1]",
    `        contains -- "$route $word" ${routePatterns(nodes).replaceAll("|", " ")}; and set route "$route $word"`,
    "    end",
    '    test (string trim -- "$route:") = "$argv:"',
    "end",
    ...nodes.flatMap((node) => {
      const complete = `complete -c darn -n '${["__darn_at", ...node.words].join(" ")}'`;
      return [
        ...node.subcommands.map(({ name, brief }) => `${complete} -f -a ${name} -d ${quote(brief)}`),
        ...node.choices === undefined ? [] : [`${complete} -f -a ${quote(node.choices.join(" "))}`],
        ...node.flags.map(({ name, alias, brief, takesValue, choices }) =>
          [
            complete,
            `-l ${name}`,
            alias && `-s ${alias}`,
            choices ? `-x -a ${quote(choices.join(" "))}` : takesValue && "-r",
            `-d ${quote(brief)}`,
          ]
            .filter(Boolean).join(" ")
        ),
      ];
    }),
  ]);
}
