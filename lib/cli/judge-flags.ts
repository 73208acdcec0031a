import type { Command } from "commander";
import type { LocalWork } from "@/lib/local/pipeline";
import type { JudgeFlags } from "./local-judge";

export function withJudgeFlags(command: Command): Command {
  return command
    .option("--judge-endpoint <url>", "have a model judge the answers: an OpenAI-compatible address, with its /v1")
    .option("--judge-model <name>", "that model; its key, if it needs one, is read from OPENAI_API_KEY")
    .option("--judge-replies <file>", "keep its replies here, so that nothing is asked twice")
    .option("--judge-timeout <seconds>", "for each try (default: 120)")
    .option("--judge-concurrency <n>", "calls at a time (default: 4)")
    .option("--no-second-opinion", "do not ask it about facts in doubt, which sends it turns and entries of memory")
    .option("--dry-run", "only say how many calls and tokens the judge would take");
}

/** The work with the verdicts and second opinions of the judge that the flags name, if any. Null after a dry run. */
export async function judgedWork(work: LocalWork, flags: JudgeFlags): Promise<LocalWork | null> {
  if (!(flags.judgeEndpoint || flags.judgeModel || flags.judgeReplies || flags.dryRun)) return work;
  return (await import("./score-judge")).withJudge(work, flags);
}
