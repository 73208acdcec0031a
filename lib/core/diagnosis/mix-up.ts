import { type Result, type Task, textOf } from "@/lib/core/bundle";
import { keyOf } from "@/lib/core/language/keys";
import { Comparer } from "./comparison";
import { factWordsOf } from "./fact-words";
import { acceptedAnswers } from "./needs";
import { passageOf } from "./passage";
import { type EpisodeRecord, type Said, termsOfTurn } from "./record";
import { citedTurns, isAside } from "./tellings";
import type { Passage } from "./types";
import { findTerm, marksOf, share, termsOf, weightOf } from "./words";

/** A wrong answer that the conversation did tell: of another speaker, or of the right one in another session. */
export type MixUp = { kind: "other-speaker" | "other-session"; speaker: string; passage: Passage };

/** A longer answer says several things, and no one turn accounts for it. */
const LONGEST_ANSWER = 12;
const MOST_OF_ANSWER = 0.85;
const ON_TOPIC = 0.5;
const FIRST_PERSON = /\b(?:I|[Mm]y|[Mm]e|[Ww]e|[Oo]ur)\b/;

/** The turn that a wrong answer seems to come from. Null unless that is clear. */
export function mixUpOf(task: Task, { answer }: Result, record: EpisodeRecord): MixUp | null {
  const words = factWordsOf(textOf(answer).slice(0, 500), { question: task.question });
  const gold = termsOf(task.unanswerable ? "" : acceptedAnswers(task).join("\n"));
  const { detail, subjects } = words;
  const says = detail.some((term) => weightOf(term) >= 1);
  if (!says || words.negated || detail.length > LONGEST_ANSWER || words.topic.length === 0) return null;
  if (detail.some((term) => weightOf(term) >= 1 && findTerm(gold, term))) return null;

  const cited = task.unanswerable ? [] : citedTurns(task.evidence ?? [], record);
  const toldSteps = [...cited.map(({ said }) => said[0]?.step), ...(task.facts ?? []).map(({ step }) => step)];
  const transcript = record.transcript();
  const comparer = new Comparer(words, [], transcript, record.isName);
  const isSubject = (name: string): boolean => subjects.some((subject) => keyOf(name).startsWith(subject));
  const speakers = [...new Set(transcript.items.map(({ sentence }) => sentence.lead))].filter(Boolean);
  const hasOneSubject = speakers.filter(isSubject).length === 1;

  const kindOf = ({ step, sentence: { lead, text } }: Said): MixUp["kind"] | null => {
    if (hasOneSubject && !isSubject(lead))
      return FIRST_PERSON.test(text) && !/\byou/i.test(text) ? "other-speaker" : null;
    return toldSteps.some((told) => told !== undefined) && !toldSteps.includes(step) ? "other-session" : null;
  };
  const [best] = comparer
    .candidates(transcript, MOST_OF_ANSWER)
    .filter((said) => said.step <= (task.step ?? said.step) && !isAside(said))
    .map((said) => ({
      said,
      topic: share(words.topic, termsOfTurn(said.turn)),
      found: comparer.compare(said.sentence),
    }))
    .filter(
      ({ found, topic }) =>
        found.detail >= MOST_OF_ANSWER && found.hits.length > 0 && !found.flawed && topic >= ON_TOPIC,
    )
    .filter(({ found }) => !found.ambiguous || found.topic >= MOST_OF_ANSWER)
    .sort((a, b) => b.topic + b.found.detail - a.topic - a.found.detail);
  const kind = best && kindOf(best.said);
  if (!best || !kind) return null;
  const { step, sentence } = best.said;
  const passage = passageOf(sentence.text, marksOf(best.found.hits), { source: "transcript", step, entry: null });
  return { kind, speaker: sentence.lead, passage };
}
