import { z } from "zod";
import { ModelSettings } from "@/lib/local/models/model-settings";
import { activeJudgeJobs } from "@/lib/site/store/judge-jobs";
import { Refusal } from "@/lib/site/store/refusal";
import { setting } from "@/lib/site/store/settings";

/** It has no field for an API key, which comes only from the worker's environment. */
export const JudgeSettings = ModelSettings.extend({
  model: z.string().trim().min(1).max(200),
  /** Whether the answers of unpublished runs may be sent to the endpoint too. */
  drafts: z.boolean().default(false),
});
export type JudgeSettings = z.infer<typeof JudgeSettings>;

const stored = setting("judge", JudgeSettings.optional());

export const judgeSettings = stored.get;

export async function saveJudgeSettings(settings: JudgeSettings): Promise<void> {
  if (/[?#]/.test(settings.endpoint))
    throw new Refusal("invalid", "End the address at its /v1. A key belongs in OPENAI_API_KEY, and is never stored.");
  if (await activeJudgeJobs()) throw new Refusal("conflict", "The judge is at work. Let it finish, or stop it first.");
  await stored.set(settings);
}

export async function requireJudgeSettings(): Promise<JudgeSettings> {
  const settings = await judgeSettings();
  if (!settings) throw new Refusal("conflict", "Save the judge's endpoint and model first.");
  return settings;
}
