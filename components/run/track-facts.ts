import { countOf, formatCount } from "@/components/ui/format";
import type { TrackReport } from "@/lib/core/bundle";

/** A line on how much of a track a run answered, and at what cost. */
export function factsOf({ answered, expected, answerWords, contextChars, usage, reliability }: TrackReport): string {
  const facts = [
    expected === null || expected === answered
      ? countOf(answered, "task")
      : `${formatCount(answered)} of ${countOf(expected, "task")}`,
    answerWords !== null && !reliability && `${countOf(Math.round(answerWords), "word")} an answer`,
    contextChars && `${formatCount(contextChars)} characters retrieved`,
    usage.inputTokens !== null && `${formatCount(usage.inputTokens)} input tokens`,
    usage.costUsd !== null && `$${usage.costUsd.toPrecision(2)} a task`,
  ];
  return facts.filter(Boolean).join(" · ");
}
