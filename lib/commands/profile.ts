import type { Command } from "./command.ts";

export const profile: Command = { brief: "profile", examples: [], flags: {}, run: () => 2 };
