import { itemsOf, type Span } from "@/lib/core/language/lists";
import { implies } from "@/lib/core/language/related";
import { keysIn } from "@/lib/core/language/word-reader";
import { countOf, isWithin, sentencesIn, textAt, textBefore } from "./clauses";
import { isProse, keysAsked } from "./prose";
import { type Match, missed, unsure } from "./verdict";

const FILLER = "(?:(?:maybe|perhaps|possibly|else|an?|the|in|at|on|to|by|for|s?he|they|it|was|is|his|her|their) ){0,3}";
const OR = `["”'*.]{0,3},? or ${FILLER}["“'*]{0,3}`;
const ONLY_OR = new RegExp(`^(?:${OR}| ?/ ?)$`, "i");
const OR_AFTER = new RegExp(
  `^(?: (?:it|them|her|him))?${OR}(?!so\\b|more\\b|less\\b|similar\\b|other\\b|anything|something)(\\S+)`,
  "i",
);
const OR_BEFORE = new RegExp(`([^\\s,]+)${OR}$`, "i");
const ORS = /\bor\b|\//gi;
const MAYBE = /\b(?:maybe|perhaps|possibly|(?:could|might|may) (?:also )?(?:be|have been)|alternatively)\b|, or /gi;
const OFFERS_CHOICE =
  /\b(?:(?:one|any) of(?: the following| these)?:|candidates|possibilities|possible answers|guesses)/i;
const ASKS_FOR_ONE =
  /^(?:where|when|who|how (?:many|much|long|old)|(?:what|which)(?: \w*[^\Ws])? (?:is|was|did|does))\b/i;
/** For each item that is asked for, an answer may list so many, and then some more. */
const ENTRIES_FOR_EACH = 2;
const SPARE = 2;
const LONGEST_ENTRY = 30;

/** Whether only "or" and the like stand between two spans. */
export const areAlternatives = (text: string, one: Span, other: Span): boolean =>
  other.start - one.end < 30 && ONLY_OR.test(text.slice(one.end, other.start));

/** Whether "or" sets another candidate beside the gold, as in "Riga or Tartu". "Glad or happy" is one candidate. */
function hedges(text: string, marks: readonly Span[]): boolean {
  const marked = marks.flatMap((mark) => keysIn(textAt(text, mark)));
  const isRival = (word: string | undefined): boolean =>
    word !== undefined &&
    !/^(?:before|after|around)$/i.test(word) &&
    !keysIn(word).some((part) => marked.some((key) => implies(part, key)));
  return marks.some(
    ({ start, end }) =>
      isRival(OR_AFTER.exec(text.slice(end, end + 60))?.[1]) ||
      isRival(OR_BEFORE.exec(textBefore(text, start, 60))?.[1]),
  );
}

/** Whether the gold is one entry in a long list. Prose has commas for other reasons, so there only short entries count. */
function isOneOfMany(text: string, marks: readonly Span[], wanted: number, question: string): boolean {
  const asked = keysAsked(question);
  const spans = sentencesIn(text);
  // Most answers open with a short sentence of prose that holds the gold, and then nothing else need be read.
  const [opening] = spans;
  if (opening && marks.every((mark) => isWithin(mark, opening))) {
    const words = textAt(text, opening);
    const entries = itemsOf(words);
    if (
      entries.length <= wanted + SPARE &&
      !countOf(MAYBE, words) &&
      !OFFERS_CHOICE.test(words) &&
      isProse(words, entries, asked)
    )
      return false;
  }
  const sentences = spans.map((span) => {
    const words = textAt(text, span);
    const entries = itemsOf(words);
    return {
      words,
      entries,
      isBare: !isProse(words, entries, asked),
      holds: marks.some((mark) => isWithin(mark, span)),
    };
  });
  const holding = sentences.filter(({ holds }) => holds);
  if (holding.every(({ words }) => countOf(MAYBE, words)) && countOf(MAYBE, text) > Math.min(wanted, 2)) return true;
  const most = wanted * ENTRIES_FOR_EACH + SPARE;
  const mostBare = wanted === 1 && ASKS_FOR_ONE.test(question) ? most - 1 : most;
  const bare = sentences.filter(({ isBare }) => isBare);
  if (OFFERS_CHOICE.test(text.slice(0, 100))) return sentences.flatMap(({ entries }) => entries).length > wanted + 1;
  const listed = bare.flatMap(({ words, entries, holds }) =>
    holds || words.length <= 2 * LONGEST_ENTRY ? entries : entries.slice(-1),
  );
  if (sentences[0]?.isBare) return listed.length > mostBare;
  if (holding.every(({ isBare }) => isBare) && bare.length > most + SPARE) return true;
  const short = (entries: Span[]): number => entries.filter(({ start, end }) => end - start <= LONGEST_ENTRY).length;
  return holding.every(({ entries }) => short(entries) > most + SPARE || entries.length > 2 * most + SPARE);
}

/** "Three: a, b and c" or "Tartu. She moved…" commits to its opening, and so does an answer with only the gold in bold. */
function commitsTo(text: string, marks: readonly Span[]): boolean {
  const [start = 0, end = 0] = [marks[0]?.start, marks.at(-1)?.end];
  if (textBefore(text, start, 2) === "**" && countOf(/\*\*/g, text) === 2) return true;
  return start < 12 && /^(?: \w+){0,2}\W{0,2}(?: ?[:—–(]| - )/.test(text.slice(end, end + 40));
}

/** Takes back a right verdict where the answer has the gold only as one of its guesses. */
export function unlessGuessed(verdict: Match, text: string, gold: string, question: string): Match {
  const marks = verdict.marks.map(([start, end]) => ({ start, end }));
  if (text.includes(" or ") && countOf(ORS, text) > countOf(ORS, gold) && hedges(text, marks))
    return unsure(missed("vague", "The answer hedges between the gold and something else.", marks));
  if (countOf(/[,;\n.]| and /g, text) < 2 || commitsTo(text, marks)) return verdict;
  return isOneOfMany(text, marks, itemsOf(gold).length, question)
    ? unsure(missed("vague", "The gold is only one of many things that the answer offers.", marks))
    : verdict;
}
