import { type Command, Option } from "commander";
import { withDeclaringFlags } from "./declaring";
import { keyOption, memoryOption } from "./flags";
import { withJudgeFlags } from "./judge-flags";
import type { ScoreFlags } from "./score-files";

const HELP = `
Examples:
  memboard score results.json --key locomo10.json --system "My memory"
  memboard score run/ --key key.jsonl --json
  memboard score run/ --key key.jsonl --against baseline/
  memboard score run.zip --tasks | head

Exits with 0 if clean or with warnings only, 1 on an error finding, and 2 if the input cannot be read.`;

export function scoreCommand(program: Command): void {
  const command = program
    .command("score")
    .description("Score a run offline, with no server or account")
    .argument("<path>", "a result file, folder or archive")
    .addOption(keyOption())
    .addOption(memoryOption())
    .option("--against <path>", "a baseline run, to measure the gain over")
    .option("--json", "print the report as JSON")
    .addOption(new Option("--tasks", "print a line of JSON for each task and trial").conflicts("json"))
    .addHelpText("after", HELP);
  withJudgeFlags(withDeclaringFlags(command)).action(async (path: string, flags: ScoreFlags) =>
    (await import("./score-files")).scoreFiles(path, flags),
  );
}
