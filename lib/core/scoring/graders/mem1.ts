import { type Answer, textOf } from "@/lib/core/bundle";
import { ASCII_PUNCTUATION, splitWords, wordF1 } from "@/lib/core/language/words";
import { total } from "@/lib/core/stats";
import { bestOf, byGold, type Grader } from "./grader";
import { spacedAsPython } from "./python-spaces";

/** Unlike MemAgent's, it keeps articles and turns "3,677" into two words. */
const wordsOf = (value: unknown): string[] =>
  splitWords(spacedAsPython(textOf(value)).toLowerCase().replace(ASCII_PUNCTUATION, " "));
const distinct = (words: string[]): string[] => [...new Set(words)];

/** The accepted answers of each objective. A flat list is those of a single question. */
function objectivesOf(gold: Answer): unknown[][] {
  if (!Array.isArray(gold)) return [[gold]];
  return gold.some(Array.isArray) ? gold.map((accepted) => [accepted].flat()) : [gold];
}

/** MEM1's rule: EM and F1 summed over the objectives, and 0 unless there is exactly one answer to each. */
export const mem1: Grader = byGold((answer, gold) => {
  const objectives = objectivesOf(gold);
  const parts = Array.isArray(answer) ? answer : textOf(answer).split(";");
  if (answer === "" || parts.length !== objectives.length) return { measures: { score: 0, em: 0, f1: 0 } };
  const said = parts.map(wordsOf);
  const sum = (compare: (said: string[], wanted: string[]) => number): number =>
    total(objectives.map((accepted, index) => bestOf(accepted, (one) => compare(said[index] ?? [], wordsOf(one)))));
  const em = sum((a, b) => Number(a.join(" ") === b.join(" ")));
  return { measures: { score: em / objectives.length, em, f1: sum((a, b) => wordF1(distinct(a), distinct(b))) } };
});
