import type { Grader } from "./grader";
import { aime, identical } from "./literal";
import { locomoF1, mem0F1, sessionRecall } from "./locomo";

export const conversationGraders: Record<string, Grader> = {
  aime,
  identical,
  "locomo-f1": locomoF1,
  "mem0-f1": mem0F1,
  "session-recall": sessionRecall,
};
