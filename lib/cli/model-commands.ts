import type { Command } from "commander";
import { probeCommand } from "./probe";

export const modelCommands: ((program: Command) => void)[] = [probeCommand];
