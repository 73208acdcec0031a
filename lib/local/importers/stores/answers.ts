import { type BundleRecord, type Key, type Result, retrievedTexts, textOf } from "@/lib/core/bundle";
import { NAMED } from "./names";

/** What a run's results say that helps to tie a store to them. */
export type Answers = {
  /** The files that they came from, which are no stores. */
  files: Set<string | null>;
  /** For each conversation that was answered, its trials, and its questions with the run's answers. */
  episodes: Map<string, { trials: Set<number>; said: string[] }>;
  /** The run's own names for conversations, such as a `user_id`. Null where one stands for several. */
  aliases: Map<string, string | null>;
  /** A sample of what was retrieved. */
  retrieved: string[];
};

const SAMPLED_RESULTS = 50;
const SAMPLED_CHARS = 4000;

export const taskOf = (result: Result, key: Key | null): Pick<Result, "episode" | "question"> =>
  key?.find(result.task, result.track)[0] ?? result;

/** Null for a run that has steps of its own. */
export async function surveyAnswers(
  records: AsyncIterable<BundleRecord> | Iterable<BundleRecord>,
  key: Key | null,
): Promise<Answers | null> {
  const answers: Answers = { files: new Set(), episodes: new Map(), aliases: new Map(), retrieved: [] };
  for await (const record of records) {
    if (record.kind === "step") return null;
    if (record.kind !== "notice") answers.files.add(record.place.file);
    if (record.kind === "result") note(answers, record.result, key);
  }
  return answers;
}

function note({ episodes, aliases, retrieved }: Answers, result: Result, key: Key | null): void {
  if (result.retrieved && retrieved.length < SAMPLED_RESULTS)
    retrieved.push(retrievedTexts(result.retrieved).join("\n").slice(0, SAMPLED_CHARS));
  const { episode, question = "" } = taskOf(result, key);
  if (episode === undefined) return;
  const asked = episodes.get(episode) ?? { trials: new Set(), said: [] };
  episodes.set(episode, asked);
  asked.trials.add(result.trial ?? 0);
  if (!key?.sessions.has(episode)) asked.said.push(question, textOf(result.answer).slice(0, SAMPLED_CHARS));
  for (const [name, value] of Object.entries(result.metadata ?? {})) {
    if (!NAMED.owner(name) || typeof value === "object") continue;
    const alias = String(value);
    aliases.set(alias, aliases.has(alias) && aliases.get(alias) !== episode ? null : episode);
  }
}
