import type { Result, Task } from "@/lib/core/bundle";
import { isFigure, type Term, termsOf } from "@/lib/core/language/terms";
import { contradicts, coverage, isDenied, marksOf } from "./match";
import { acceptedAnswers } from "./needs";
import { mayState } from "./screen";
import { NEGATION, type Sought, sameTerm, soughtOf, weightOf, YES_OR_NO } from "./sought";
import type { Mark } from "./types";

/** An answer must have more of the gold than a passage must of a fact, since nothing else vouches for it. */
const RESTATED = 0.66;
/** A longer answer could hold the gold by chance. */
const LONGEST_ANSWER = 1200;
const NOT_FREE_TEXT = new Set(["choice", "sequence", "attributes", "privacy", "reward", "judge"]);
const REFUSAL =
  /\b(?:(?:do|does|did|can|could)(?: ?not|n?['’]t) (?:know|recall|remember|say|tell|find|mention|specify)|no (?:information|mention|record)|not (?:sure|mentioned|specified|stated|provided))/i;

/** Where an unjudged free-text answer states the gold in other words. Null if it does not. */
export function restatedGold(task: Task, result: Result, extracted: string | undefined): Mark[] | null {
  const answer = extracted ?? (typeof result.answer === "number" ? String(result.answer) : result.answer);
  if (typeof answer !== "string" || answer.length > LONGEST_ANSWER) return null;
  if (result.verdict !== undefined || result.reward !== undefined || result.checks) return null;
  if (task.options || task.protected || NOT_FREE_TEXT.has(task.grader ?? "")) return null;

  for (const gold of acceptedAnswers(task)) {
    const expected = YES_OR_NO.exec(gold);
    const given = expected && YES_OR_NO.exec(answer);
    if (expected && given && /y/i.test(expected[1] ?? "") === /y/i.test(given[1] ?? "")) return [[0, given[0].length]];
    if (expected || !mayState(answer, gold, task.question ?? "", RESTATED)) continue;
    const said = termsOf(answer);
    const hits = stating(soughtOf(gold, { question: task.question }), answer, said);
    const old = task.facts?.flatMap(({ replaces }) => termsOf(replaces ?? "")) ?? [];
    // "From Lisbon to Porto" ends on the old value.
    const last = said.findLast((term) => hits?.includes(term) || old.some((other) => sameTerm(term, other)));
    if (hits && last && hits.includes(last)) return marksOf(hits);
  }
  return null;
}

function stating(sought: Sought, answer: string, said: Term[]): Term[] | null {
  const { share, hits } = coverage(sought.value, said, weightOf);
  if (share < RESTATED || contradicts(sought, said)) return null;
  for (const figure of sought.value.filter(isFigure)) {
    if (!hits.some((hit) => sameTerm(hit, figure))) return null;
    const rivals = said.filter(
      ({ kind, key }) => kind === figure.kind && (kind === "date" || !sought.mentioned.has(key)),
    );
    if (rivals[0] && rivals[0].start < Math.min(...hits.filter(isFigure).map(({ start }) => start))) return null;
  }
  if (sought.negated) return NEGATION.test(answer) ? hits : null;
  const hedges = ({ start, end }: Term): boolean =>
    /\bor $/.test(answer.slice(0, start)) || /^,? or\b/.test(answer.slice(end));
  if (!/\bor\b/.test(sought.text) && hits.some(hedges)) return null;
  return REFUSAL.test(answer) || hits.some(({ start }) => isDenied(answer, start)) ? null : hits;
}
