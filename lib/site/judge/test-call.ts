import { builtInBenchmarks } from "@/lib/core/benchmarks";
import { type JudgeRequest, judgeRequest, readJudgement } from "@/lib/core/scoring/judge";
import { ChatModel } from "@/lib/local/models/chat-model";
import { ModelError } from "@/lib/local/models/model-error";
import { promptOf } from "@/lib/local/models/question";
import { Refusal } from "@/lib/site/store/refusal";
import { explainFailure } from "./failure";
import { requireJudgeSettings } from "./settings";

/** An invented answer that is plainly right. It holds nothing of any run. */
const TASK = { task: "test", question: "Which city did Ada move to?", gold: "Lisbon" };
const ANSWER = "She moved to Lisbon in March.";

function sampleRequest(): JudgeRequest {
  for (const benchmark of builtInBenchmarks) {
    for (const track of benchmark.tracks) {
      const request = judgeRequest({ benchmark, track, task: TASK, result: { answer: ANSWER } });
      if (request?.form.scale === "binary") return request;
    }
  }
  throw new Error("No built-in track has a judge of right and wrong.");
}

/** Puts one prompt to the saved judge and stores nothing. Returns its verdict in words, or refuses with what went wrong. */
export async function testJudge(): Promise<string> {
  const settings = await requireJudgeSettings();
  const request = sampleRequest();
  const started = performance.now();
  const reply = await new ChatModel({ ...settings, retries: 0 }).askWhole(promptOf(request)).catch((error: unknown) => {
    if (!(error instanceof ModelError)) throw error;
    const remedy = error.kind === "unavailable" ? " Check the address and that its server is up, then test again." : "";
    throw new Refusal("conflict", explainFailure(error) + remedy);
  });
  const seconds = Math.ceil((performance.now() - started) / 100) / 10;
  const judgement = readJudgement(reply, request.form);
  if (!judgement)
    throw new Refusal("conflict", `${settings.model} replied, but with no verdict: ${reply.slice(0, 400)}`);
  const reason = judgement.reason ? ` Its reason: ${judgement.reason.slice(0, 400)}` : "";
  if (!judgement.verdict) throw new Refusal("conflict", `${settings.model} marked a right answer as wrong.${reason}`);
  return `It works: ${settings.model} marked a right answer as correct within ${seconds} s.${reason}`;
}
