import { builtInBenchmarks, trackOf } from "@/lib/core/benchmarks";
import { InputError, parseAt } from "@/lib/core/bundle";
import { judgePromptOf } from "@/lib/core/scoring/judge";
import { type AskProgress, askAll, sizeOf } from "@/lib/local/models/ask-all";
import { ChatModel } from "@/lib/local/models/chat-model";
import { verdictQuestion } from "@/lib/local/models/judge";
import { ModelError } from "@/lib/local/models/model-error";
import { ModelSettings } from "@/lib/local/models/model-settings";
import { describeTokens, type Question } from "@/lib/local/models/question";
import { ReplyFile } from "@/lib/local/models/reply-file";
import { storedJudge } from "@/lib/local/models/stored-judge";
import { Pack } from "@/lib/local/pack";
import { type LocalWork, type ScoredRun, withLocalRuns } from "@/lib/local/pipeline";
import { requestsIn, type StoredJudge } from "@/lib/local/pipeline/server-judge";

export type JudgeFlags = {
  judgeEndpoint?: string;
  judgeModel?: string;
  judgeReplies?: string;
  judgeTimeout?: string;
  judgeConcurrency?: string;
  dryRun?: boolean;
};

import { printable } from "./output";
import { Progress } from "./progress";

const PLACE = { file: "the command line" };
const count = (n: number): string => n.toLocaleString("en");

function settingsOf({ judgeEndpoint, judgeModel, judgeTimeout, judgeConcurrency }: JudgeFlags): ModelSettings {
  if (judgeEndpoint === undefined || judgeModel === undefined)
    throw new InputError(PLACE, "the judge is not fully named.", "Give both --judge-endpoint and --judge-model.");
  // An address with a password in it is refused, and the refusal quotes the address.
  const endpoint = judgeEndpoint.replace(/\/\/[^/]*@/, "//…@");
  const given = { endpoint, model: judgeModel, timeout: judgeTimeout, concurrency: judgeConcurrency };
  return parseAt(ModelSettings, given, PLACE);
}

function openReplies(file = ":memory:"): ReplyFile {
  try {
    return new ReplyFile(file);
  } catch {
    throw new InputError(
      { file },
      "replies cannot be kept here.",
      "Name a new file in a folder that you may write to.",
    );
  }
}

function* requestsOf(runs: readonly ScoredRun[], { benchmarks = builtInBenchmarks }: LocalWork): Generator<Question> {
  for (const { report, tracks, pack: location } of runs) {
    const benchmark = benchmarks.find(({ id }) => id === report.benchmark);
    const pack = Pack.open(location);
    try {
      for (const { report, keyed } of tracks) {
        const track = benchmark && trackOf(benchmark, report.track);
        if (!track || !judgePromptOf(benchmark, track)) continue;
        for (const request of requestsIn(pack, { benchmark, track, keyed })) yield verdictQuestion(request);
      }
    } finally {
      pack.close();
    }
  }
}

function showOutcome({ unreadable, failed, lastFailure }: AskProgress): void {
  if (unreadable) console.error(`Ungraded, as the judge's reply was unreadable: ${count(unreadable)}.`);
  if (failed) console.error(printable(`Ungraded, as no reply came: ${count(failed)}. The last time, ${lastFailure}`));
}

/** A baseline's answers are judged too, or the run would have no gain over it. */
function withBaselineRuns({ against, ...work }: LocalWork, use: (runs: ScoredRun[]) => Promise<void>): Promise<void> {
  return withLocalRuns(work, (runs) =>
    against === undefined ? use(runs) : withLocalRuns({ ...work, path: against }, (more) => use([...runs, ...more])),
  );
}

/** Scores once to learn the prompts and puts them to the judge. Null after a dry run, which only counts them. */
export async function askJudge(work: LocalWork, flags: JudgeFlags): Promise<StoredJudge | null> {
  const settings = settingsOf(flags);
  const store = openReplies(flags.judgeReplies);
  process.once("exit", () => store.close());
  await withBaselineRuns(work, async (runs) => {
    const [first] = requestsOf(runs, work);
    if (!first) {
      const remedy = "The judge needs a track with a prompt, the answers, and the questions and gold: try --key.";
      throw new InputError({ file: work.path }, "this holds nothing for the judge.", remedy);
    }
    const { calls, tokens } = await sizeOf(requestsOf(runs, work), settings.model, store);
    console.error(printable(`${count(calls)} ${calls === 1 ? "call" : "calls"} to make to ${settings.model}.`));
    if (calls) console.error(`They hold ${describeTokens(tokens)}.`);
    if (flags.dryRun) return;
    const line = new Progress();
    const onProgress = ({ readable, unreadable, failed }: AskProgress): void =>
      line.show(`Judging: ${count(readable + unreadable + failed)} of ${count(calls)}`);
    const outcome = await askAll(requestsOf(runs, work), { model: new ChatModel(settings), store, onProgress })
      .finally(() => line.clear())
      .catch((error: unknown) => {
        if (!(error instanceof ModelError)) throw error;
        const remedy =
          "Check the address, the model and OPENAI_API_KEY. With --judge-replies, the same command resumes.";
        throw new InputError({ file: settings.endpoint }, printable(error.message), remedy);
      });
    showOutcome(outcome);
  });
  const find = async (keys: string[]): Promise<Map<string, string | undefined>> =>
    new Map(keys.map((key) => [key, store.get(key)]));
  return flags.dryRun ? null : storedJudge(() => settings.model, find);
}
