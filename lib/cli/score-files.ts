import type { Report } from "@/lib/core/bundle";
import { namerOfListed } from "@/lib/core/parameters";
import { Pack } from "@/lib/local/pack";
import { type LocalRun, reportOf, scoreLocally, withLocalRuns } from "@/lib/local/pipeline";
import { judgedWork } from "./judge-flags";
import type { JudgeFlags } from "./local-judge";
import { localWork } from "./local-work";
import { printLines } from "./output";
import { printReport, setExitCode } from "./print-report";
import { Progress } from "./progress";
import { gainText, reportText } from "./report-text";
import { taskLines } from "./task-lines";

export type ScoreFlags = JudgeFlags & {
  key?: string;
  memory?: string;
  against?: string;
  json?: boolean;
  tasks?: boolean;
};

/** What `memboard score` does. */
export async function scoreFiles(path: string, flags: ScoreFlags): Promise<void> {
  const work = await judgedWork({ ...(await localWork(path, flags)), against: flags.against }, flags);
  if (!work) return;
  const progress = new Progress();
  const conclude = (runs: readonly LocalRun<unknown>[]): Report => {
    progress.clear();
    const report = reportOf(runs.map((run) => run.report));
    setExitCode(report);
    return report;
  };
  if (flags.tasks) {
    return withLocalRuns({ ...work, onProgress: progress.showScoring }, async (runs) => {
      conclude(runs);
      const pack = Pack.open(runs[0]?.pack ?? "");
      await printLines(taskLines(pack));
      pack.close();
    });
  }
  const runs = await scoreLocally({ ...work, onProgress: progress.showScoring });
  const report = conclude(runs);
  const nameOf = namerOfListed(runs.map((run) => run.report));
  await (flags.json
    ? printReport(report, true)
    : printLines(runs.map((run) => reportText(run.report, nameOf(run.report)) + gainText(run.gainOver))));
}
