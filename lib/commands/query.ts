import type { Command } from "./command.ts";

export const query: Command = { brief: "query", examples: [], flags: {}, run: () => 2 };
