import { z } from "zod";
import { Cause, Figure, Funnel, Trust } from "@/lib/core/bundle";

/** `untested` where there is no interval, as with one cluster. `differs` is for a metric with no better direction. */
export const Reading = z.enum(["better", "worse", "differs", "unclear", "identical", "untested"]);
export type Reading = z.infer<typeof Reading>;

export const Difference = z.object({
  reference: z.number(),
  value: z.number(),
  difference: Figure.describe("The new run minus the reference, task by task, with its 95% interval."),
  reading: Reading,
});
export type Difference = z.infer<typeof Difference>;

/** How a task ended in one run. With several trials, it passed if all did, and else has the first failure's cause. */
export const End = z.enum(["passed", ...Cause.options]);
export type End = z.infer<typeof End>;

export const Move = z.object({ from: End, to: End, tasks: z.int() });
export type Move = z.infer<typeof Move>;

export const TrackComparison = z.object({
  track: z.string(),
  metric: z.string(),
  trust: Trust,
  ...Difference.shape,
  abilities: z.record(z.string(), Difference),
  /** What, besides memory, may account for the difference. */
  confounds: z.array(z.string()),
  sameTasks: z.boolean(),
  moves: z.array(Move).nullable().describe("Null under a hidden key."),
  funnels: z.object({ reference: Funnel.nullable(), run: Funnel.nullable() }),
});
export type TrackComparison = z.infer<typeof TrackComparison>;

export const ComparedRunName = z.object({
  id: z.string().nullable().describe("Null offline."),
  system: z.string(),
  reasoner: z.string().nullable(),
  synthetic: z.boolean(),
});
export type ComparedRunName = z.infer<typeof ComparedRunName>;

export const RunComparison = z.object({
  reference: ComparedRunName,
  run: ComparedRunName,
  parameters: z
    .array(z.object({ name: z.string(), reference: z.string().nullable(), value: z.string().nullable() }))
    .describe("Only those that differ."),
  tracks: z.array(TrackComparison),
  moves: z.array(Move).describe("Where the shared tasks of all tracks went, from their end in the reference."),
  regressions: z.array(z.string()).describe("A sentence for each real drop, and for each loss of tasks."),
});
export type RunComparison = z.infer<typeof RunComparison>;

/** Two uploads: their lead runs, with the other pairs under `others`. Here `regressions` covers them all. */
export const Comparison = RunComparison.extend({ others: z.array(RunComparison).optional() });
export type Comparison = z.infer<typeof Comparison>;
