import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import { standInFor } from "@/lib/core/benchmarks/stand-in";
import { hasRescoredFigure, type Key, type Notice, type Task } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import type { TrackSummary } from "./summary";
import type { Tally } from "./tally";

/** How many tasks a full run has, and those that this one lacks. The key says, or else the list that the benchmark ships. */
export function expectedTasks({ track, tasks }: Tally, key: Key | null): { expected: number | null; missing: Task[] } {
  const keyed = key?.tracks.get(track.id);
  const lacking = (ids: Iterable<string>): string[] => [...ids].filter((id) => !tasks.has(id));
  if (!keyed) {
    const missing = lacking(track.tasks ?? []).map((task) => ({ task }));
    return { expected: track.tasks?.length ?? track.expected ?? null, missing };
  }
  if (keyed.size === tasks.size) return { expected: tasks.size, missing: [] };
  // Each value of a mode slice is ranked alone, so a run owes no tasks of the others.
  const modeOf = ({ slices }: Pick<Task, "slices">): string | undefined => track.modeSlice && slices?.[track.modeSlice];
  const modes = new Set(Array.from(tasks.values(), modeOf)).add(undefined);
  const missing = lacking(keyed.ids())
    .flatMap((id) => keyed.get(id) ?? [])
    .filter((task) => task.excluded === undefined && modes.has(modeOf(task)));
  return { expected: tasks.size + missing.length, missing };
}

/** What a reader must be told about the tasks that a track's headline figure leaves out. */
export function coverageNotices(
  { track, tasks, metrics: defined }: Tally,
  { report, metrics }: TrackSummary,
  missing: readonly Task[],
  filled: boolean,
): Notice[] {
  // Bare answers on a track of verdicts can be ranked by `match`, or once the server has judged them.
  const gradedOn = (metric: string): number => metrics[metric]?.values.length ?? 0;
  const [first] = track.metrics;
  const standIn = standInFor({ id: first }, defined)?.id;
  const usual = standIn && gradedOn(first) === 0 && gradedOn(standIn) > 0 ? standIn : first;
  const headline = gradedOn(SERVER_JUDGE) > gradedOn(usual) ? SERVER_JUDGE : usual;
  const graded = gradedOn(headline);
  if (graded === 0) {
    const others = Object.keys(report.metrics);
    const message = `No task of ${track.id} could be graded on ${headline}${others.length ? `, only on ${others.join(", ")}` : ""}.`;
    const remedy = hasRescoredFigure(report)
      ? "Its other figures stand. For a rank, each line needs an answer, or a verdict or reward where the track ranks by those."
      : "Answers are graded against their benchmark's key, so name the benchmark if the run has none. Without a key, each line needs its gold, a verdict or a reward.";
    return [{ code: "not-rankable", severity: "error", track: track.id, message, remedy }];
  }
  const absent = Math.max(missing.length, (report.expected ?? 0) - tasks.size);
  const byServer = headline === SERVER_JUDGE;
  // An errored task is scored only on the track's first metric, but has the worst value on any that stands in for it.
  const ungraded = [...tasks.values()].filter(
    ({ trials }) => !trials.some(({ scores, errored }) => headline in scores || (errored && headline !== first)),
  );
  const notice = (code: string, problem: string, example: { task: string } | undefined): Notice => {
    // Only a task that is known by name can be counted.
    const counted = filled && example;
    const choice = example ? "choose to count them as wrong" : "score it with the key, so that they can count as wrong";
    const consequence = counted ? "They count as wrong." : "The run has no rank on this track.";
    return {
      code,
      severity: "warning",
      track: track.id,
      message: `${problem}${example ? `, such as "${example.task}"` : ""}. ${consequence}`,
      remedy: counted ? undefined : `Upload a full run, or ${choice}.`,
      offer: example && !counted ? "count-as-wrong" : undefined,
    };
  };
  const notices: Notice[] = [];
  if (absent > 0)
    notices.push(
      notice(
        "missing-tasks",
        `${formatCount(absent)} of the ${formatCount(report.expected ?? 0)} tasks of ${track.id} are missing`,
        missing[0],
      ),
    );
  if (ungraded.length && byServer) {
    const message = `${formatCount(ungraded.length)} tasks of ${track.id} have no verdict from the server's judge. The run has no rank on this track.`;
    notices.push({
      code: "ungraded-tasks",
      severity: "warning",
      track: track.id,
      message,
      remedy: "Have the track judged again.",
    });
  } else if (ungraded.length)
    notices.push(
      notice(
        "ungraded-tasks",
        `${formatCount(ungraded.length)} tasks of ${track.id} lack what ${headline} needs`,
        ungraded[0],
      ),
    );
  return notices;
}
