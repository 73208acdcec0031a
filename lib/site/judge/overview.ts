import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { judgeVersion } from "@/lib/local/models/judge";
import { siteBenchmarks } from "@/lib/site/store/benchmarks";
import { catalog, type JudgeJob } from "@/lib/site/store/catalog";
import { isActive, judgeModels, latestJudgeJob } from "@/lib/site/store/judge-jobs";
import type { JudgeSettings } from "./settings";
import { surveyTrack } from "./survey";

export type TrackWork = {
  benchmark: Benchmark;
  track: Track;
  prompt: string;
  /** The model whose verdicts count on it now. */
  judgedBy: string | null;
  job: JudgeJob | null;
  /** Null while its job is at work. `rescoring` counts the runs that wait to be scored again. */
  left: {
    runs: number;
    calls: number;
    tokens: number;
    unreadable: number;
    unreadableTokens: number;
    stale: number;
    rescoring: number;
  } | null;
};

const total = (tokens: Map<string, number>): number => [...tokens.values()].reduce((sum, one) => sum + one, 0);

/** Every track that has a prompt and a run, with what judging it would take. It calls no model. */
export async function judgeOverview({ model, drafts }: JudgeSettings): Promise<TrackWork[]> {
  const used = await catalog().trackSummary.groupBy({
    by: ["benchmark", "track"],
    where: { scoring: { currentOf: { isNot: null } } },
    orderBy: [{ benchmark: "asc" }, { track: "asc" }],
  });
  const benchmarks = await siteBenchmarks();
  const overview: TrackWork[] = [];
  for (const where of used) {
    const benchmark = benchmarks.find(({ id }) => id === where.benchmark);
    const track = benchmark && trackOf(benchmark, where.track);
    const prompt = track && judgeVersion(benchmark, track);
    if (!prompt) continue;
    const job = await latestJudgeJob({ benchmark: benchmark.id, track: track.id });
    const rescoring = await catalog().run.count({
      where: { status: { in: ["queued", "scoring"] }, current: { tracks: { some: where } } },
    });
    const survey = isActive(job) ? null : await surveyTrack({ benchmark, track, model, drafts });
    const left = survey && {
      runs: survey.runs.length,
      calls: survey.unasked.size,
      tokens: total(survey.unasked),
      unreadable: survey.unreadable.size,
      unreadableTokens: total(survey.unreadable),
      stale: survey.stale.length,
      rescoring,
    };
    const judgedBy = (await judgeModels(benchmark.id)).get(track.id) ?? null;
    overview.push({ benchmark, track, prompt, judgedBy, job, left });
  }
  return overview;
}
