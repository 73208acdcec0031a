import { type Benchmark, type Metric, metricsOf, trackOf } from "@/lib/core/benchmarks";
import type { CauseCounts } from "@/lib/core/bundle";
import type { Facets, TaskFilter, TaskOrder, TaskQuery, TaskRow } from "@/lib/local/pack";
import type { TasksReply } from "@/lib/site/api/tasks";
import { packOf } from "./pack";
import type { RunView } from "./run";

const MOST_METRIC_COLUMNS = 4;

/** The metrics on which some of these rows were graded, each track's headline first. */
function columnMetrics(benchmark: Benchmark, rows: readonly TaskRow[]): Metric[] {
  const tracks = [...new Set(rows.map(({ track }) => track))].flatMap((id) => trackOf(benchmark, id) ?? []);
  const graded = tracks
    .flatMap((track) => metricsOf(benchmark, track))
    .filter(({ id, listed }) => listed && rows.some(({ scores }) => id in scores));
  return [...new Map(graded.map((metric) => [metric.id, metric])).values()].slice(0, MOST_METRIC_COLUMNS);
}

export type TaskList = { rows: TaskRow[]; total: number; facets: Facets; metrics: Metric[]; causes: CauseCounts };

/** A page of a run's tasks, with what its filters and columns offer. */
export async function taskList(run: RunView, benchmark: Benchmark, query: TaskQuery): Promise<TaskList> {
  const pack = await packOf(run);
  const facets = pack.overview.facets(query.track);
  const tracks = query.track ? [query.track] : facets.tracks;
  // The headline metric has a column of its own, which sorts several times quicker.
  const byHeadline = tracks.every((id) => query.sort === `scores.${trackOf(benchmark, id)?.metrics[0]}`);
  const { rows, total } = pack.page(byHeadline ? { ...query, sort: "score" } : query);
  return { rows, total, facets, metrics: columnMetrics(benchmark, rows), causes: pack.overview.counts(query).causes };
}

export async function tasksReply(run: RunView, query: TaskQuery): Promise<TasksReply> {
  const { rows, total } = (await packOf(run)).page(query);
  const tasks = rows.map(({ id, causeStep, n: _n, score: _score, ...row }) => ({ task: id, ...row, step: causeStep }));
  return { page: query.page, size: query.size, total, tasks };
}

/** The tasks before and after one in a filtered, sorted list. */
export async function neighboursOf(
  run: RunView,
  task: TaskRow,
  list: TaskFilter & Partial<TaskOrder>,
): Promise<{ previous: TaskRow | null; next: TaskRow | null }> {
  return (await packOf(run)).neighbours(task, list);
}
