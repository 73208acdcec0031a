import fc from "fast-check";
import { expect, test } from "vitest";
import { keyOf, keyOfLetters } from "./keys";
import { keysIn, WordReader } from "./word-reader";
import { countWords, splitWords } from "./words";

function wordsOf(text: string) {
  const words = [];
  for (const word = new WordReader(text); word.next(); )
    words.push([text.slice(word.start, word.end), word.key, word.hasCapital]);
  return words;
}

test("words, numbers and signs are read in any script", () => {
  expect(wordsOf("Zoë’s 3rd café: €1,250.50 at 07:00 🙂 東京").map(([word]) => word)).toEqual(
    "Zoë s 3rd café € 1,250.50 at 07:00 東 京".split(" "),
  );
  expect(keysIn("The two geese, and THE 2 Geese")).toEqual(["2", keyOf("goose"), "2", keyOf("goose")]);
});

test("a text gives back the words that it was made of, each with its own key", () => {
  const word = fc.string({ unit: fc.constantFrom(..."aebstAZzÉéß"), minLength: 1, maxLength: 14 });
  const gap = fc.constantFrom(" ", "’", " — ", "\n", "@[`{", "🙂");
  fc.assert(
    fc.property(fc.array(fc.tuple(word, gap)), (pairs) => {
      const expected = pairs.map(([one]) => [one, keyOf(one), /^\p{Lu}/u.test(one)]);
      expect(wordsOf(pairs.flat().join(""))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("words that share a slot of the cache keep their own keys", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  // These are more than there are slots, and of the longest kind, which differ only in their last bits.
  const words = ["zzzzzzz", "yzzzzzz"].flatMap((lead) =>
    letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => lead + a + b + c))),
  );
  expect(words.filter((word) => keyOfLetters(word, 0, word.length) !== keyOf(word))).toEqual([]);
});

test("counting words agrees with listing them, and stops where it is told to", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a. \n\u00a0") }), fc.nat(4), (text, most) => {
      expect(countWords(text, most)).toBe(Math.min(most, splitWords(text).length));
      expect(countWords(text)).toBe(splitWords(text).length);
    }),
    { seed: 1 },
  );
});
