import type { Benchmark, Track } from "@/lib/core/benchmarks";
import { total } from "@/lib/core/stats";
import { judgeVersion } from "@/lib/local/models/judge";
import { PENDING } from "@/lib/site/pending";
import { tracksOf } from "@/lib/site/queries/board-directory";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type JudgeJob } from "@/lib/site/store/catalog";
import { isActive, type JobId, type JobKind, judgeModels, latestJudgeJob } from "@/lib/site/store/judge-jobs";
import { repliesRevision } from "@/lib/site/store/judge-replies";
import { remembered } from "@/lib/site/store/remembered";
import { doubtsOn } from "./doubt-counts";
import type { JudgeSettings } from "./settings";
import { type Assignment, requireTrack } from "./subjects";
import { candidatesOf, surveyTrack } from "./survey";

/** What a job would take. `stale` counts the runs that stored replies would change. */
export type Left = {
  runs: number;
  calls: number;
  tokens: number;
  unreadable: number;
  unreadableTokens: number;
  stale: number;
};

export type TrackWork = {
  kind: JobKind;
  benchmark: Benchmark;
  track: Track;
  /** The model whose replies count on it now. */
  judgedBy: string | null;
  job: JudgeJob | null;
  isAtWork: boolean;
  /** The runs that wait to be scored again. */
  rescoring: number;
  /** Null while its job is at work, and where it has not been worked out. */
  left: Left | null;
};

/** An assignment with ids in place of objects, since `remembered` takes only small, plain arguments. */
type Asked = JobId & Pick<Assignment, "model" | "drafts">;

const askedOf = ({ benchmark, track, ...rest }: Assignment): Asked => ({
  ...rest,
  benchmark: benchmark.id,
  track: track.id,
});

const assignmentOf = async (asked: Asked): Promise<Assignment> => ({ ...asked, ...(await requireTrack(asked)) });

/**
 * A new reply does not change the catalog's revision. The unused argument makes it change the remembered answer's key.
 */
const leftOn = remembered(async (asked: Asked, _repliesRevision: string): Promise<Left> => {
  const { runs, unasked, unreadable, stale } = await surveyTrack(await assignmentOf(asked));
  return {
    runs: runs.length,
    calls: unasked.size,
    tokens: total(unasked.values()),
    unreadable: unreadable.size,
    unreadableTokens: total(unreadable.values()),
    stale: stale.length,
  };
});

const doubtsAmongSent = remembered(async (asked: Asked) => {
  let [inDoubt, settled] = [0, 0];
  for (const { pack, sent } of await candidatesOf(await assignmentOf(asked))) {
    const count = sent ? await doubtsOn(pack, asked.track) : { tasks: 0, settled: 0 };
    inDoubt += count.tasks;
    settled += count.settled;
  }
  return { inDoubt, settled };
});

async function workOn(assignment: Assignment, withSize: boolean): Promise<TrackWork> {
  const { kind, benchmark, track } = assignment;
  const where = { benchmark: benchmark.id, track: track.id };
  const job = await latestJudgeJob({ kind, ...where });
  const rescoring = await catalog().run.count({
    where: { status: { in: PENDING }, current: { tracks: { some: where } } },
  });
  const isAtWork = isActive(job);
  const judgedBy = (await judgeModels(benchmark.id, kind)).get(track.id) ?? null;
  const left = withSize && !isAtWork ? await leftOn(askedOf(assignment), await repliesRevision()) : null;
  return { kind, benchmark, track, judgedBy, job, isAtWork, rescoring, left };
}

const usedTracks = remembered(async () =>
  catalog().trackSummary.groupBy({
    by: ["benchmark", "track"],
    where: { scoring: { currentOf: { isNot: null } } },
  }),
);

async function tracksWithRuns(): Promise<Pick<Assignment, "benchmark" | "track">[]> {
  const used = await usedTracks();
  return (await siteBenchmarks()).flatMap((benchmark) => {
    const ids = used.flatMap((where) => (where.benchmark === benchmark.id ? where.track : []));
    return tracksOf(benchmark, ids).flatMap((track) => (ids.includes(track.id) ? { benchmark, track } : []));
  });
}

/** Every track that has a prompt and a run, with what judging it would take. It calls no model. */
export async function judgeOverview({ model, drafts }: JudgeSettings): Promise<(TrackWork & { prompt: string })[]> {
  const overview: (TrackWork & { prompt: string })[] = [];
  for (const { benchmark, track } of await tracksWithRuns()) {
    const prompt = judgeVersion(benchmark, track);
    if (prompt)
      overview.push({ ...(await workOn({ kind: "verdicts", benchmark, track, model, drafts }, true)), prompt });
  }
  return overview;
}

/** Over the runs that may be sent: the tasks with a fact in doubt, and those of them that have had a second opinion. */
type OpinionWork = TrackWork & { inDoubt: number; settled: number };

/**
 * Every track on which a run that may be sent has a fact in doubt. A job's size takes diagnosing those tasks again, so
 * it is worked out only for the track that `sized` names, as "benchmark/track".
 */
export async function opinionOverview({ model, drafts }: JudgeSettings, sized?: string): Promise<OpinionWork[]> {
  const overview: OpinionWork[] = [];
  for (const { benchmark, track } of await tracksWithRuns()) {
    const assignment: Assignment = { kind: "opinions", benchmark, track, model, drafts };
    const { inDoubt, settled } = await doubtsAmongSent(askedOf(assignment));
    if (inDoubt)
      overview.push({ ...(await workOn(assignment, sized === `${benchmark.id}/${track.id}`)), inDoubt, settled });
  }
  return overview;
}

// Pages may not import the store, so they take this type from here.
export type { JudgeJob };
