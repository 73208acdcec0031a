import { type Fact, isObject, type Task, textOf } from "@/lib/core/bundle";
import { NEGATION } from "@/lib/core/language/lexicon";
import { itemsOf } from "@/lib/core/language/lists";
import { apartFrom, distinct, type FactWords, factWordsOf, YES_OR_NO } from "./fact-words";
import type { EpisodeRecord, Said, Turn } from "./record";
import { citedTurns, keySentence, tellingIn, tellingsAmong } from "./tellings";
import type { FactFate } from "./types";
import { share, termsOf } from "./words";

/** A fact that a task needs, with where it was told. */
export type Need = {
  words: FactWords;
  /** The older value that it replaces. */
  replaced: FactWords | null;
  origin: FactFate["origin"];
  told: number | null;
  /** The sentences that told it, the fullest first. Empty where the transcript does not show it. */
  tellings: Said[];
  /** The key cites turns for the task, so the tellings are known and not guessed. */
  cited: boolean;
  /** For a fact that the cited turns do not state, such as a count: what they told, from which it follows. */
  premises: Need[];
};

/** The gold's wordings, of which any is right. A choice's letter stands for its option. */
export function acceptedAnswers({ gold, options }: Task): string[] {
  const answers = (Array.isArray(gold) ? gold : [gold]).map(textOf).filter(Boolean);
  return answers.map(
    (answer) => (/^\(?[A-Z]\)?$/.test(answer) && options?.[answer.replace("(", "").charCodeAt(0) - 65]) || answer,
  );
}

/** What could stand for the facts where the key names none. */
export function goldParts(task: Task): string[] {
  const { gold, question, required = [] } = task;
  if (gold === undefined) return required.filter((text) => !question?.includes(text));
  return isObject(gold)
    ? Object.values(gold).map((value) => textOf(Array.isArray(value) ? value[0] : value))
    : acceptedAnswers(task);
}

const LONGEST_ITEM = 4;

/** The items of a gold that is a list of short phrases. Two phrases are a list only if several turns are cited for them. */
function listedIn(text: string, turns: number): string[] {
  const items = YES_OR_NO.test(text) ? [] : itemsOf(text).map(({ start, end }) => text.slice(start, end));
  const isItem = (item: string): boolean => termsOf(item).length > 0 && termsOf(item).length <= LONGEST_ITEM;
  return items.length > (turns > 1 ? 1 : 2) && items.every(isItem) ? items : [text];
}

/** The key's facts, or else the parts of the gold. */
export function needsOf(task: Task, record: EpisodeRecord, asked: number | null): Need[] {
  const cited = citedTurns(task.evidence ?? [], record);
  const origin = task.facts ? "key" : "gold";
  const facts = task.facts ?? goldParts(task).map((text): Fact => ({ text }));
  const items = cited.length
    ? facts.flatMap((fact) => listedIn(fact.text, cited.length).map((text) => ({ ...fact, text })))
    : facts;
  let needs = items.map((fact) => needOf(fact, origin, { task, record, asked, cited }));
  const areAlternatives = !task.facts && Array.isArray(task.gold) && task.grader !== "sequence";
  const told = needs.find(({ tellings }) => tellings.length > 0);
  if (areAlternatives && (told || cited.length)) needs = told ? [told] : needs.slice(0, 1);

  // An item that no cited turn states follows from the turns that told none of the other items.
  const spare = cited.filter((turn) => !needs.some(({ tellings }) => tellings.some((said) => said.turn === turn)));
  for (const need of needs)
    if (!need.tellings.some(({ turn }) => cited.includes(turn)))
      need.premises = (spare.length ? spare : cited).flatMap((turn) => premiseOf(turn, need));
  return needs;
}

type Setting = { task: Task; record: EpisodeRecord; asked: number | null; cited: readonly Turn[] };

export function needOf(fact: Fact, origin: Need["origin"], { task, record, asked, cited }: Setting): Need {
  const [question, subject] = origin === "protected" ? [] : [task.question, fact.subject];
  const gold = origin === "key" && !cited.length ? acceptedAnswers(task).join("\n") : "";
  const words = factWordsOf(fact.text, { question, subject, gold });
  const guessed = cited.length === 0 && record.hasTranscript && tellingIn(record, words, fact.step, asked);
  const tellings = cited.length ? tellingsAmong(cited, words, record) : guessed ? [guessed] : [];
  const told = (cited.length ? tellings[0]?.step : undefined) ?? fact.step ?? tellings[0]?.step ?? null;
  const need: Need = { words, replaced: null, origin, told, tellings, cited: cited.length > 0, premises: [] };
  if (fact.replaces === undefined) return need;
  const old = factWordsOf(fact.replaces, { question, subject });
  return { ...need, words: apartFrom(words, old), replaced: apartFrom(old, words) };
}

/** What a cited turn told that bears on the question. All of that sentence is then the detail to look for. */
function premiseOf(turn: Turn, { words }: Need): Need | [] {
  const said = keySentence(turn, words);
  if (!said) return [];
  const { text, terms } = said.sentence;
  const detail = distinct(terms).filter(({ kind, key }) => kind !== "date" && !words.subjects.includes(key));
  return {
    words: {
      text,
      detail,
      topic: [...words.topic, ...words.detail],
      subjects: words.subjects,
      mentioned: new Set([...words.mentioned, ...terms.map(({ key }) => key)]),
      isTime: false,
      premise: { bearing: share([...words.topic, ...words.detail], terms) },
      negated: NEGATION.test(text),
    },
    replaced: null,
    origin: "evidence",
    told: said.step,
    tellings: [said],
    cited: true,
    premises: [],
  };
}
