import type { Span } from "@/lib/core/language/lists";
import { isFigure, keyOf, type Term, termsOf, wordsIn } from "@/lib/core/language/terms";
import { phrasesSaid } from "@/lib/core/language/words";
import { isWithin, textAt } from "./clauses";
import { endsOf } from "./final-answer";
import { findWords, NEGATION, type Text } from "./find-words";
import { listsGuesses, rivalOf } from "./guesses";
import { type Comparison, likelihoodOf } from "./likelihood";
import { bestChoice, itemsNeeded, shareOf, weightOf } from "./needs";
import { otherOptionIn } from "./options";
import { type Match, missed, quoted, stated, unsure } from "./verdict";

const ASKS_LOOSELY =
  /^\W{0,3}(?:why|how(?! many| much| long| old))\b|\b(?:feel|feelings?|describe|think|say|reaction|attitude|reason|advice)\b/i;
/** How many characters of an answer are read, and how many more for each word of the gold. */
const REACH = 1200;
const REACH_FOR_EACH = 150;
/** Below this, a judge's yes is more often leniency than a paraphrase that the rules missed. */
export const DOUBT = { from: 0.3, loose: 0.1 };
const OPENS_PROSE = /^(?:s?he|they|you|I|we|it|this|based|according)\b/i;
const SOME = 0.2;
const NOT_STATED = "The answer has none of the gold's words, nor any that mean the same.";

/** For a gold such as "The Who", in which no word bears meaning by itself. */
function matchPhrase(gold: string, text: string): Match {
  return text.length <= 4 * gold.length + 60 && phrasesSaid(text, [gold]).length
    ? stated("The answer has the gold word for word.", [{ start: 0, end: text.length }])
    : missed("wrong", NOT_STATED);
}

/** An answer can have all the gold's words and still not commit to them. */
function evasion({ gold, answer, items, hits, asked }: Comparison, question: string): Match | null {
  const other = otherOptionIn(answer, gold, question);
  if (other) return missed("wrong", `The answer picks the other option, ${quoted(answer.text, other)}.`, [other]);
  const fresh = [...hits].filter(({ key }) => !asked.has(key));
  const own = fresh.length ? fresh : [...hits];
  const rival = /\bor\b|\//.test(gold.text) ? undefined : rivalOf(answer.text, answer.terms, hits);
  if (rival)
    return unsure(
      missed("vague", `The answer hedges between the gold and ${quoted(answer.text, rival)}.`, [...own, rival]),
    );
  const isProse = (opening: Span): boolean => {
    const words = textAt(answer.text, opening);
    const echoes = answer.terms.filter((term) => isWithin(term, opening) && asked.has(term.key));
    return echoes.length >= 2 || (wordsIn(words).length >= 4 && (echoes.length > 0 || OPENS_PROSE.test(words)));
  };
  if (listsGuesses(answer.text, own, items.length, isProse))
    return unsure(missed("vague", "The gold is only one of many things that the answer lists.", own));
  return null;
}

export function matchWords(goldText: string, wholeText: string, question: string): Match {
  const gold: Text = { text: goldText, terms: termsOf(goldText) };
  if (!gold.terms.length) return matchPhrase(goldText, wholeText);
  const text = endsOf(wholeText, REACH + REACH_FOR_EACH * gold.terms.length);
  const answer: Text = { text, terms: termsOf(text) };
  const found = findWords(gold, answer);
  if (!found.some(({ credit }) => credit > 0)) return missed("wrong", NOT_STATED);

  const asked = new Set(wordsIn(question).map(keyOf));
  const listed = itemsNeeded(
    goldText,
    gold.terms,
    found.map(({ credit }) => credit),
    asked,
  );
  const items = listed.map(bestChoice);
  const hits = new Set<Term>(found.flatMap(({ by, isBroader }) => (isBroader ? [] : by)));
  const comparison = { gold, answer, found, items, hits, asked, isLoose: ASKS_LOOSELY.test(question) };
  const needs = items.flat();
  const marks = found.flatMap(({ by, isBroader }) => (isBroader ? [] : by.slice(0, 1)));
  const share = shareOf(needs);
  const chance = share > 0.999 ? 1 : likelihoodOf(comparison);

  const heaviest = Math.max(...items.map(weightOf));
  const absent =
    items.length > 1
      ? listed.find((_, at) => weightOf(items[at] ?? []) >= heaviest / 4 && shareOf(items[at] ?? []) < SOME)
      : undefined;
  const figure = needs.find(({ term, credit, weight }) => isFigure(term) && !credit && weight > 0.5);
  const otherFigure =
    figure && answer.terms.find((term) => term.kind === figure.term.kind && !hits.has(term) && !asked.has(term.key));
  if (otherFigure && share < 0.85 && needs.length <= 4) {
    const reason = `The answer has ${quoted(text, otherFigure)} where the gold has ${quoted(goldText, figure.term)}.`;
    return missed(otherFigure.days ? "wrong-date" : "wrong", reason, [otherFigure]);
  }
  const lacksNegation = NEGATION.test(goldText) && needs.length <= 3 && !NEGATION.test(text);
  if (chance >= 0.5 && lacksNegation) return unsure(missed("wrong", "The gold denies what the answer says.", marks));
  if (chance >= 0.5 && (!absent || comparison.isLoose)) {
    const reason =
      share > 0.999
        ? "The answer has all that the gold says."
        : "The answer has the gist of the gold, in its words or in related ones.";
    return evasion(comparison, question) ?? stated(reason, marks);
  }

  const lacking =
    absent ??
    needs.reduce((most, need) => (need.weight * (1 - need.credit) > most.weight * (1 - most.credit) ? need : most))
      .term;
  const isPartial = absent ? items.some((item) => shareOf(item) >= 0.3) : share >= 0.3;
  const verdict = isPartial
    ? missed("incomplete", `The answer has part of the gold, but not ${quoted(goldText, lacking)}.`, marks)
    : missed(
        found.some(({ isBroader }) => isBroader) ? "vague" : "wrong",
        `The answer lacks the gold's ${quoted(goldText, lacking)}.`,
        marks,
      );
  return chance >= (comparison.isLoose ? DOUBT.loose : DOUBT.from) ? unsure(verdict) : verdict;
}
