import type { Notice } from "@/lib/core/bundle";

/** One trial of one task, as two runs can be compared on it. */
export type TaskOutcome = { answer: string | null; passed: boolean };

const FEWEST_FIXED = 3;
/** An honest second run of a model changes some answers that were right. With fewer right ones, chance could spare them all. */
const FEWEST_KEPT = 20;

/** A resubmission in which only the failures were run again: every right answer is the same to the letter, and some wrong ones are now right. */
export function selectiveRerun(
  pairs: Iterable<[earlier: TaskOutcome, later: TaskOutcome]>,
  earlierRun: string,
): Notice | null {
  let [kept, fixed] = [0, 0];
  for (const [earlier, later] of pairs) {
    if (earlier.passed && (!later.passed || earlier.answer !== later.answer)) return null;
    if (earlier.passed) kept++;
    else if (later.passed && earlier.answer !== later.answer) fixed++;
  }
  if (fixed < FEWEST_FIXED || kept < FEWEST_KEPT) return null;
  return {
    code: "selective-rerun",
    severity: "warning",
    message: `Since ${earlierRun}, ${fixed} wrong answers became right, and none of the ${kept} right ones changed by a letter.`,
    remedy:
      "Running only the failures again inflates a score. Run every task again, or upload each attempt as a trial.",
  };
}
