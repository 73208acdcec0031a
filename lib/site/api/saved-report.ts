import { z } from "zod";
import { MOST_REPORTED_RUNS, MOST_REPORTED_TASKS } from "@/lib/site/saved-report/limits";
import { PermanentLink, runList } from "./run-list";
import { TaskListQuery } from "./tasks";

export const SavedReportQuery = z.object({
  runs: runList(MOST_REPORTED_RUNS),
  metric: z.string().max(200).optional().describe("What the runs are compared by. By default, each track's headline."),
  task: z
    .array(z.string())
    .default([])
    .describe(`The id of a task to show. It may be repeated, up to ${MOST_REPORTED_TASKS} times.`),
  scoring: z.string().optional().describe("An older scoring of the first run."),
  at: PermanentLink,
  ...TaskListQuery.shape,
});
export type SavedReportQuery = z.infer<typeof SavedReportQuery>;
