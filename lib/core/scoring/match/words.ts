import { flattened } from "@/lib/core/flattened";
import { mayHoldDate } from "@/lib/core/language/dates";
import { isFigure, type Term, termsOf, undatedTermsOf } from "@/lib/core/language/terms";
import { phrasesSaid } from "@/lib/core/language/words";
import { evasionIn, swapIn } from "./conflicts";
import { endsOf } from "./final-answer";
import { findWords, type Text } from "./find-words";
import { type Comparison, likelihoodOf } from "./likelihood";
import { bestChoice, itemsNeeded, type Need, shareOf, weightOf } from "./needs";
import { keysAsked } from "./prose";
import { type Match, missed, quoted, stated, unsure } from "./verdict";

const ASKS_LOOSELY =
  /^\W{0,3}(?:why|how(?! many| much| long| old))\b|^what (?:did|does|do) (?:\w+ ){1,3}(?:feel|think|say)\b|\b(?:reaction|attitude|reason|advice)\b/i;
/** How many characters of an answer are read, and how many more for each word of the gold. */
const REACH = 1200;
const REACH_FOR_EACH = 150;
/** Below this chance, a judge's yes is more often leniency than a paraphrase that the rules missed. */
const DOUBT = 0.3;
/** With less than this share of its words, an item is absent. */
const SOME = 0.25;
const NOT_STATED = "The answer has none of the gold's words, nor any that mean the same.";

/** For a gold such as "The Who", in which no word bears meaning by itself. */
function matchPhrase(gold: string, text: string): Match {
  return text.length <= 4 * gold.length + 60 && phrasesSaid(text, [gold]).length
    ? stated("The answer has the gold word for word.", [{ start: 0, end: text.length }])
    : missed("wrong", NOT_STATED);
}

const lackOf = ({ weight, credit }: Need): number => weight * (1 - credit);

/** Compares an answer with a gold that is a name, a phrase, a sentence or a list. */
export function matchWords(goldText: string, wholeText: string, question: string): Match {
  const gold: Text = { text: goldText, terms: mayHoldDate(goldText) ? termsOf(goldText) : undatedTermsOf(goldText) };
  if (!gold.terms.length) return matchPhrase(goldText, wholeText);
  const text = endsOf(wholeText, REACH + REACH_FOR_EACH * gold.terms.length);
  const answer: Text = { text, terms: gold.terms.some(isFigure) ? termsOf(text) : undatedTermsOf(text) };
  const found = findWords(gold, answer);
  if (!found.some(({ credit }) => credit > 0)) return missed("wrong", NOT_STATED);

  const asked = keysAsked(question);
  const listed = itemsNeeded(gold, found, asked);
  const items = listed.map(bestChoice);
  const telling = found.filter(({ isBroader }) => !isBroader);
  const hits = new Set<Term>();
  const firsts: Term[] = [];
  for (const { by } of telling) {
    for (const term of by) hits.add(term);
    if (by[0]) firsts.push(by[0]);
  }
  const fresh = firsts.filter(({ key }) => !asked.has(key));
  const marks = fresh.length ? fresh : firsts;
  const isLoose = ASKS_LOOSELY.test(question);
  const needs = flattened(items);
  const comparison: Comparison = { gold, answer, found, items, needs, hits, asked, isLoose };
  const isWhole = needs.every(({ credit }) => credit === 1);
  const chance = isWhole ? 1 : likelihoodOf(comparison);

  const heaviest = Math.max(...items.map(weightOf));
  const isAbsent = (item: Need[] = []): boolean => weightOf(item) >= heaviest / 4 && shareOf(item) < SOME;
  const absent = items.length > 1 ? listed.find((_, at) => isAbsent(items[at])) : undefined;
  const swap = absent ? null : swapIn(comparison);
  if (chance >= 0.5 && (!absent || (isLoose && items.length < 3))) {
    const reason = isWhole ? "The answer has all that the gold says." : "The answer has the gist of the gold.";
    return swap ?? evasionIn(comparison, question) ?? stated(reason, marks);
  }
  if (swap) return chance >= DOUBT ? swap : { ...swap, unsure: false };

  const lacking = quoted(
    goldText,
    absent ?? needs.reduce((most, need) => (lackOf(need) > lackOf(most) ? need : most)).term,
  );
  const verdict = items.some((item) => shareOf(item) >= SOME)
    ? missed("incomplete", `The answer has part of the gold, but not ${lacking}.`, marks)
    : missed(telling.length < found.length ? "vague" : "wrong", `The answer lacks the gold's ${lacking}.`, marks);
  return chance >= DOUBT ? unsure(verdict) : verdict;
}
