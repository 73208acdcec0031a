import { textOf } from "@/lib/core/bundle";
import { phrasesSaid, splitWords } from "@/lib/core/language/words";
import { bestOf, byGold, type Grader } from "./grader";
import { withPlainNumbers } from "./numerals";

/** "B", "(b)" or "B. Lisbon". */
const OPENING_LETTER = [/^[\s*"'([]*([a-z])[\s*"')\].:]*$/i, /^[\s*]*\(?([a-z])[).:][\s*]/i];
/** "The answer is B because…", but not the words in "A dog" or "I think". */
const STATED_LETTER =
  /\b(?:[Aa]nswer|ANSWER|[Oo]ption|[Cc]hoice)(?: is)?[\s:*]*\(?(?![AI]\s+(?!because|since)[a-z])([A-Z])(?![\w'’])/;
const BRACKETED_LETTER = /\(([A-Z])\)/g;
/** "B or C" given as the answer. */
const HEDGE = /(?:^|\bis|:)[\s*]*\(?[A-Z]\)?\s+or\s+\(?[A-Z]\b/;
const LISTED_OPTION = /(?:^|\s)\(?([A-Z])[).:]\s+(.+?)(?=\s+\(?[A-Z][).:]\s|\s*$)/gm;

const letterAt = (index: number): string => String.fromCharCode(65 + index);

function letterIn(text: string): string | undefined {
  if (HEDGE.test(text)) return undefined;
  const stated = [...OPENING_LETTER, STATED_LETTER].map((form) => text.match(form)?.[1]).find(Boolean);
  const [bracketed, another] = new Set(Array.from(text.matchAll(BRACKETED_LETTER), ([, letter]) => letter));
  return stated?.toUpperCase() ?? (another ? undefined : bracketed);
}

/** The task's `options`, or those that its question lists as "A) …", "B) …". */
function optionsOf(options: string[] | undefined, question = ""): string[] {
  if (options) return options;
  const listed: string[] = [];
  for (const [, letter, text = ""] of question.matchAll(LISTED_OPTION)) {
    if (letter === letterAt(listed.length)) listed.push(text);
  }
  return listed.length > 1 ? listed : [];
}

const says = (text: string, phrase: string): boolean =>
  phrasesSaid(withPlainNumbers(text), [withPlainNumbers(phrase)]).length > 0;
const withoutArticle = (text: string): string => text.replace(/^(?:a|an|the)\s+(?=\S)/i, "");
const sameWords = (a: string, b: string): boolean => says(a, withoutArticle(b)) && says(b, withoutArticle(a));

/** The one option that a text names. Naming two, neither part of the other, names none. */
function named(text: string, options: string[]): string | undefined {
  const whole = options.findIndex((option) => sameWords(text, option));
  if (whole >= 0) return letterAt(whole);
  const letter = letterIn(text);
  if (letter) return letter;
  const said = options.filter((option) => says(text, withoutArticle(option)));
  const longest = said.filter((option) => !said.some((other) => other !== option && says(other, option)));
  return longest.length === 1 ? letterAt(options.indexOf(longest[0] ?? "")) : undefined;
}

export const choice: Grader = byGold((answer, gold, task) => {
  const options = optionsOf(task.options, task.question);
  const said = textOf(answer).trim();
  const chosen = named(said, options);
  return bestOf(gold, (accepted) => {
    const wanted = textOf(accepted).trim();
    const right = named(wanted, options);
    if (right && chosen) return Number(right === chosen);
    // With no list of options, the gold's own words are all that there is to go by.
    const words = right ? splitWords(wanted).slice(1).join(" ") : wanted;
    return Number(options.length === 0 && words !== "" && says(said, withoutArticle(words)));
  });
});
