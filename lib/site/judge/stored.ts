import { storedJudge } from "@/lib/local/models/stored-judge";
import { StoredOpinions } from "@/lib/local/pipeline/opinions";
import type { StoredJudge } from "@/lib/local/pipeline/server-judge";
import { judgeModels } from "@/lib/site/store/judge-jobs";
import { findReplies } from "@/lib/site/store/judge-replies";

/** The stored verdicts and second opinions that count on a benchmark. Undefined where no job has finished on it. */
export async function siteJudgeOn(benchmark: string): Promise<StoredJudge | undefined> {
  const [judges, advisers] = [await judgeModels(benchmark, "verdicts"), await judgeModels(benchmark, "opinions")];
  if (judges.size + advisers.size === 0) return undefined;
  const opinions = advisers.size ? new StoredOpinions(advisers, findReplies) : undefined;
  return { ...storedJudge(({ id }) => judges.get(id), findReplies), opinions };
}
