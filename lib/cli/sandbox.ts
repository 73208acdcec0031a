import { type Command, InvalidArgumentError } from "commander";
import { formatCount } from "@/lib/core/format-count";
import type { SandboxOptions } from "@/lib/local/sandbox";
import { printLines } from "./output";

const MOST_PERSONAS = 20_000;

const HELP = `
Examples:
  memboard sandbox --out sandbox
  memboard score sandbox/runs/retrieval --key sandbox
  memboard sandbox --out sweep --sweep
  memboard sandbox --out large --personas 2000 --policy retrieval

The same seed and size always give the same bytes.`;

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function sandboxCommand(program: Command): void {
  program
    .command("sandbox")
    .description("Write a simulated benchmark, with a run of each reference policy")
    .requiredOption("--out <dir>", "a new or empty folder")
    .option("--personas <n>", "how many people to simulate, at about 55 tasks each", wholeNumber(1, MOST_PERSONAS))
    .option("--seed <s>", "another seed gives other lives", wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option("--policy <name>", "run only this policy")
    .option("--sweep", "run one policy under several budgets and seeds, in place of the reference policies")
    .addHelpText("after", HELP)
    .action(sandbox);
}

async function sandbox(options: SandboxOptions): Promise<void> {
  const { writeSandbox } = await import("@/lib/local/sandbox");
  const { tasks, runs } = await writeSandbox(options);
  const width = Math.max(...runs.map(({ folder }) => folder.length));
  await printLines([
    `Wrote ${formatCount(tasks)} synthetic tasks to ${options.out}, and these runs:`,
    ...runs.map(({ folder, description }) => `  ${folder.padEnd(width)}  ${description}`),
    `Score one with: memboard score ${runs.at(-1)?.folder} --key ${options.out}`,
  ]);
}
