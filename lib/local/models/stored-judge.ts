import type { Track } from "@/lib/core/benchmarks";
import { readJudgement } from "@/lib/core/scoring/judge";
import type { StoredJudge } from "@/lib/local/pipeline/server-judge";
import { judgeVersion } from "./judge";
import { questionKey } from "./question";
import type { FindReplies } from "./reply-store";

export function storedJudge(modelOn: (track: Track) => string | undefined, find: FindReplies): StoredJudge {
  return {
    nameOn(benchmark, track) {
      const [model, prompt] = [modelOn(track), judgeVersion(benchmark, track)];
      return model === undefined || prompt === null ? null : { model, prompt };
    },
    async judgements(asked) {
      const keyed = asked.map(({ model, request }) => ({ key: questionKey(model, request), form: request.form }));
      const replies = await find(keyed.map(({ key }) => key));
      return keyed.map(({ key, form }) => {
        const reply = replies.get(key);
        return reply === undefined ? null : readJudgement(reply, form);
      });
    },
  };
}
