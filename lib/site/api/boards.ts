import { z } from "zod";
import { BoardQuery } from "@/lib/core/boards";
import { Baseline, Figure, MetricReport } from "@/lib/core/bundle";

export { BoardQuery };

export const ExportQuery = BoardQuery.extend({
  format: z.enum(["csv", "json", "md", "tex"]).default("csv"),
  hide: z.string().max(2000).optional().describe("The ids of columns to leave out, separated by commas."),
});

export const BadgeQuery = BoardQuery.pick({ metric: true, ability: true, at: true }).extend({ run: z.string() });

const BaselineUsed = z.object({ run: z.string(), system: z.string(), kind: Baseline });

export const BoardRow = z.object({
  run: z.string(),
  system: z.string(),
  reasoner: z.string().nullable(),
  metrics: z.record(z.string(), MetricReport).describe("As in the report. Each `gain` is over `gainOver`."),
  rank: z.object({ best: z.int(), worst: z.int() }).nullable().describe("Within the row's cohort."),
  unranked: z.object({ code: z.string(), message: z.string() }).nullable().describe("Why `rank` is null."),
  lengthsDiffer: z.boolean().describe("The rank rests on a gap in F1 between answers of very unlike length."),
  cohort: z.string().nullable().describe("Only rows of one cohort are ranked together."),
  gainOver: BaselineUsed.nullable(),
  gains: z
    .array(Figure.extend({ baseline: BaselineUsed, lengthsDiffer: z.boolean() }))
    .describe("On the board's metric, over each kind of baseline."),
  scoring: z.string(),
  organization: z.string().nullable(),
  baseline: Baseline.nullable().describe("Set if the run itself is one."),
  judge: z.string().nullable(),
  answered: z.int(),
  expected: z.int().nullable(),
  answerWords: z.number().nullable(),
  falseAbstentions: z
    .number()
    .nullable()
    .describe("On a board of abstention, the share of answerable questions declined."),
  synthetic: z.boolean(),
  control: z.boolean(),
  private: z.boolean().describe("Only its owner sees it. Its rank is where it would stand, and moves no other."),
});
export type BoardRow = z.infer<typeof BoardRow>;

export const BoardReply = z.object({
  benchmark: z.string(),
  track: z.string(),
  metric: z.string(),
  ability: z.string().nullable(),
  snapshot: z.object({ id: z.string(), takenAt: z.iso.datetime(), removed: z.int() }).nullable(),
  rows: z.array(BoardRow),
  floors: z
    .array(Figure.extend({ run: z.string(), metric: z.string(), judge: z.string().nullable(), synthetic: z.boolean() }))
    .describe("What each judge gave to a control run, whose answers are wrong on purpose."),
});
export type BoardReply = z.infer<typeof BoardReply>;
