import { textOf } from "@/lib/core/bundle";
import { countWords } from "@/lib/core/language/words";
import { type Check, percent } from "./check";

const FEWEST_TASKS = 20;
/** A short gold is often matched to the letter by an honest answer. A phrase of this many words seldom is. */
const PHRASE_WORDS = 4;
const SUSPECT_SHARE = 0.9;

/** Answers that repeat the gold to the letter, more often than any system that had to find its own words. */
export function copiedGold(): Check {
  const phrases = { tasks: 0, copied: 0 };
  const all = { tasks: 0, copied: 0 };
  return {
    see({ answer }, { gold, options }) {
      if (answer === undefined || gold === undefined || options) return;
      const copied = Number(textOf(answer).trim() === textOf(gold).trim());
      all.tasks++;
      all.copied += copied;
      if (typeof gold !== "string" || countWords(gold, PHRASE_WORDS) < PHRASE_WORDS) return;
      phrases.tasks++;
      phrases.copied += copied;
    },
    notices() {
      const suspect =
        phrases.tasks >= FEWEST_TASKS
          ? phrases.copied >= SUSPECT_SHARE * phrases.tasks && phrases
          : all.tasks >= 5 * FEWEST_TASKS && all.copied === all.tasks && all;
      if (!suspect) return [];
      const which = suspect === phrases ? `the answers whose gold has ${PHRASE_WORDS} words or more` : "the answers";
      const message = `${percent(suspect.copied / suspect.tasks)} of ${which} repeat the gold to the letter.`;
      return [
        {
          code: "copies-gold",
          severity: "warning",
          message,
          remedy: "Check that the harness wrote the system's answers, and not the key's.",
        },
      ];
    },
  };
}
