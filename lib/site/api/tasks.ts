import { z } from "zod";
import { Cause, Dispute, LostAt, Miss } from "@/lib/core/bundle";
import { STATUSES, TaskQuery } from "@/lib/local/pack";
import { PermanentLink, runList } from "./run-list";
import { ScoringQuery } from "./runs";

export const TasksQuery = TaskQuery.extend(ScoringQuery.shape);

/** What chooses and orders tasks, where all that match are taken and there are no pages. */
export const TaskListQuery = TaskQuery.omit({ page: true, size: true });

const MOST_CSV_RUNS = 200;
export const RunsTasksQuery = z.object({ runs: runList(MOST_CSV_RUNS), at: PermanentLink, ...TaskListQuery.shape });

const Preview = z.string().nullable().describe("Its first 240 characters.");

export const TasksReply = z.object({
  page: z.int(),
  size: z.int(),
  total: z.int(),
  tasks: z.array(
    z.object({
      task: z.string(),
      trial: z.int(),
      track: z.string(),
      episode: z.string().nullable(),
      ability: z.string().nullable(),
      slices: z.record(z.string(), z.string()),
      question: Preview,
      gold: Preview,
      answer: Preview,
      status: z.enum(STATUSES),
      scores: z.record(z.string(), z.number()),
      miss: Miss.nullable().describe("What kind of wrong a failed answer is."),
      dispute: Dispute.nullable().describe(
        "Where `match` and the upload's judge disagree, the one that accepts the answer.",
      ),
      lostAt: LostAt.nullable().describe("The stage of the funnel that lost a needed fact."),
      cause: Cause.nullable(),
      step: z.int().nullable().describe("The step that the cause names."),
      note: z
        .object({ cause: Cause.nullable(), text: z.string() })
        .nullable()
        .describe("The owner's note. Filters go by its `cause`, where it corrects the computed one."),
    }),
  ),
});
export type TasksReply = z.infer<typeof TasksReply>;
