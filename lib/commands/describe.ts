import type { Command } from "./command.ts";

export const describe: Command = { brief: "describe", examples: [], flags: {}, run: () => 2 };
