import { type Answer, isObject } from "@/lib/core/bundle";
import { wordF1 } from "@/lib/core/language/words";
import { bestOf, byGold, type Grader } from "./grader";
import { comparedText, comparedWords } from "./numerals";

const matches = (answer: unknown, gold: unknown): number => Number(comparedText(answer) === comparedText(gold));

export const exact: Grader = byGold((answer, gold) => bestOf(gold, (accepted) => matches(answer, accepted)));

export const f1: Grader = byGold((answer, gold) => {
  if (typeof answer === "string" && answer === gold && answer.trim()) return 1;
  const said = comparedWords(answer);
  return bestOf(gold, (accepted) => wordF1(said, comparedWords(accepted)));
});

export const attributes: Grader = byGold((answer, gold) => {
  const wanted = isObject(gold) ? Object.entries(gold) : [];
  if (wanted.length === 0) return null;
  const given = structured(answer);
  const said = new Map(
    Object.entries(isObject(given) ? given : {}).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const right = wanted.filter(([name, value]) => {
    const accepted: unknown[] = Array.isArray(value) ? value : [value];
    const offered = said.get(name.toLowerCase());
    return offered !== undefined && [value, ...accepted].some((one) => matches(offered, one));
  });
  return right.length / wanted.length;
});

/** A model replies in text, so a list or an object often arrives as its JSON. */
export function structured(answer: Answer): unknown {
  if (typeof answer !== "string" || !/^\s*[[{]/.test(answer)) return answer;
  try {
    return JSON.parse(answer);
  } catch {
    return answer;
  }
}
