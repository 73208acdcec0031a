import { LRUCache } from "lru-cache";
import { headlineMetricOf, type Metric } from "@/lib/core/benchmarks";
import { analyseEntropy, type EntropyAnalysis, signalsOf, trialGroups } from "@/lib/core/entropy/analysis";
import type { Range } from "@/lib/core/stats";
import type { Pack, TaskRow } from "@/lib/local/pack";
import type { TrainingLine, TrainingQuery } from "@/lib/site/api/training";
import { Refusal } from "@/lib/site/store/refusal";
import { packOf } from "./pack";
import { readProbedTrack } from "./probed-tasks";
import type { RunView } from "./run";

type Source = { pack: Pack; track: string; range: Range | null; values: TrainingQuery["values"] };

/** By scoring and track. A scoring never changes, so nothing here is ever stale. */
const analyses = new LRUCache<string, { analysis: EntropyAnalysis | null }, Source>({
  maxSize: 500_000,
  sizeCalculation: ({ analysis }) => 1 + (analysis ? 1000 + analysis.confidentlyWrong.tasks.length : 0),
  ignoreFetchAbort: true,
  async fetchMethod(_name, _stale, { context: { pack, track, range, values } }) {
    const probed = await readProbedTrack(pack, track, values);
    return { analysis: probed.tasks.length ? analyseEntropy(probed, range) : null };
  },
});

export type TrackEntropy = { track: string; metric: Metric; analysis: EntropyAnalysis };

/** The wanted track or, if none is, the first that has entropies. Null if there is none. */
export async function findEntropy(
  run: RunView,
  wanted?: string,
  values?: TrainingQuery["values"],
): Promise<TrackEntropy | null> {
  const pack = await packOf(run);
  const { scoring } = run;
  if (!scoring) return null;
  for (const { track } of scoring.report.tracks) {
    const metric = headlineMetricOf(scoring.benchmark, track);
    if (!metric || (wanted !== undefined && wanted !== track)) continue;
    const context = { pack, track, range: metric.range, values };
    const { analysis } = await analyses.forceFetch(`${scoring.id} ${values} ${track}`, { context });
    // Trials are analysed with the score as their reward, which makes sense only where a higher score is better.
    if (analysis)
      return { track, metric, analysis: metric.direction === "higher" ? analysis : { ...analysis, trials: null } };
  }
  return null;
}

/** Some of an analysis's tasks, each with its row of the task list. */
export async function withRows(
  run: RunView,
  track: string,
  tasks: EntropyAnalysis["confidentlyWrong"]["tasks"],
): Promise<{ row: TaskRow; entropy: number }[]> {
  const pack = await packOf(run);
  return tasks.flatMap(({ task, trial, entropy }) =>
    pack.rowsWithId(task).flatMap((row) => (row.track === track && row.trial === trial ? { row, entropy } : [])),
  );
}

/** A line for each trial of each task that has several. Refused, before any is sent, if there are none. */
export async function trainingLines(
  run: RunView,
  { track, alpha, values }: TrainingQuery,
): Promise<AsyncIterable<string>> {
  const pack = await packOf(run);
  const tracks: string[] = [];
  for (const id of track === undefined ? (run.scoring?.report.tracks.map((one) => one.track) ?? []) : [track])
    if ((await findEntropy(run, id, values))?.analysis.trials) tracks.push(id);
  if (tracks.length === 0) {
    const where = track === undefined ? "this run" : `the track "${track}"`;
    throw new Refusal(
      "conflict",
      `No task of ${where} has several scored trials with probes, which an advantage needs.`,
    );
  }
  const synthetic = run.scoring?.report.synthetic ?? false;
  async function* lines(): AsyncGenerator<string> {
    for (const track of tracks) {
      const probed = await readProbedTrack(pack, track, values);
      const { recomputed } = probed.provenance;
      for (const group of trialGroups(probed)) {
        for (const signal of signalsOf(group, alpha)) {
          const about = { track, task: group.task, trials: group.trials.length, alpha, recomputed, synthetic };
          yield `${JSON.stringify({ ...about, ...signal } satisfies TrainingLine)}\n`;
        }
      }
    }
  }
  return lines();
}
