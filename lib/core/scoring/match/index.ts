import type { Miss, Task } from "@/lib/core/bundle";
import { givesDate } from "@/lib/core/language/dates";
import { type Term, termsOf } from "@/lib/core/language/terms";
import { isErrorMessage, isRefusal } from "./non-answers";

export { isErrorMessage, isRefusal };

export type Match = {
  right: boolean;
  miss: Miss | null;
  /** One plain sentence on why. */
  reason: string;
  /** Where the answer has the words that the verdict rests on. */
  marks: [start: number, end: number][];
};

const NOT_FREE_TEXT = new Set(["choice", "sequence", "attributes", "privacy", "reward", "call", "support", "mem1"]);
const missed = (miss: Miss, reason: string): Match => ({ right: false, miss, reason, marks: [] });
const same = (said: Term, wanted: Term): boolean =>
  said.days && wanted.days ? givesDate(said.days, wanted.days) : said.key === wanted.key;

/** Whether an answer states the gold. Null where the task has no text gold and is not unanswerable. */
export function matchAnswer(task: Task, answer: string): Match | null {
  if (task.options || task.protected || NOT_FREE_TEXT.has(task.grader ?? "")) return null;
  const golds = [task.gold].flat().flatMap((gold) => (typeof gold === "object" || gold === undefined ? [] : `${gold}`));
  if (!golds.length && !task.unanswerable) return null;
  if (!answer.trim()) return missed("refused", "The answer is blank.");
  if (isErrorMessage(answer)) return missed("error", "The answer is an error message.");
  if (task.unanswerable)
    return isRefusal(answer)
      ? { right: true, miss: null, reason: "The question has no answer, and this declines it.", marks: [] }
      : missed("should-decline", "The question has no answer, but this gives one.");
  const said = termsOf(answer);
  let closest = missed("wrong", "The answer does not state the gold.");
  for (const wanted of golds.map((gold) => termsOf(gold))) {
    const hits = wanted.flatMap((term) => said.find((other) => same(other, term)) ?? []);
    const marks = hits.map(({ start, end }): [number, number] => [start, end]).sort(([a], [b]) => a - b);
    const isDated = (terms: Term[]): boolean => terms.some(({ days }) => days);
    if (isDated(wanted) && isDated(said) && !isDated(hits)) closest = missed("wrong-date", "It gives another date.");
    else if (hits.length && hits.length >= 0.6 * wanted.length)
      return { right: true, miss: null, reason: "The answer states the gold.", marks };
    else if (hits.length) closest = missed("incomplete", "The answer states only part of the gold.");
  }
  return isRefusal(answer) ? missed("refused", "The answer declines to answer.") : closest;
}

/** A task's final status, where the upload has a verdict of its own. */
export function passesWith(match: Pick<Match, "right" | "miss">, uploadedVerdictPassed: boolean): boolean {
  return uploadedVerdictPassed && (match.right || match.miss === "wrong");
}
