import { callEach } from "./call-each";
import type { ChatModel } from "./chat-model";
import { ModelError } from "./model-error";
import { type JobSize, promptOf, type Question, questionKey, tokensIn } from "./question";
import type { ReplyStore } from "./reply-store";

type Questions = AsyncIterable<Question> | Iterable<Question>;

/** A model whose first replies are all of no use, this many of them, is not paid for more. */
const TRIAL_REPLIES = 10;

async function* unasked(
  questions: Questions,
  model: string,
  store: ReplyStore,
  onStored?: (question: Question, reply: string) => void,
): AsyncGenerator<[string, Question]> {
  const seen = new Set<string>();
  for await (const question of questions) {
    const key = questionKey(model, question);
    if (seen.has(key)) continue;
    seen.add(key);
    const reply = await store.get(key);
    if (reply) onStored?.(question, reply);
    else yield [key, question];
  }
}

/** What `askAll` would send. */
export async function sizeOf(questions: Questions, model: string, store: ReplyStore): Promise<JobSize> {
  const size = { calls: 0, tokens: 0 };
  for await (const [, question] of unasked(questions, model, store)) {
    size.calls++;
    size.tokens += tokensIn(promptOf(question));
  }
  return size;
}

/** Of the calls made: those whose reply was readable, those whose reply was not, and those that got no whole reply. */
export type AskProgress = { readable: number; unreadable: number; failed: number; lastFailure: string | null };

type AskWork = {
  model: ChatModel;
  store: ReplyStore;
  /** The model is known to have given readable replies to such questions. */
  proven?: boolean;
  onProgress?: (progress: AskProgress) => void;
  /** Ends the job once the calls under way are stored. */
  signal?: AbortSignal;
};

/**
 * Stores a reply for each question that has none. A failed call stores nothing, so the next job tries it again.
 * Throws a `ModelError` if the endpoint refuses or is down, or if the model gives nothing that can be read.
 */
export async function askAll(questions: Questions, work: AskWork): Promise<AskProgress> {
  const { model, store, onProgress, signal } = work;
  const progress: AskProgress = { readable: 0, unreadable: 0, failed: 0, lastFailure: null };
  let { proven = false } = work;
  let [unusable, lastUseless] = [0, ""];
  const open = unasked(questions, model.settings.model, store, (question, reply) => {
    proven ||= question.isReadable(reply);
  });
  await callEach(open, {
    concurrency: model.settings.concurrency,
    async call([key, question]) {
      signal?.throwIfAborted();
      const text = await model.askWhole(promptOf(question));
      await store.set(key, text);
      const isReadable = question.isReadable(text);
      progress[isReadable ? "readable" : "unreadable"]++;
      if (isReadable) proven = true;
      else lastUseless = `it replied "${text.slice(0, 200)}".`;
    },
    isWorking: async () => proven && model.isUp(),
    onEnd(_asked, error) {
      if (error) {
        progress.failed++;
        progress.lastFailure = error.message;
      }
      if (error?.kind === "unusable") [unusable, lastUseless] = [unusable + 1, error.message];
      onProgress?.({ ...progress });
      if (proven || progress.unreadable + unusable < TRIAL_REPLIES) return;
      const problem = `none of the model's first ${TRIAL_REPLIES} replies could be read, so it was asked no more.`;
      throw new ModelError("unusable", `${problem} The last time, ${lastUseless}`);
    },
  });
  return progress;
}
