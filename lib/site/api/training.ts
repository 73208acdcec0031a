import { z } from "zod";
import { Alpha } from "./episodes";

export const TrainingQuery = z.object({
  scoring: z.string().optional(),
  track: z.string().optional().describe("Every track that has several trials, if absent."),
  values: z
    .enum(["recomputed", "own"])
    .optional()
    .describe("For a run with both kinds of entropy. By default, the kind that it has more of."),
  alpha: Alpha.default(1).describe("The weight of entropy in the dense reward."),
});
export type TrainingQuery = z.infer<typeof TrainingQuery>;

const OfTurn = z.number().nullable();

/** One line of the export: one trial of one task. The lines of a task follow each other. */
export const TrainingLine = z.object({
  track: z.string(),
  task: z.string(),
  episode: z.string(),
  trial: z.int(),
  trials: z.int().describe("The size of the task's group."),
  outcome: z.number().describe("The trial's score on the track's headline metric."),
  alpha: z.number(),
  recomputed: z.boolean().describe("False if the entropies are the submitter's own figures."),
  synthetic: z.boolean(),
  turns: z
    .array(z.object({ step: z.int(), entropy: OfTurn, reward: OfTurn, advantage: OfTurn }))
    .describe("The steps up to the question. One without a probe has null for all three figures."),
});
export type TrainingLine = z.infer<typeof TrainingLine>;
