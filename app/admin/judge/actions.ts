"use server";

import { z } from "zod";
import { ShortText } from "@/lib/site/api/paging";
import { requireAdmin } from "@/lib/site/auth/access";
import { judgeTrack, setJudge, stopJudgeJob } from "@/lib/site/commands/run-judge";
import { NoFields, type Outcome, perform } from "@/lib/site/http/action";
import { JudgeSettings } from "@/lib/site/judge/settings";
import { testJudge } from "@/lib/site/judge/test-call";

const Flag = z.stringbool().default(false);

export async function saveJudgeAction(_: Outcome, form: FormData): Promise<Outcome> {
  return perform(JudgeSettings.extend({ drafts: Flag }), form, async (viewer, settings) => {
    await setJudge(requireAdmin(viewer), settings);
    return { done: "Saved. That alone sends nothing to the endpoint." };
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
    await judgeTrack(requireAdmin(viewer), order);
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
