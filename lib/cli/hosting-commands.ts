import type { Command } from "commander";

export const hostingCommands: ((program: Command) => void)[] = [];
