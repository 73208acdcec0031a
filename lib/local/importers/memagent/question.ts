import { z } from "zod";
import { CONTEXT_LENGTHS } from "@/lib/core/benchmarks/context-lengths";
import { Id, type KeyTask, Text, WholeNumber } from "@/lib/core/bundle";

export const TRACK = "ruler-hotpotqa";

/** What a row of the dataset and a row of results have in common. */
export const Question = z.object({ input: Text, answers: z.tuple([Text], Text), num_docs: WholeNumber, index: Id });
type Question = z.infer<typeof Question>;

export const lengthOf = ({ num_docs }: Question): string => CONTEXT_LENGTHS.get(num_docs) ?? `${num_docs} documents`;

/** One question is asked at every length, so those tasks are one cluster. The harness scores only the first gold. */
export function taskOf(question: Question): KeyTask {
  const length = lengthOf(question);
  return {
    task: `${length}#${question.index}`,
    track: TRACK,
    slices: { length },
    cluster: `question ${question.index}`,
    question: question.input,
    gold: question.answers[0],
  };
}
