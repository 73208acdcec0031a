import { codeQaKeywords, codeQaVerdicts, drNotes } from "./fact-keywords";
import type { Grader } from "./grader";
import { prediction } from "./prediction";

export const agentGraders: Record<string, Grader> = {
  "codeqa-keywords": codeQaKeywords,
  "codeqa-verdicts": codeQaVerdicts,
  "dr-notes": drNotes,
  prediction,
};
