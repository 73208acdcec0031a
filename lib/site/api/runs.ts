import { z } from "zod";
import { Baseline, Declared, Figure, Report } from "@/lib/core/bundle";
import { Paged, PageQuery, SearchQuery, ShortText } from "./paging";

export const UploadQuery = Declared.extend({
  filename: z.string().trim().max(255).default("upload"),
  publish: z.stringbool().default(false),
});

export const MemoryQuery = z.object({ filename: z.string().trim().max(255).default("memory") });

/** An older scoring, in place of the current one. */
export const ScoringQuery = z.object({ scoring: z.string().optional() });

export const Accepted = z.object({ id: z.string() });

const Status = z.enum(["queued", "scoring", "ready", "failed"]);

export const RunReply = z.object({
  id: z.string(),
  status: Status,
  published: z.boolean(),
  /** How many records have been read, while it is being scored. */
  recordsRead: z.int(),
  /** Why it failed: the file, the line, what was expected and what to do. */
  error: z.object({ message: z.string(), file: z.string().nullable(), line: z.int().nullable() }).nullable(),
  report: Report.nullable(),
  /** The ids of the upload's other runs, whose reports are under `report.others`. */
  siblings: z.array(z.string()),
});
export type RunReply = z.infer<typeof RunReply>;

export const RunsQuery = SearchQuery.extend({
  q: SearchQuery.shape.q.describe("Words to find in the system, reasoner, organisation or owner."),
  benchmark: ShortText.optional(),
  mine: z.stringbool().default(false).describe("Your own runs, in any state, in place of the public ones."),
});
export type RunsQuery = z.infer<typeof RunsQuery>;

export const Visibility = z.enum(["private", "published", "superseded", "withdrawn", "hidden"]);
export type Visibility = z.infer<typeof Visibility>;

export const RunsReply = Paged.extend({
  runs: z.array(
    z.object({
      id: z.string(),
      system: z.string().describe("The file's name, until the run is scored."),
      reasoner: z.string().nullable(),
      parameters: z.record(z.string(), z.string()),
      benchmark: z.string().nullable(),
      baseline: Baseline.nullable(),
      synthetic: z.boolean(),
      owner: z.string(),
      status: Status,
      visibility: Visibility,
      createdAt: z.iso.datetime(),
      headlines: z.array(Figure.extend({ track: z.string(), metric: z.string(), complete: z.boolean() })),
    }),
  ),
});
export type RunsReply = z.infer<typeof RunsReply>;

const DeclaredChange = z.strictObject(
  Object.fromEntries(Object.entries(Declared.shape).map(([name, field]) => [name, field.nullable()])),
);

export const RunChange = z
  .strictObject({
    declared: DeclaredChange.describe("The fields to correct. Null clears one. The run is scored again."),
    published: z.boolean().describe("True makes the run and its traces public. False withdraws it."),
    shared: z.boolean().describe("Whether a link opens it for anyone who has it. False revokes the link."),
    baselineRun: ShortText.nullable().describe("The run that its gain is measured against. Null lets the site choose."),
    supersededBy: ShortText.nullable().describe("The owner's published run that takes its place. Null undoes it."),
    hidden: z.boolean().describe("Admins only. Nobody but its owner and admins can open it."),
    reference: z.boolean().describe("Admins only. Anyone's gain may be measured against this baseline."),
    control: z.boolean().describe("Admins only. Its answers are wrong on purpose."),
  })
  .partial();
export type RunChange = z.infer<typeof RunChange>;

export const RunSettings = z.object({
  id: z.string(),
  status: Status,
  visibility: Visibility,
  declared: Declared,
  shareUrl: z.string().nullable(),
  baselineRun: z.string().nullable(),
  supersededBy: z.string().nullable(),
  reference: z.boolean(),
  control: z.boolean(),
});
export type RunSettings = z.infer<typeof RunSettings>;

export const HistoryQuery = PageQuery.extend({ run: ShortText.optional(), benchmark: ShortText.optional() });
export type HistoryQuery = z.infer<typeof HistoryQuery>;

export const HistoryReply = Paged.extend({
  acts: z.array(
    z.object({
      id: z.string(),
      at: z.iso.datetime(),
      actor: z.string(),
      kind: z.string(),
      summary: z.string(),
      benchmark: z.string().nullable(),
      run: z.string().nullable().describe("Null unless you may still open it."),
    }),
  ),
});

export const Problem = z.object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });
