import { builtInBenchmarks, trackOf } from "@/lib/core/benchmarks";
import { InputError } from "@/lib/core/bundle";
import { judgePromptOf } from "@/lib/core/scoring/judge";
import { verdictQuestion } from "@/lib/local/models/judge";
import { ModelError } from "@/lib/local/models/model-error";
import { type Question, questionKey } from "@/lib/local/models/question";
import { storedJudge } from "@/lib/local/models/stored-judge";
import { Pack } from "@/lib/local/pack";
import { type LocalWork, type ScoredRun, withLocalRuns } from "@/lib/local/pipeline";
import { openDoubtsIn } from "@/lib/local/pipeline/open-doubts";
import { StoredOpinions } from "@/lib/local/pipeline/opinions";
import { requestsIn } from "@/lib/local/pipeline/server-judge";
import { type JudgeFlags, LocalJudge } from "./local-judge";
import { printable } from "./output";

function* fromPacks(
  runs: readonly ScoredRun[],
  read: (pack: Pack, run: ScoredRun) => Iterable<Question>,
): Generator<Question> {
  for (const run of runs) {
    const pack = Pack.open(run.pack);
    try {
      yield* read(pack, run);
    } finally {
      pack.close();
    }
  }
}

function answersIn(runs: readonly ScoredRun[], { benchmarks = builtInBenchmarks }: LocalWork): Generator<Question> {
  return fromPacks(runs, function* (pack, run) {
    const benchmark = benchmarks.find(({ id }) => id === run.report.benchmark);
    for (const { report, keyed } of run.tracks) {
      const track = benchmark && trackOf(benchmark, report.track);
      if (!track || !judgePromptOf(benchmark, track)) continue;
      for (const request of requestsIn(pack, { benchmark, track, keyed })) yield verdictQuestion(request);
    }
  });
}

/** The questions on facts in doubt, by the key of their prompt. They are kept, since finding them takes a diagnosis. */
function doubtsIn(runs: readonly ScoredRun[], model: string): Map<string, Question> {
  const questions = fromPacks(runs, function* (pack, { tracks }) {
    for (const { report } of tracks) for (const ofTask of openDoubtsIn(pack, report.track, model)) yield* ofTask;
  });
  return new Map(Array.from(questions, (question) => [questionKey(model, question), question]));
}

/** A baseline's answers are judged too, or the run would have no gain over it. */
function withBaselineRuns<T>(
  { against, ...work }: LocalWork,
  use: (runs: ScoredRun[], baselines: ScoredRun[]) => Promise<T>,
): Promise<T> {
  return withLocalRuns(work, (runs) =>
    against === undefined ? use(runs, []) : withLocalRuns({ ...work, path: against }, (more) => use(runs, more)),
  );
}

/** Asks about the doubts, and then about those that the replies and the verdicts have raised, until there are no more. */
async function settle(first: Map<string, Question>, judge: LocalJudge, work: LocalWork): Promise<void> {
  const seen = new Set<string>();
  for (let doubts = first; doubts.size > 0; ) {
    await judge.ask("opinions", () => doubts.values());
    if (judge.isDryRun) return;
    for (const key of doubts.keys()) seen.add(key);
    work.judge?.opinions?.want(doubts.keys());
    await work.judge?.opinions?.load();
    const open = await withLocalRuns({ ...work, against: undefined }, (runs) => doubtsIn(runs, judge.name));
    doubts = new Map([...open].filter(([key]) => !seen.has(key)));
  }
}

/** Scores once to learn the prompts, and puts them to the judge. Null after a dry run, which only counts them. */
export async function withJudge(work: LocalWork, flags: JudgeFlags): Promise<LocalWork | null> {
  const judge = new LocalJudge(flags);
  const doubts = await withBaselineRuns(work, async (runs, baselines) => {
    const answers = (): Generator<Question> => answersIn([...runs, ...baselines], work);
    const [anAnswer] = answers();
    const doubts = flags.secondOpinion === false ? new Map<string, Question>() : doubtsIn(runs, judge.name);
    if (anAnswer) await judge.ask("verdicts", answers);
    if (anAnswer || doubts.size > 0) return doubts;
    const remedy =
      "The judge needs a fact in doubt, or a track with a prompt, its answers, questions and gold: try --key.";
    throw new InputError({ file: work.path }, "this holds nothing for the judge.", remedy);
  });
  const opinions = doubts.size > 0 ? new StoredOpinions(judge.name, judge.find) : undefined;
  const judged = { ...work, judge: { ...storedJudge(() => judge.name, judge.find), opinions } };
  await settle(doubts, judge, judged).catch((error: unknown) => {
    // A model that can grade may still be unable to quote, and its verdicts are worth reporting.
    const cause = error instanceof InputError ? error.cause : null;
    if (!(cause instanceof ModelError && cause.kind === "unusable")) throw error;
    console.error(printable(`warning: No second opinion: ${cause.message}`));
  });
  return judge.isDryRun ? null : judged;
}
