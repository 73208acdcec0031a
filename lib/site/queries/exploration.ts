import { namerOf } from "@/lib/core/parameters";
import type { EpisodeOutline, TaskDetail, TaskRow } from "@/lib/local/pack";
import type { Viewer } from "@/lib/site/auth/access";
import { hasReward, withRedoneChecks } from "@/lib/site/explorer/graded-task";
import { type Noun, nounOf } from "@/lib/site/explorer/noun";
import { gistsOf } from "@/lib/site/explorer/transcript";
import { trialsOf } from "./episode-signal";
import { packOf } from "./pack";
import { findRun, type RunView, type ScoringView } from "./run";
import { findTask, type TaskName } from "./step";

/** What one run has on a task or an episode. */
export type Exploration = {
  run: RunView;
  scoring: ScoringView;
  /** The run's name when it is shown beside another. */
  name: string;
  task: TaskDetail | null;
  /** Null where no step was recorded. */
  episode: EpisodeOutline | null;
  trial: number;
  trials: number[];
  /** The trials in which the task failed. */
  failedTrials: number[];
  /** The tasks asked of the episode. Empty where the subject is a task. */
  rows: TaskRow[];
  noun: Noun;
  /** A reward from an environment marks an agent's trajectory, which matters most at its end. */
  isTrajectory: boolean;
};

export type Subject = TaskName & { episode?: string };

/** Null if the run has no such task or episode, or if the viewer may not see its tasks. */
export async function explore(run: RunView, subject: Subject): Promise<Exploration | null> {
  const { scoring } = run;
  if (!scoring?.canSeeTasks) return null;
  const pack = await packOf(run);
  const [name, noun] = [scoring.report.system, nounOf(pack)];
  if (subject.episode !== undefined) {
    const trials = trialsOf(pack, subject.episode);
    const trial = subject.trial ?? trials[0] ?? 0;
    const episode = pack.episode(subject.episode, trial);
    if (!episode && !trials.includes(trial)) return null;
    const rows = pack.rowsOfEpisode(subject.episode, trial);
    const isTrajectory = rows[0] !== undefined && hasReward(pack.detail(rows[0]));
    return { run, scoring, name, noun, task: null, episode, trial, trials, failedTrials: [], rows, isTrajectory };
  }
  const row = findTask(pack, subject);
  if (!row) return null;
  const task = withRedoneChecks(pack.detail(row));
  const trials = pack.rowsWithId(row.id).filter(({ track }) => track === row.track);
  return {
    run,
    scoring,
    name,
    noun,
    task,
    episode: row.episode === null ? null : pack.episode(row.episode, row.trial),
    trial: row.trial,
    trials: trials.map(({ trial }) => trial),
    failedTrials: trials.flatMap(({ trial, status }) => (status === "failed" ? trial : [])),
    rows: [],
    isTrajectory: hasReward(task),
  };
}

/** Gists take a read through the whole episode. */
const MOST_GISTS = 300;

/** A few words on each step, for an episode whose steps have no dates to tell them apart. */
export async function gistsIn({ run, episode, isTrajectory }: Exploration): Promise<ReturnType<typeof gistsOf>> {
  if (!episode || episode.outline.length > MOST_GISTS || episode.outline.some(({ time }) => time)) return {};
  return gistsOf((await packOf(run)).steps(episode.id, episode.trial), isTrajectory ? "last" : "first");
}

/** The same subject in another run: in the same trial if it has that, and else in its first. */
export async function exploreBeside(
  viewer: Viewer,
  own: Exploration,
  id: string | undefined,
  subject: Subject,
): Promise<Exploration | null> {
  const run = id && id !== own.run.id ? await findRun(viewer, id) : null;
  return run && ((await explore(run, { ...subject, trial: own.trial })) ?? explore(run, subject));
}

/** Two runs that stand side by side, each named by what tells it from the other. */
export function namedApart<Explored extends Exploration>(
  own: Explored,
  other: Explored | null,
): [Explored, Explored | null] {
  if (!other) return [own, null];
  const nameOf = namerOf([own.scoring.report, other.scoring.report]);
  return [
    { ...own, name: nameOf(own.scoring.report) },
    { ...other, name: nameOf(other.scoring.report) },
  ];
}
