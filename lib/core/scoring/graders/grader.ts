import type { Answer, Miss, Notice, Result, Task, Verdict } from "@/lib/core/bundle";

/** A verdict or a score passes at this value. */
export const PASS_MARK = 0.5;

export type Grade = {
  /** `score` runs from 0 to 1 and decides whether the task failed. Metrics name any others that they need. */
  measures: Record<string, number>;
  /** The part of the answer that was graded, where the rule extracts one. */
  extracted?: string;
  /** What kind of wrong the answer is, where the grader can tell. */
  miss?: Miss;
  /** The rule could easily be mistaken here, so a judge's verdict counts for more. */
  unsure?: boolean;
  /** Something in the upload that contradicts this grade, such as a reward that its own checks do not give. */
  notice?: Notice;
};

export type Grader = {
  /** Whether the grade follows by rule from the answer and the key, or rests on an outcome in the upload. */
  basis: "rule" | "upload";
  /** Whether it reads the gold, so that an upload with other gold is a mismatch. */
  usesGold: boolean;
  /** Null means ungraded: the record lacks what the rule needs. That is never a zero. */
  grade(result: Result, task: Task, serverVerdict?: Verdict): Grade | null;
};

/** A grader that compares an answer with the gold, and leaves the task ungraded without either. */
export function byGold(compare: (answer: Answer, gold: Answer, task: Task) => number | Grade | null): Grader {
  return {
    basis: "rule",
    usesGold: true,
    grade({ answer }, task) {
      const grade = answer === undefined || task.gold === undefined ? null : compare(answer, task.gold, task);
      return typeof grade === "number" ? { measures: { score: grade } } : grade;
    },
  };
}

/** For text graders, a list is several accepted answers, and the best of them counts. */
export function bestOf(gold: Answer, score: (accepted: unknown) => number): number {
  return Array.isArray(gold)
    ? gold.reduce<number>((best, accepted) => Math.max(best, score(accepted)), 0)
    : score(gold);
}
