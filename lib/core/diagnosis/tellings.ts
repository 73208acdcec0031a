import { flattened } from "@/lib/core/flattened";
import { Comparer, STATED } from "./comparison";
import type { FactWords } from "./fact-words";
import { type EpisodeRecord, type Said, type Turn, termsOfTurn } from "./record";
import { tellsTime } from "./time-words";
import { isVague, share } from "./words";

/** A turn with this share of a fact's detail told it. Keys reword what was said, so less is asked than of memory. */
const TOLD = 0.45;
/** Keys often cite the turn that opens a subject, and the detail follows within this many turns. */
const NEARBY = 2;

/** The turns that a task's evidence names. An id that is no turn's may be several ids in one. */
export function citedTurns(evidence: readonly string[], record: EpisodeRecord): Turn[] {
  const ids = evidence.flatMap((id) => (record.stepOfTurn(id) === undefined ? id.split(/[\s;,]+/) : id));
  return [...new Set(ids)].flatMap((id) => {
    const step = record.stepOfTurn(id);
    return (step !== undefined && record.transcript(step).items.find(({ turn }) => turn.id === id)?.turn) || [];
  });
}

/** A line in brackets, such as an image's caption. Many systems are never shown these. */
export const isAside = ({ sentence: { text } }: Said): boolean => text.startsWith("[") && text.endsWith("]");

/** The sentence of a turn that bears most on a fact. An aside counts only if it alone has the detail. */
export function keySentence({ said }: Turn, words: FactWords): Said | undefined {
  const detailIn = ({ sentence }: Said): number => (words.isTime ? 0 : share(words.detail, sentence.terms));
  const spoken = said.filter((one) => !isAside(one));
  const isSpoken = spoken.some((one) => detailIn(one) >= TOLD) || !said.some((one) => detailIn(one) >= TOLD);
  const bearing = (one: Said): number => {
    const { terms, text } = one.sentence;
    const detail = words.isTime ? 0.8 * Number(tellsTime(one.sentence)) : 2 * detailIn(one);
    // Among equals, a statement tells more than a question, and a long one more than a greeting.
    return detail + share(words.topic, terms) + Math.min(terms.length, 12) / 200 - (text.endsWith("?") ? 0.15 : 0);
  };
  const choices = isSpoken && spoken.length ? spoken : said;
  const bearings = choices.map(bearing);
  return choices[bearings.indexOf(bearings.reduce((most, next) => Math.max(most, next), -Infinity))];
}

/** Where the cited turns told a fact, the fullest telling first. Empty if the fact is not in their words. */
export function tellingsAmong(cited: readonly Turn[], words: FactWords, record: EpisodeRecord): Said[] {
  const shareIn = (turn: Turn): number => share(words.detail, termsOfTurn(turn));
  const best = (turns: readonly Turn[]): Said[] => {
    const most = Math.max(...turns.map(shareIn));
    const telling = turns.filter((turn) => shareIn(turn) >= most * STATED).sort((a, b) => shareIn(b) - shareIn(a));
    return telling.flatMap((turn) => keySentence(turn, words) ?? []);
  };
  // A date is seldom said. It follows from the session's own, so the cited turn tells it whatever its words.
  if (words.isTime) return cited.flatMap((turn) => keySentence(turn, words) ?? []);
  if (share(words.detail, flattened(cited.map(termsOfTurn))) >= TOLD) return best(cited);
  if (words.detail.every(isVague)) return [];
  const nearby = new Set<Turn>();
  for (const {
    position,
    said: [first],
  } of cited) {
    for (const { turn } of first ? record.transcript(first.step).items : [])
      if (Math.abs(turn.position - position) <= NEARBY) nearby.add(turn);
  }
  return best([...nearby].filter((turn) => shareIn(turn) >= TOLD));
}

/** Where a key without evidence has its fact told: in the step that it names, or else first before the question. */
export function tellingIn(
  record: EpisodeRecord,
  words: FactWords,
  step: number | undefined,
  asked: number | null,
): Said | undefined {
  const index = record.transcript(step);
  if (index.items.length === 0) return undefined;
  const comparer = new Comparer(words, [], index, record.isName);
  const found: { said: Said; score: number }[] = [];
  for (const said of comparer.candidates(index, TOLD)) {
    if (said.step > (step ?? asked ?? Infinity)) continue;
    const { detail, topic, flawed, ambiguous, someoneElses } = comparer.compare(said.sentence);
    const isSure = detail >= STATED && !flawed && !someoneElses && (!ambiguous || topic > 0 || !words.topic.length);
    const score = detail + Math.min(topic * 10, 0.5) - Number(someoneElses);
    if (isSure || (step !== undefined && detail >= TOLD)) found.push({ said, score });
  }
  const most = Math.max(...found.map(({ score }) => score));
  return found.filter(({ score }) => score >= most - 0.1).sort((a, b) => a.said.step - b.said.step)[0]?.said;
}
