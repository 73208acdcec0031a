import type { Benchmark, Track } from "@/lib/core/benchmarks";
import { dimensionsOf, type JudgeRequest, judgePromptOf, OWN_VERSION, readJudgement } from "@/lib/core/scoring/judge";
import type { Question } from "./question";
import { sha256 } from "./reply-store";

export function verdictQuestion({ system, user, form }: JudgeRequest): Question {
  return { system, user, isReadable: (reply) => readJudgement(reply, form) !== null };
}

/** What verdicts must share, beside the model, to be ranked together. Null for a track that has no judge. */
export function judgeVersion(benchmark: Benchmark, track: Track): string | null {
  const prompt = judgePromptOf(benchmark, track);
  if (prompt?.version !== OWN_VERSION) return prompt?.version ?? null;
  return `${OWN_VERSION}/${sha256([prompt.instruction, dimensionsOf(benchmark, track)]).slice(0, 12)}`;
}
