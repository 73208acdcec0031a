import type { Notice } from "@/lib/core/bundle";
import { formatCount } from "@/lib/core/format-count";
import { sameGold } from "../gold";
import { PASS_MARK } from "../graders/grader";
import { gradeVerdict } from "../graders/outcomes";
import { nonAnswerIn } from "../outcome";
import { type Check, percent } from "./check";
import { IMPLAUSIBLE_VERDICTS } from "./codes";

/**
 * Any judge slips now and then, and so does our own reading of a refusal. Verdicts are implausible only where the
 * accepted non-answers are this share of all non-answers, and this share of all that the judge accepted.
 */
const LEAST_OF_NON_ANSWERS = 0.5;
const LEAST_OF_ACCEPTED = 0.02;

/** A judge that accepts blanks, refusals and error messages has not read the answers. */
export function implausibleVerdicts(): Check {
  const count = { accepted: 0, nonAnswers: 0, both: 0 };
  let example: string | undefined;
  return {
    see(result, task, { matched }) {
      // A rubric marks other things than being right.
      const verdict = typeof result.verdict === "object" ? undefined : gradeVerdict(result.verdict)?.measures.score;
      if (verdict === undefined || task.unanswerable) return;
      const accepted = verdict >= PASS_MARK;
      count.accepted += Number(accepted);
      if (matched?.measures.score || !["refused", "error", undefined].includes(matched?.miss) || !nonAnswerIn(result))
        return;
      if (task.gold !== undefined && sameGold(task.gold, result.answer)) return;
      count.nonAnswers++;
      if (!accepted) return;
      count.both++;
      example ??= task.task;
    },
    notices(): Notice[] {
      const { accepted, nonAnswers, both } = count;
      if (both === 0 || both < LEAST_OF_NON_ANSWERS * nonAnswers || both < LEAST_OF_ACCEPTED * accepted) return [];
      return [
        {
          code: IMPLAUSIBLE_VERDICTS,
          severity: "warning",
          message: `The uploaded verdicts accept ${formatCount(both)} of the ${formatCount(nonAnswers)} answers that are blank, a refusal or an error message, such as task "${example}". That is ${percent(both / accepted)} of all that they accept, so the judge's figure has no rank.`,
          remedy:
            "Judge the answers again, with a prompt that counts a refusal as wrong. The server's own figures are not affected.",
        },
      ];
    },
  };
}

/** A harness that writes its failure where the answer belongs makes a fault of its own look like one of memory. */
export function errorsAsAnswers(): Check {
  let errors = 0;
  let example: string | undefined;
  return {
    see(result, task, { matched, outcome }) {
      if (result.error || (matched?.miss ?? outcome.miss) !== "error") return;
      errors++;
      example ??= task.task;
    },
    notices: () =>
      errors === 0
        ? []
        : [
            {
              code: "error-as-answer",
              severity: "warning",
              message:
                errors === 1
                  ? `The answer to task "${example}" is an error message. It is graded like any other answer.`
                  : `${formatCount(errors)} answers are error messages, such as that of task "${example}". They are graded like any other answer.`,
              remedy: "Mend what failed in the harness, and run every task again.",
            },
          ],
  };
}
