import { NEGATION } from "@/lib/core/language/lexicon";
import { isShortFor, relationOf } from "@/lib/core/language/related";
import { isCognate, isMisspelt } from "@/lib/core/language/spelling";
import type { Term } from "@/lib/core/language/terms";
import { textAt, textBefore } from "./clauses";
import { fitOf } from "./date";
import { WEIGHTS } from "./weights";

export type Text = { text: string; terms: readonly Term[] };
/** The answer's words that give one word of the gold, and how much of it they give, from 0 to 1. */
export type Found = { credit: number; by: Term[]; isBroader?: boolean };

const DENIES =
  /(?:\b(?:not(?! only| just)|never|neither|nor|no longer|rather than|instead of|other than)|n['’]t(?! only| just))(?: (?!but\b|and\b|because\b)[\w'’]+){0,3} ["“'*]{0,2}$/i;
const NOTHING: Found = { credit: 0, by: [] };
const LONGEST_INITIALS = 7;

const isDenied = (text: string, { start }: Term): boolean => DENIES.test(textBefore(text, start, 50));

function creditFor(said: Term, wanted: Term): number {
  if (said.days || wanted.days) {
    if (said.days && wanted.days) return Number(fitOf(said.days, wanted.days) === "gives");
    return Number((said.digits ?? said.key) === (wanted.digits ?? wanted.key));
  }
  const relation = relationOf(said.key, wanted.key);
  if (relation === "same") return 1;
  if (relation === "opposite") return 0;
  if (relation) return WEIGHTS.credit[relation];
  if (isMisspelt(said.key, wanted.key)) return WEIGHTS.credit.misspelt;
  return isCognate(said.key, wanted.key) ? WEIGHTS.credit.cognate : 0;
}

/** The words from `at` on that one word stands for: "board games" for "boardgames", or "New York" for "NYC". */
function speltOut(word: string, key: string, { text, terms }: Text, at: number): Term[] | null {
  const [first, second] = [terms[at], terms[at + 1]];
  if (!first || !second || text[first.start]?.toLowerCase() !== word[0]?.toLowerCase()) return null;
  if (second.start === first.end + 1 && key.endsWith(second.key) && word.length > 5) {
    const joined = textAt(text, first).toLowerCase() + second.key;
    if (joined === key) return [first, second];
  }
  if (first.kind !== "name" || word.length > LONGEST_INITIALS) return null;
  for (let last = Math.min(at + 4, terms.length - 1); last > at; last--) {
    const name = text.slice(first.start, terms[last]?.end).split(/[\s:-]+/);
    if (!name.some((part) => /[,;.]/.test(part)) && isShortFor(word, name)) return terms.slice(at, last + 1);
  }
  return null;
}

/** For each word of the gold, where the answer gives it. Words that the answer denies give nothing. */
export function findWords(gold: Text, answer: Text): Found[] {
  const mayDeny =
    /n['’]t|\b(?:not|never|neither|nor|longer|than|instead)\b/i.test(answer.text) && !NEGATION.test(gold.text);
  const said = mayDeny ? answer.terms.filter((term) => !isDenied(answer.text, term)) : answer.terms;
  const keys = gold.terms.map(({ key }) => key);
  const found = gold.terms.map((wanted): Found => {
    const same = wanted.days ? [] : said.filter(({ key }) => key === wanted.key);
    if (same.length) return { credit: 1, by: same };
    let best = NOTHING;
    for (const term of said) {
      const credit = creditFor(term, wanted);
      // A word that is itself in the gold cannot stand in for another.
      if (credit > best.credit && (term.days || !keys.includes(term.key)))
        best = { credit, by: [term], isBroader: credit === WEIGHTS.credit.broader };
    }
    return best;
  });
  const kept = { text: answer.text, terms: said };
  gold.terms.forEach((wanted, at) => {
    if (found[at]?.credit === 1) return;
    said.forEach((term, place) => {
      if (term.key[0] !== wanted.key[0]) return;
      const long = speltOut(textAt(gold.text, wanted), wanted.key, kept, place);
      if (long) found[at] = { credit: 1, by: long };
      const short = speltOut(textAt(answer.text, term), term.key, gold, at);
      if (short) found.fill({ credit: 1, by: [term] }, at, at + short.length);
    });
  });
  return found;
}
