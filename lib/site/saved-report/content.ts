import type { Benchmark } from "@/lib/core/benchmarks";
import type { RunReport } from "@/lib/core/bundle";
import type { RunComparison } from "@/lib/core/comparison";
import { namerOf } from "@/lib/core/parameters";
import { compareSides, rowBehind } from "@/lib/local/comparison";
import { Refusal } from "@/lib/site/store/refusal";
import { type Choice, type Chosen, chooseTasks, type Group, type ReportedSide } from "./choice";
import { MOST_REPORTED_RUNS } from "./limits";
import { type Trace, traceOf } from "./trace";

export type ReportedRun = { letter: string; name: string; benchmark: Benchmark; report: RunReport; withheld: boolean };

/** One task, in the run that it was chosen from and, before that, in the reference. */
export type ReportedTask = { run: ReportedRun; trace: Trace }[];

/** All that a saved report shows. It is plain data, so the packs can be closed before it is rendered. */
export type SavedReport = {
  savedAt: Date;
  /** The first is the reference. */
  runs: ReportedRun[];
  /** Each of the other runs against the reference. */
  comparisons: { run: ReportedRun; comparison: RunComparison }[];
  groups: (Omit<Group, "tasks" | "side"> & { run: ReportedRun | null; tasks: ReportedTask[] })[];
  /** An admin's report has the tasks that a hidden key withholds from everyone else. */
  showsHiddenKey?: boolean;
};

const withCorrectedCauses = ({ report, pack, notes }: ReportedSide): RunReport =>
  pack && notes?.length ? { ...report, causes: pack.overview.withNotes(notes).counts().causes } : report;

export function savedReportOf(sides: readonly ReportedSide[], asked: Choice & { metric?: string }): SavedReport {
  const [reference, ...others] = sides;
  if (!reference || sides.length > MOST_REPORTED_RUNS)
    throw new Refusal("invalid", `A report holds 1 to ${MOST_REPORTED_RUNS} runs, and these are ${sides.length}.`);
  const nameOf = namerOf(sides.map(({ report }) => report));
  const runOf = (side: ReportedSide): ReportedRun => ({
    letter: String.fromCharCode(65 + sides.indexOf(side)),
    name: nameOf(side.report),
    benchmark: side.benchmark,
    report: withCorrectedCauses(side),
    withheld: side.pack === null,
  });
  const taskOf = ({ side, row }: Chosen): ReportedTask => {
    const isComparable = side !== reference && side.report.benchmark === reference.report.benchmark;
    const before = isComparable ? rowBehind(reference, row.track, row.id) : undefined;
    return [...(before ? [{ side: reference, row: before }] : []), { side, row }].flatMap((shown) => {
      const { pack, notes } = shown.side;
      return pack ? { run: runOf(shown.side), trace: traceOf(pack, shown.row, notes) } : [];
    });
  };
  return {
    savedAt: new Date(),
    runs: sides.map(runOf),
    comparisons: others.map((side) => ({ run: runOf(side), comparison: compareSides(reference, side, asked.metric) })),
    groups: chooseTasks(reference, others, asked).map(({ side, tasks, ...group }) => ({
      ...group,
      run: side && runOf(side),
      tasks: tasks.map(taskOf),
    })),
  };
}
