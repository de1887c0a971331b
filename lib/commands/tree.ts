import type { Command } from "./command.ts";

export const tree: Command = { brief: "tree", examples: [], flags: {}, run: () => 2 };
