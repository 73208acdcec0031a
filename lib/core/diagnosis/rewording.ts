import { implies, isShortFor } from "@/lib/core/language/related";
import type { Sentence } from "@/lib/core/language/sentences";
import type { FactWords } from "./fact-words";
import { findTerm, type Term, weightOf } from "./words";

/**
 * The terms of a fact's detail that a sentence gives in other words: "puppy" for "dog", or "NYC" for "New York City".
 * Each is returned with the detail's key and the sentence's position. A word that the telling or the question also has
 * stands for itself, and so for nothing else.
 */
export function rewordingsIn({ text, terms }: Sentence, words: FactWords, told: readonly Term[]): Term[] {
  const own = terms.filter((term) => !words.mentioned.has(term.key));
  const missing = words.detail.filter((term) => !findTerm(terms, term));
  const names = words.detail.filter(({ kind }) => kind === "name");
  const written = (term: Term, within: string): string => within.slice(term.start, term.end);
  const ownNames = own.filter(({ kind, start }) => kind === "name" && start > 0);

  return missing.flatMap((wanted) => {
    const isLongForm = (at: number): boolean =>
      [2, 3].some((count) =>
        isShortFor(
          written(wanted, words.text),
          ownNames.slice(at, at + count).map((term) => written(term, text)),
        ),
      );
    const found =
      own.find(
        (term) =>
          names.includes(wanted) &&
          isShortFor(
            written(term, text),
            names.map((name) => written(name, words.text)),
          ),
      ) ??
      ownNames.find((_, at) => wanted.kind === "name" && isLongForm(at)) ??
      own.find(
        (term) =>
          weightOf(term) === 1 && weightOf(wanted) === 1 && !findTerm(told, term) && implies(term.key, wanted.key),
      );
    return found ? { ...wanted, start: found.start, end: found.end } : [];
  });
}
