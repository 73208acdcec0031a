import { type Command, Option } from "commander";
import type { Report } from "@/lib/core/bundle";
import { namerOfListed } from "@/lib/core/parameters";
import { Pack } from "@/lib/local/pack";
import { type LocalRun, reportOf, scoreLocally, withLocalRuns } from "@/lib/local/pipeline";
import { withDeclaringFlags } from "./declaring";
import { judgedWork, withJudgeFlags } from "./judge-flags";
import type { JudgeFlags } from "./local-judge";
import { localWork } from "./local-work";
import { printLines } from "./output";
import { printReport, setExitCode } from "./print-report";
import { Progress } from "./progress";
import { gainText, reportText } from "./report-text";
import { taskLines } from "./task-lines";

type Flags = JudgeFlags & { key?: string; memory?: string; against?: string; json?: boolean; tasks?: boolean };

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
    .option("--key <file>", "the benchmark's dataset file, or a key in JSON Lines")
    .option("--memory <path>", "a memory store that lies apart from the answers")
    .option("--against <path>", "a baseline run, to measure the gain over")
    .option("--json", "print the report as JSON")
    .addOption(new Option("--tasks", "print a line of JSON for each task and trial").conflicts("json"))
    .addHelpText("after", HELP);
  withJudgeFlags(withDeclaringFlags(command)).action(score);
}

async function score(path: string, flags: Flags): Promise<void> {
  const work = await judgedWork({ ...(await localWork(path, flags)), against: flags.against }, flags);
  if (!work) return;
  const progress = new Progress();
  const onProgress = (records: number): void => progress.show(`Scoring: ${records.toLocaleString("en")} records read`);
  const conclude = (runs: readonly LocalRun<unknown>[]): Report => {
    progress.clear();
    const report = reportOf(runs.map((run) => run.report));
    setExitCode(report);
    return report;
  };
  if (flags.tasks) {
    return withLocalRuns({ ...work, onProgress }, async (runs) => {
      conclude(runs);
      const pack = Pack.open(runs[0]?.pack ?? "");
      await printLines(taskLines(pack));
      pack.close();
    });
  }
  const runs = await scoreLocally({ ...work, onProgress });
  const report = conclude(runs);
  const nameOf = namerOfListed(runs.map((run) => run.report));
  await (flags.json
    ? printReport(report, true)
    : printLines(runs.map((run) => reportText(run.report, nameOf(run.report)) + gainText(run.gainOver))));
}
