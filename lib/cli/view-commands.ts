import type { Command } from "commander";

export const viewCommands: ((program: Command) => void)[] = [];
