import type { Command } from "commander";

export const sandboxCommands: ((program: Command) => void)[] = [];
