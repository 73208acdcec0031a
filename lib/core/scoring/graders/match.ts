import { textOf } from "@/lib/core/bundle";
import { matchAnswer } from "../match";
import type { Grader } from "./grader";

/** Memboard's own verdict on a free-text answer: 1 if it states the gold, and otherwise 0 with the kind of miss. */
export const match: Grader = {
  basis: "rule",
  // It stands beside a judge's verdicts, where other gold in the upload is no reason to lose a rank.
  usesGold: false,
  grade({ answer }, task) {
    const verdict = answer === undefined ? null : matchAnswer(task, textOf(answer));
    return (
      verdict && { measures: { score: Number(verdict.right) }, miss: verdict.miss ?? undefined, unsure: verdict.unsure }
    );
  },
};
