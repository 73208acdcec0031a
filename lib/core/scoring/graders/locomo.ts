import { type Task, textOf } from "@/lib/core/bundle";
import { stem } from "@/lib/core/language/porter";
import { ASCII_PUNCTUATION, overlap, splitWords, wholeWords, wordF1 } from "@/lib/core/language/words";
import { mean } from "@/lib/core/stats";
import { byGold, type Grader } from "./grader";
import { spacedAsPython } from "./python-spaces";

const DROPPED_WORDS = wholeWords("a|an|the|and");
const DECLINES = /no information available|not mentioned/;

function locomoTokens(text: string): string[] {
  return splitWords(spacedAsPython(text).toLowerCase().replace(ASCII_PUNCTUATION, "").replace(DROPPED_WORDS, " ")).map(
    stem,
  );
}

/** Each of the gold's comma pieces takes its best piece of the answer. Further pieces cost nothing. */
function piecewiseF1(answer: string, gold: string): number {
  const said = answer.split(",").map(locomoTokens);
  const best = (wanted: string[]): number => said.reduce((most, piece) => Math.max(most, wordF1(piece, wanted)), 0);
  return mean(gold.split(",").map(locomoTokens).map(best)) ?? 0;
}

function officialMeasures(answer: string, task: Task): Record<string, number> | null {
  if (task.unanswerable || task.track === "adversarial") return { score: Number(DECLINES.test(answer.toLowerCase())) };
  if (task.gold === undefined) return null;
  const gold = task.ability === "open-domain" ? (textOf(task.gold).split(";")[0] ?? "") : textOf(task.gold);
  const [said, wanted] = [locomoTokens(answer), locomoTokens(gold)];
  return {
    score: task.ability === "multi-hop" ? piecewiseF1(answer, gold) : wordF1(said, wanted),
    "gold-recall": overlap(said, wanted) / Math.max(1, wanted.length),
  };
}

/** To three decimals with ties to even, as Python rounds: 1/16 gives 0.062. */
function roundedAsHarness(score: number): number {
  const scaled = score * 1000;
  return (scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 1000;
}

/** LoCoMo's official F1. Where the harness recorded its own, `rounded` is what that should have been. */
export const locomoF1: Grader = {
  basis: "rule",
  usesGold: true,
  grade({ answer, measures: recorded }, task) {
    const measures = answer === undefined ? null : officialMeasures(textOf(answer), task);
    if (measures && recorded?.f1 !== undefined) measures.rounded = roundedAsHarness(measures.score ?? 0);
    return measures && { measures };
  },
};

function mem0Tokens(value: unknown): string[] {
  const text = spacedAsPython(textOf(value)).toLowerCase();
  return [...new Set(splitWords(text.replace(/[.,!?]/g, " ")))];
}

/** The F1 of mem0's harness: sets of words, with no stemming and no rule by category. */
export const mem0F1: Grader = byGold((answer, gold) => wordF1(mem0Tokens(answer), mem0Tokens(gold)));

/** The session that an id such as `D3:7`, `S3` or `session_3` begins by naming. */
export function sessionNamed(id: string): number | undefined {
  const [, turnOf, whole] = id.match(/^(?:D(\d+):|(?:S|session_)(\d+)$)/) ?? [];
  return (turnOf ?? whole) === undefined ? undefined : Number(turnOf ?? whole);
}

/** The share of the evidence's sessions among those retrieved. Retrieved text without such ids cannot be graded. */
export const sessionRecall: Grader = {
  basis: "rule",
  usesGold: false,
  grade({ answer, retrieved }, { evidence }) {
    if (!Array.isArray(retrieved) || !evidence) return null;
    const found = retrieved.flatMap((item) => (typeof item === "string" ? [] : (sessionNamed(item.id ?? "") ?? [])));
    const retrievedNothing = retrieved.length === 0 && answer === undefined;
    if (found.length === 0 && !retrievedNothing) return null;
    const wanted = new Set(evidence.flatMap((id) => sessionNamed(id) ?? []));
    return { measures: { score: mean([...wanted].map((session) => Number(found.includes(session)))) ?? 1 } };
  },
};
