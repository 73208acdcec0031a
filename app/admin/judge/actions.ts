"use server";

import { z } from "zod";
import { ShortText } from "@/lib/site/api/paging";
import { requireAdmin } from "@/lib/site/auth/access";
import { NoFields, type Outcome, perform } from "@/lib/site/http/action";
import { JudgeSettings, saveJudgeSettings } from "@/lib/site/judge/settings";
import { startJudging } from "@/lib/site/judge/start";
import { testJudge } from "@/lib/site/judge/test-call";
import { recordEvent } from "@/lib/site/store/events";
import { stopJudgeJob } from "@/lib/site/store/judge-jobs";

const Flag = z.stringbool().default(false);

export async function saveJudgeAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(JudgeSettings.extend({ drafts: Flag }), form, async (viewer, settings) => {
    const admin = requireAdmin(viewer);
    await saveJudgeSettings(settings);
    await recordEvent(admin, { kind: "setting", summary: `set the server's judge to ${settings.model}` });
    return { done: "Saved. Nothing is sent until you test it or start a track." };
  });
}

export async function testJudgeAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(NoFields, form, async (viewer) => {
    requireAdmin(viewer);
    return { done: await testJudge() };
  });
}

const Order = z.object({
  kind: z.enum(["verdicts", "opinions"]).default("verdicts"),
  benchmark: ShortText,
  track: ShortText,
  model: ShortText,
  calls: z.coerce.number().int(),
  again: Flag,
});

export async function startJudgingAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(Order, form, async (viewer, order) => {
    const admin = requireAdmin(viewer);
    await startJudging(order);
    const { kind, benchmark, track, model } = order;
    const act = kind === "verdicts" ? "judge" : "give second opinions on";
    await recordEvent(admin, { kind: "benchmark", benchmark, summary: `had ${model} ${act} ${benchmark} ${track}` });
    return {};
  });
}

export async function stopJudgingAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(z.object({ job: ShortText }), form, async (viewer, { job }) => {
    requireAdmin(viewer);
    await stopJudgeJob(job);
    return {};
  });
}
