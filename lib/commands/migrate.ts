import type { Command } from "./command.ts";

export const migrate: Command = { brief: "migrate", examples: [], flags: {}, run: () => 2 };
