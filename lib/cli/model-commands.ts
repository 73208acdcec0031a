import type { Command } from "commander";

export const modelCommands: ((program: Command) => void)[] = [];
