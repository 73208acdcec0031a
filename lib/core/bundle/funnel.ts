import { z } from "zod";

/** What must happen to the facts that a task needs, once they have been told, for memory to earn its answer. */
export const Stage = z.enum(["stored", "kept", "retrieved", "answered"]);
export type Stage = z.infer<typeof Stage>;

/** The first stage that a task did not get through. */
export const LostAt = z.enum([...Stage.options, "nowhere"]);
export type LostAt = z.infer<typeof LostAt>;

const StageFigures = z.object({
  /** The tasks that got through this stage and all before it. */
  tasks: z.int(),
  /** The share of all tasks that would also be right if this stage lost none. Null if no task's facts arrived. */
  cost: z.number().nullable(),
});

export const FunnelFigures = z.object({
  /** The graded tasks. Each trial counts apart. */
  tasks: z.int(),
  /** Those whose facts were told and could be followed. The stages are over these. */
  told: z.int(),
  /** A stage is absent where the run did not record it. */
  stages: z.partialRecord(Stage, StageFigures),
});
export type FunnelFigures = z.infer<typeof FunnelFigures>;

export const Funnel = FunnelFigures.extend({ abilities: z.record(z.string(), FunnelFigures) });
export type Funnel = z.infer<typeof Funnel>;
