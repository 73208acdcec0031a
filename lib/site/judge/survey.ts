import { setImmediate as breathe } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { type Benchmark, type Track, trackOf } from "@/lib/core/benchmarks";
import { SERVER_JUDGE } from "@/lib/core/benchmarks/server-judge";
import { TrackReport } from "@/lib/core/bundle";
import { type JudgeRequest, judgePromptOf, type ReplyForm, readJudgement } from "@/lib/core/scoring/judge";
import { judgeVersion, verdictQuestion } from "@/lib/local/models/judge";
import { promptOf, type Question, questionKey, tokensIn } from "@/lib/local/models/question";
import { requestsIn } from "@/lib/local/pipeline/server-judge";
import { PUBLIC_RUNS } from "@/lib/site/auth/access";
import { requireBenchmark } from "@/lib/site/store/benchmarks";
import { catalog } from "@/lib/site/store/catalog";
import { DamagedFile } from "@/lib/site/store/intact-blobs";
import type { TrackId } from "@/lib/site/store/judge-jobs";
import { findReplies } from "@/lib/site/store/judge-replies";
import { openPack, packIdOf } from "@/lib/site/store/packs";
import { Refusal } from "@/lib/site/store/refusal";

export type Assignment = { benchmark: Benchmark; track: Track; model: string; drafts: boolean };

/** `judgedBy` says whose verdicts its current scoring holds: this judge's, another's or nobody's. */
type Candidate = {
  run: string;
  scoring: string;
  pack: string;
  keyed: boolean;
  sent: boolean;
  judgedBy: "this" | "other" | "none";
};

export type Survey = {
  /** The runs whose answers may be sent. */
  runs: Candidate[];
  /** The tokens of prompts, by hash: those with no reply, and those whose reply is unreadable. */
  unasked: Map<string, number>;
  unreadable: Map<string, number>;
  /** The prompts whose readable reply no scoring holds yet. */
  readable: Set<string>;
  /** The runs whose figures would change if they were scored again now. */
  stale: string[];
};

const BREATHE_EVERY = 500;

export async function requireJudgedTrack(id: TrackId): Promise<Pick<Assignment, "benchmark" | "track">> {
  const benchmark = await requireBenchmark(id.benchmark);
  const track = trackOf(benchmark, id.track);
  if (track && judgePromptOf(benchmark, track)) return { benchmark, track };
  throw new Refusal("not-found", `${benchmark.name} has no track "${id.track}" with a prompt for the judge.`);
}

async function candidatesOf({ benchmark, track, model, drafts }: Assignment): Promise<Candidate[]> {
  const onTrack = { benchmark: benchmark.id, track: track.id };
  const summaries = await catalog().trackSummary.findMany({
    where: { ...onTrack, scoring: { currentOf: { isNot: null } } },
    select: {
      scoringId: true,
      keyVersionId: true,
      report: true,
      scoring: { select: { id: true, runId: true, packId: true } },
    },
    orderBy: { scoring: { createdAt: "asc" } },
  });
  const listed = drafts ? { withdrawnAt: null, takenDownAt: null } : PUBLIC_RUNS;
  const sent = await catalog().run.findMany({
    where: { ...listed, supersededById: null, current: { tracks: { some: onTrack } } },
    select: { id: true },
  });
  const ids = new Set(sent.map(({ id }) => id));
  const prompt = judgeVersion(benchmark, track);
  return summaries.map(({ scoringId, keyVersionId, report, scoring }) => {
    const judge = TrackReport.parse(report).metrics[SERVER_JUDGE]?.judge;
    const judgedBy = !judge ? "none" : judge.model === model && judge.prompt === prompt ? "this" : "other";
    const { runId } = scoring;
    return {
      run: runId,
      scoring: scoringId,
      pack: packIdOf(scoring),
      keyed: keyVersionId !== null,
      sent: ids.has(runId),
      judgedBy,
    };
  });
}

/** A run's answers that lack this judge's verdict, each with the hash of its prompt. */
async function* openRequests(run: Candidate, assignment: Assignment): AsyncGenerator<[string, JudgeRequest]> {
  const pack = await openPack(run.pack);
  if (!pack)
    throw new DamagedFile(`The tasks of run ${run.run} are lost or damaged. \`memboard check\` rebuilds them.`);
  const on = { ...assignment, keyed: run.keyed };
  let read = 0;
  for (const request of requestsIn(pack, on, ({ scores }) => run.judgedBy !== "this" || !(SERVER_JUDGE in scores))) {
    if (++read % BREATHE_EVERY === 0) await breathe();
    yield [questionKey(assignment.model, request), request];
  }
}

/** A scoring never changes, so its pack is read once for each judge. */
const openPrompts = new LRUCache<string, Map<string, { form: ReplyForm; tokens: number }>, [Candidate, Assignment]>({
  maxSize: 300_000,
  sizeCalculation: ({ size }) => size + 1,
  ignoreFetchAbort: true,
  async fetchMethod(_name, _stale, { context }) {
    const forms = new Map<string, { form: ReplyForm; tokens: number }>();
    for await (const [hash, request] of openRequests(...context))
      forms.set(hash, { form: request.form, tokens: tokensIn(promptOf(request)) });
    return forms;
  },
});

/** What is left to do on a track. It calls no model. */
export async function surveyTrack(assignment: Assignment): Promise<Survey> {
  const { benchmark, track, model } = assignment;
  const survey: Survey = { runs: [], unasked: new Map(), unreadable: new Map(), readable: new Set(), stale: [] };
  for (const run of await candidatesOf(assignment)) {
    let isStale = run.judgedBy === "other";
    if (run.sent) {
      survey.runs.push(run);
      const name = JSON.stringify([run.scoring, track.id, model, judgeVersion(benchmark, track)]);
      const forms = await openPrompts.forceFetch(name, { context: [run, assignment] });
      const replies = await findReplies([...forms.keys()]);
      for (const [hash, { form, tokens }] of forms) {
        const reply = replies.get(hash);
        if (reply === undefined) survey.unasked.set(hash, tokens);
        else if (!readJudgement(reply, form)) survey.unreadable.set(hash, tokens);
        else {
          survey.readable.add(hash);
          isStale = true;
        }
      }
      await breathe();
    }
    if (isStale) survey.stale.push(run.run);
  }
  return survey;
}

/** The survey's unasked prompts, each once, from the oldest scoring on, and no more than `most`. */
export async function* unaskedRequests(
  assignment: Assignment,
  { runs, unasked }: Survey,
  most: number,
): AsyncGenerator<Question> {
  const wanted = new Set([...unasked.keys()].slice(0, Math.max(0, most)));
  for (const run of runs) {
    // A run may have been deleted while the job worked on those before it.
    if (wanted.size === 0 || !(await catalog().scoring.count({ where: { id: run.scoring } }))) continue;
    for await (const [hash, request] of openRequests(run, assignment))
      if (wanted.delete(hash)) yield verdictQuestion(request);
  }
}
