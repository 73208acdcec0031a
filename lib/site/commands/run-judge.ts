import type { Member } from "@/lib/site/auth/access";
import { type JudgeSettings, saveJudgeSettings } from "@/lib/site/judge/settings";
import { startJudging } from "@/lib/site/judge/start";
import { recordEvent } from "@/lib/site/store/events";

export { stopJudgeJob } from "@/lib/site/store/judge-jobs";

export async function setJudge(admin: Member, settings: JudgeSettings): Promise<void> {
  await saveJudgeSettings(settings);
  await recordEvent(admin, { kind: "setting", summary: `set the server's judge to ${settings.model}` });
}

export async function judgeTrack(admin: Member, order: Parameters<typeof startJudging>[0]): Promise<void> {
  await startJudging(order);
  const { kind, benchmark, track, model } = order;
  const act = kind === "opinions" ? "give second opinions on" : "judge";
  await recordEvent(admin, {
    kind: "benchmark",
    benchmark,
    summary: `had ${model} ${act} the track ${track} of ${benchmark}`,
  });
}
