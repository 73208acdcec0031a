import type { Command } from "commander";
import { withDeclaringFlags } from "./declaring";
import { keyOption, memoryOption } from "./flags";
import { localWork, refuseSharedMemory } from "./local-work";
import { printable } from "./output";
import { Progress } from "./progress";

const HELP = `
Examples:
  memboard view run/ --key key.jsonl
  PORT=4000 memboard view mine.json theirs.json --key locomo10.json

It listens on 127.0.0.1 only, at PORT or else at a free port. Ctrl+C stops it and removes all that it stored.`;

export function viewCommand(program: Command): void {
  const command = program
    .command("view")
    .description("Open the explorer on local files, with no account")
    .argument("<paths...>", "result files, folders or archives")
    .addOption(keyOption())
    .addOption(memoryOption())
    .addHelpText("after", HELP);
  withDeclaringFlags(command).action(view);
}

async function view(paths: string[], flags: { key?: string; memory?: string }): Promise<void> {
  refuseSharedMemory(paths, flags);
  const { viewLocally } = await import("@/lib/site/server/view");
  const progress = new Progress();
  const works = await Promise.all(
    paths.map(async (path) => ({ ...(await localWork(path, flags)), onProgress: progress.showScoring })),
  );
  const runs = await viewLocally(works).finally(() => progress.clear());
  for (const { system, url } of runs) console.log(`${printable(system)}: ${url}`);
  console.error("Press Ctrl+C to stop. Nothing is kept.");
}
