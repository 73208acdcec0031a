import type { Benchmark, Track } from "@/lib/core/benchmarks";
import {
  dimensionsOf,
  type Judgement,
  type JudgeRequest,
  judgePromptOf,
  OWN_VERSION,
  readJudgement,
} from "@/lib/core/scoring/judge";
import { type ChatModel, ModelError, type Prompt } from "./chat-model";
import { inParallel } from "./in-parallel";
import { type ReplyStore, replyKey, sha256 } from "./reply-store";

type Requests = AsyncIterable<JudgeRequest> | Iterable<JudgeRequest>;

/** Room for a model that thinks before it gives its short reply. */
const MAX_TOKENS = 2048;
/** So many calls in a row without a reply mean that the endpoint is down. */
const FAILURES_IN_A_ROW = 10;

const promptOf = ({ system, user }: JudgeRequest): Prompt => ({
  messages: [
    { role: "system", content: system },
    { role: "user", content: user },
  ],
  maxTokens: MAX_TOKENS,
});

export const judgeKey = (model: string, request: JudgeRequest): string => replyKey(model, promptOf(request));

/** What verdicts must share, beside the model, to be ranked together. Null for a track that has no judge. */
export function judgeVersion(benchmark: Benchmark, track: Track): string | null {
  const prompt = judgePromptOf(benchmark, track);
  if (prompt?.version !== OWN_VERSION) return prompt?.version ?? null;
  return `${OWN_VERSION}/${sha256([prompt.instruction, dimensionsOf(benchmark, track)]).slice(0, 12)}`;
}

async function* unasked(requests: Requests, model: string, store: ReplyStore): AsyncGenerator<[string, JudgeRequest]> {
  const seen = new Set<string>();
  for await (const request of requests) {
    const key = judgeKey(model, request);
    if (seen.has(key)) continue;
    seen.add(key);
    if ((await store.get(key)) === undefined) yield [key, request];
  }
}

/** How many calls `judgeAll` would make. */
export async function countCalls(requests: Requests, model: string, store: ReplyStore): Promise<number> {
  let calls = 0;
  for await (const _ of unasked(requests, model, store)) calls++;
  return calls;
}

/** Of the calls made: those that gave a verdict, those whose reply was unreadable, and those that got no reply. */
export type JudgeProgress = { graded: number; unreadable: number; failed: number; lastFailure: string | null };

export type JudgeWork = {
  model: ChatModel;
  store: ReplyStore;
  onProgress?: (progress: JudgeProgress) => void;
  /** Ends the job once the calls under way are stored. */
  signal?: AbortSignal;
};

/**
 * Stores a reply for each request that has none. A failed call stores nothing, so the next job tries it again.
 * Throws a `ModelError` if the endpoint refuses or is down.
 */
export async function judgeAll(
  requests: Requests,
  { model, store, onProgress, signal }: JudgeWork,
): Promise<JudgeProgress> {
  const progress: JudgeProgress = { graded: 0, unreadable: 0, failed: 0, lastFailure: null };
  let inARow = 0;
  await inParallel(
    unasked(requests, model.settings.model, store),
    model.settings.concurrency,
    async ([key, request]) => {
      signal?.throwIfAborted();
      try {
        const { text } = await model.ask(promptOf(request));
        await store.set(key, text);
        progress[readJudgement(text, request.form) ? "graded" : "unreadable"]++;
        inARow = 0;
      } catch (error) {
        if (!(error instanceof ModelError) || error.kind === "refused") throw error;
        if (error.kind === "unavailable" && ++inARow >= FAILURES_IN_A_ROW) throw error;
        progress.failed++;
        progress.lastFailure = error.message;
      }
      onProgress?.({ ...progress });
    },
  );
  return progress;
}

/** The verdict on a request from stored replies alone. Null is ungraded: there is no reply, or it is unreadable. */
export async function storedJudgement(
  request: JudgeRequest,
  model: string,
  store: ReplyStore,
): Promise<Judgement | null> {
  const reply = await store.get(judgeKey(model, request));
  return reply === undefined ? null : readJudgement(reply, request.form);
}
