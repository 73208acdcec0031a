import { type Key, type KeyTask, messageText, type Result, type Retrieved, textOf } from "@/lib/core/bundle";
import { sessionNamed } from "@/lib/core/scoring/graders/locomo";
import { groupBy } from "@/lib/core/stats/group-by";
import { textIds } from "../text-ids";
import { turnTexts } from "../turn-texts";
import { type LocomoRow, plainQuestion } from "./rows";
import { abilityOf, taskOf, trackOf } from "./task";

export type Placer = (row: LocomoRow) => Result;

const outcomeOf = ({ answer, verdict, retrieved, usage, measures, metadata }: LocomoRow): Partial<Result> => ({
  answer,
  verdict,
  retrieved,
  usage,
  measures,
  metadata,
});

/** With no key, a row is its own task, named by its question. */
export function placeByOwnWord(): Placer {
  const idOf = textIds();
  return (row) => {
    const { conversation, category } = row;
    const episode = conversation && /^\d+$/.test(conversation) ? `conversation-${conversation}` : conversation;
    // Harnesses fill the gold of category 5 with the trap, or with words of their own.
    const asked = category === 5 ? { ...row, gold: undefined } : row;
    return {
      ...taskOf(idOf(category === 5 ? `adversarial ${row.about}` : row.about), episode, asked),
      ...outcomeOf(row),
    };
  };
}

/** Questions have no ids, and a few occur twice, so a row takes the first unused task with its text and category. */
export function placeByQuestion(key: Key): Placer {
  const byQuestion = groupBy(key.tasks, ({ question = "" }) => plainQuestion(question).toLowerCase());
  const used = new Set<KeyTask>();
  const withTexts = retrievedTexts(key);
  return (row) => {
    const asked = row.about.toLowerCase();
    // Some harnesses save the question with the instruction that they put after it.
    const sameText = byQuestion.get(asked) ?? byQuestion.get(asked.replace(/\?.*/, "?")) ?? [];
    const fitting = sameText.filter((task) => fits(row, task));
    const candidates = fitting.length ? fitting : sameText;
    const task = candidates.find((candidate) => !used.has(candidate)) ?? candidates[0];
    if (!task)
      return { task: row.about || "?", track: trackOf(row.category), question: row.question, ...outcomeOf(row) };
    used.add(task);
    const result = { task: task.task, track: task.track, gold: statedGold(row, task), ...outcomeOf(row) };
    return row.answer === undefined ? result : { ...result, retrieved: withTexts(task, row.retrieved) };
  };
}

function fits({ category, gold }: LocomoRow, task: KeyTask): boolean {
  return category === undefined ? gold === task.gold : abilityOf(category) === task.ability;
}

/** The row's gold, unless it differs from the key's only in what the official rule does not read. */
function statedGold({ gold }: LocomoRow, task: KeyTask): string | undefined {
  const cut = task.ability === "open-domain" && gold?.trim() === textOf(task.gold).split(";")[0]?.trim();
  return cut || task.track === "adversarial" ? undefined : gold;
}

/** Gives retrieved ids the words of their turn or session, so that a wrong answer can be traced. */
function retrievedTexts(key: Key): (task: KeyTask, retrieved: Retrieved | undefined) => Retrieved | undefined {
  const turnText = turnTexts(key);
  const textOfId = (episode: string, id: string): string => {
    if (id.includes(":")) return turnText(episode, id);
    const session = key.sessions.get(episode)?.find(({ step }) => step === sessionNamed(id));
    return session?.messages?.map(messageText).join("\n") ?? "";
  };
  return ({ episode = "" }, retrieved) =>
    Array.isArray(retrieved)
      ? retrieved.map((item) => (typeof item === "string" ? item : { ...item, text: textOfId(episode, item.id ?? "") }))
      : retrieved;
}
