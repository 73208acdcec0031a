import { isObject, textOf } from "@/lib/core/bundle";
import { phrasesSaid } from "@/lib/core/language/words";
import { byGold, type Grader } from "./grader";
import { attributes } from "./text";

/**
 * The gold gives the accepted words for each point that a reply must address, such as `cause` and `feeling`.
 * A point is lost if the reply also names one of its `metadata.rivals`, so listing every guess earns nothing.
 */
export const support: Grader = byGold((answer, gold, { metadata }) => {
  if (!isObject(gold) || Object.keys(gold).length === 0) return null;
  const rivals = isObject(metadata?.rivals) ? metadata.rivals : {};
  const names = (words: unknown): boolean => phrasesSaid(textOf(answer), [words].flat().map(textOf)).length > 0;
  const points = Object.entries(gold).map(
    ([point, words]) => [point, Number(names(words) && !names(rivals[point]))] as const,
  );
  return { measures: { ...Object.fromEntries(points), score: Math.min(...points.map(([, met]) => met)) } };
});

/** A tool call succeeds only if every argument is right. */
export const call: Grader = {
  ...attributes,
  grade(result, task) {
    const grade = attributes.grade(result, task);
    return grade && { measures: { score: Number(grade.measures.score === 1) } };
  },
};
