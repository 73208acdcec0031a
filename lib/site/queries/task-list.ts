import { type Benchmark, type Metric, metricsOf, trackOf } from "@/lib/core/benchmarks";
import type { CauseCounts } from "@/lib/core/bundle";
import type { Facets, TaskFilter, TaskOrder, TaskQuery, TaskRow } from "@/lib/local/pack";
import type { TasksReply } from "@/lib/site/api/tasks";
import { notedPackOf } from "./noted-pack";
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
  const { pack, notes } = await notedPackOf(run);
  const overview = pack.overview.withNotes(notes);
  const facets = overview.facets(query.track);
  const tracks = query.track ? [query.track] : facets.tracks;
  // The headline metric has a column of its own, which sorts several times quicker.
  const byHeadline = tracks.every((id) => query.sort === `scores.${trackOf(benchmark, id)?.metrics[0]}`);
  const { rows, total } = pack.page({ ...query, notes, sort: byHeadline ? "score" : query.sort });
  return { rows, total, facets, metrics: columnMetrics(benchmark, rows), causes: overview.counts(query).causes };
}

export async function tasksReply(run: RunView, query: TaskQuery): Promise<TasksReply> {
  const { pack, notes } = await notedPackOf(run);
  const { rows, total } = pack.page({ ...query, notes });
  const noteOn = new Map(notes.map(({ row, cause, text }) => [row.n, { cause, text }]));
  const tasks = rows.map(({ id, causeStep, n, score: _score, ...row }) => ({
    task: id,
    ...row,
    step: causeStep,
    note: noteOn.get(n) ?? null,
  }));
  return { page: query.page, size: query.size, total, tasks };
}

/** The tasks before and after one in a filtered, sorted list. */
export async function neighboursOf(
  run: RunView,
  task: TaskRow,
  list: TaskFilter & Partial<TaskOrder>,
): Promise<{ previous: TaskRow | null; next: TaskRow | null }> {
  const { pack, notes } = await notedPackOf(run);
  return pack.neighbours(task, { ...list, notes });
}
