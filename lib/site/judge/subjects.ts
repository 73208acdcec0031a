import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import { TrackReport } from "@/lib/core/bundle";
import { judgePromptOf } from "@/lib/core/scoring/judge";
import { judgeVersion, verdictQuestion } from "@/lib/local/models/judge";
import type { Question } from "@/lib/local/models/question";
import type { Pack, TaskRow } from "@/lib/local/pack";
import { openDoubtsIn } from "@/lib/local/pipeline/open-doubts";
import { requestsIn } from "@/lib/local/pipeline/server-judge";
import { requireBenchmark } from "@/lib/site/store/benchmarks";
import type { JobId, JobKind } from "@/lib/site/store/judge-jobs";
import { Refusal } from "@/lib/site/store/refusal";
import { doubtsOn } from "./doubt-counts";

export type Assignment = { kind: JobKind; benchmark: Benchmark; track: Track; model: string; drafts: boolean };

/** Whose replies a run's current scoring holds: this model's, another's or nobody's. */
export type JudgedBy = "this" | "other" | "none";

type Summary = { pack: string; report: unknown };

/** What sets one kind of job apart from the other. */
type Subject = {
  judgedBy(summary: Summary, assignment: Assignment): Promise<JudgedBy>;
  /** A list for each task that is read, of the questions to which the scoring holds no reply from this model. */
  openQuestions(pack: Pack, run: { keyed: boolean; judgedBy: JudgedBy }, assignment: Assignment): Iterable<Question[]>;
};

export const SUBJECTS: Record<JobKind, Subject> = {
  verdicts: {
    async judgedBy({ report }, { benchmark, track, model }) {
      const judge = TrackReport.parse(report).metrics[SERVER_JUDGE]?.judge;
      if (!judge) return "none";
      return judge.model === model && judge.prompt === judgeVersion(benchmark, track) ? "this" : "other";
    },
    *openQuestions(pack, { keyed, judgedBy }, { benchmark, track }) {
      const isOpen = ({ scores }: TaskRow): boolean => judgedBy !== "this" || !(SERVER_JUDGE in scores);
      for (const request of requestsIn(pack, { benchmark, track, keyed }, isOpen)) yield [verdictQuestion(request)];
    },
  },
  opinions: {
    async judgedBy({ pack }, { track, model }) {
      const used = (await doubtsOn(pack, track.id)).model;
      return used === null ? "none" : used === model ? "this" : "other";
    },
    openQuestions: (pack, _run, { track, model }) => openDoubtsIn(pack, track.id, model),
  },
};

export async function requireTrack(id: JobId): Promise<Pick<Assignment, "kind" | "benchmark" | "track">> {
  const benchmark = await requireBenchmark(id.benchmark);
  const track = trackOf(benchmark, id.track);
  if (track && (id.kind === "opinions" || judgePromptOf(benchmark, track))) return { kind: id.kind, benchmark, track };
  throw new Refusal("not-found", `${benchmark.name} has no track "${id.track}" for the judge.`);
}
