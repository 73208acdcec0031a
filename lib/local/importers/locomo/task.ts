import { LOCOMO_ABILITIES } from "@/lib/core/benchmarks/locomo-mapping";
import { type Fact, type KeyTask, messageText, type Step } from "@/lib/core/bundle";
import { sessionNamed } from "@/lib/core/scoring/graders/locomo";

export type Question = { question: string; gold?: string; category?: number; evidence?: string[] };
export type Conversation = { speakers: string[]; sessions: Step[] };

const abilityOf = (category: number | undefined): string | undefined => LOCOMO_ABILITIES[(category ?? 0) - 1];
export const trackOf = (category: number | undefined): string => (category === 5 ? "adversarial" : "qa");

/** A question as a task, whether it stands in the dataset or, with no key at hand, in a result file. */
export function taskOf(id: string, episode: string | undefined, asked: Question, conversation?: Conversation): KeyTask {
  const { question, gold, category, evidence } = asked;
  const task = { task: id, track: trackOf(category), ability: abilityOf(category), episode, question, gold, evidence };
  return category === 5 ? { ...task, unanswerable: true } : { ...task, facts: factsOf(asked, conversation) };
}

/** Commas part a list, but not a date from its year or a number's thousands. */
const LIST_COMMA = /,(?!\s*\d{4}\b|\d{3}\b)/;

function factsOf(
  { question, gold, category, evidence = [] }: Question,
  conversation?: Conversation,
): Fact[] | undefined {
  if (gold === undefined) return undefined;
  const pieces = category === 1 ? gold.split(LIST_COMMA) : category === 3 ? gold.split(";", 1) : [gold];
  const words = question.split(/\P{L}+/u);
  const named = conversation?.speakers.filter((speaker) => words.includes(speaker)) ?? [];
  // A few evidence strings hold several ids.
  const turns = evidence.flatMap((ids) => ids.match(/D\d+:\d+/g) ?? []);
  return pieces
    .map((piece) => piece.trim().replace(/^and\s+/, ""))
    .filter(Boolean)
    .map((text) => ({
      text,
      step: sessionThatTold(text, turns, conversation?.sessions ?? []),
      subject: named.length === 1 ? named[0] : undefined,
    }));
}

/** Of the sessions with evidence, the one whose turn shares most words with the fact, and the latest among equals. */
function sessionThatTold(fact: string, turns: string[], sessions: Step[]): number | undefined {
  if (new Set(turns.map(sessionNamed)).size < 2) return sessionNamed(turns[0] ?? "");
  // A word's first five letters stand in for its stem, at a tenth of the cost on every reading of the key.
  const wanted = (fact.toLowerCase().match(/\w{3,}/g) ?? []).map((word) => word.slice(0, 5));
  const candidates = turns.map((id) => {
    const step = sessionNamed(id) ?? 0;
    const turn = sessions.find((session) => session.step === step)?.messages?.find((message) => message.id === id);
    const said = turn ? messageText(turn).toLowerCase() : "";
    return { step, shared: wanted.filter((word) => said.includes(word)).length };
  });
  return candidates.sort((a, b) => b.shared - a.shared || b.step - a.step)[0]?.step;
}
