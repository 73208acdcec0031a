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
  name: z.string().describe("The system, with the parameters that tell it from the board's other runs of that system."),
  reasoner: z.string().nullable(),
  parameters: z.record(z.string(), z.string()),
  metrics: z.record(z.string(), MetricReport).describe("As in the report. Each `gain` is over `gainOver`."),
  rankedBy: z.string().describe("The board's metric, or `match` for a run that names no judge where that stands in."),
  figure: Figure.extend({ partial: z.boolean().describe("Some of the track's tasks are missing or ungraded.") })
    .nullable()
    .describe("On `rankedBy`, over the board's ability if one is chosen."),
  rank: z.object({ best: z.int(), worst: z.int() }).nullable().describe("Within the row's cohort."),
  unranked: z.object({ code: z.string(), message: z.string() }).nullable().describe("Why `rank` is null."),
  lengthsDiffer: z.boolean().describe("The rank rests on a gap in F1 between answers of very unlike length."),
  cohort: z.string().nullable().describe("Only rows of one cohort are ranked together."),
  gainOver: BaselineUsed.nullable(),
  gains: z
    .array(Figure.extend({ baseline: BaselineUsed, lengthsDiffer: z.boolean() }))
    .describe("On `rankedBy`, over each kind of baseline."),
  scoring: z.string(),
  organization: z.string().nullable(),
  baseline: Baseline.nullable().describe("Set if the run itself is one."),
  judge: z.string().nullable(),
  answered: z.int(),
  expected: z.int().nullable(),
  answerWords: z.number().nullable().describe("Over the board's ability if one is chosen."),
  leniency: z.number().nullable().describe("The share that its own judge accepts, minus the share that `match` does."),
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
  rescoring: z.int().describe("How many of the runs wait to be scored again, and still have their earlier figures."),
  leads: z
    .array(
      z.object({
        cohort: z.string(),
        run: z.string(),
        of: z.int(),
        real: z.boolean().describe("Paired tests put it ahead of every other run, and there is at least one."),
        tiedWith: z.array(z.string()).describe("The runs that they cannot tell from it."),
      }),
    )
    .describe("Who is first among the public, ranked rows of each cohort, or of each group."),
  rows: z.array(BoardRow),
  floors: z
    .array(Figure.extend({ run: z.string(), metric: z.string(), judge: z.string().nullable(), synthetic: z.boolean() }))
    .describe("What each judge gave to a control run, whose answers are wrong on purpose."),
});
export type BoardReply = z.infer<typeof BoardReply>;
