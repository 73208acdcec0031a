import { z } from "zod";
import type { Notice } from "@/lib/core/bundle";
import { ModelSettings } from "./model-settings";
import type { JobSize } from "./question";

const Count = z.coerce.number().int().positive();

export const ProbeSettings = ModelSettings.extend({
  out: z.string().min(1),
  key: z.string().optional(),
  question: z.string().trim().min(1),
  alternatives: Count.default(20),
  maxTokens: Count.default(256),
  vocabulary: Count.optional(),
  dryRun: z.boolean().default(false),
});
export type ProbeSettings = z.infer<typeof ProbeSettings>;

/** How many steps will get a probe, how many different memories they hold, and the calls for those with no reply yet. */
export type ProbePlan = JobSize & { steps: number; memories: number; notices: Notice[] };
export type ProbeListener = { onPlan?(plan: ProbePlan): void; onProgress?(calls: number, of: number): void };

/** In steps. `unprobed` names each that has none, with the reason. */
export type ProbeOutcome = { probed: number; truncated: number; unprobed: string[] };
