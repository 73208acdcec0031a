import { SAME_WORDS } from "./lexicon";
import irregularForms from "./wordnet/forms.json";

const LEMMAS = new Map([
  ...Object.entries(irregularForms),
  ...SAME_WORDS.flatMap(([first = "", ...rest]) => rest.map((word): [string, string] => [word, first])),
]);

/** The base of a lower-case word that no stemmer would find: "go" for "went", "mother" for "moms". Others stay as they are. */
export function lemmaOf(word: string): string {
  return LEMMAS.get(word) ?? (word.endsWith("s") ? LEMMAS.get(word.slice(0, -1)) : undefined) ?? word;
}

/** The way back: each such base with all the words that stand for it, itself included. */
export const FORMS_OF_LEMMA = new Map<string, string[]>();
for (const [form, lemma] of LEMMAS) FORMS_OF_LEMMA.set(lemma, [...(FORMS_OF_LEMMA.get(lemma) ?? [lemma]), form]);
