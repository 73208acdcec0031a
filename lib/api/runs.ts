import { z } from "zod";
import { Declared, Report } from "@/lib/bundle";

export const UploadQuery = Declared.extend({
  filename: z.string().trim().max(255).default("upload"),
  publish: z.stringbool().default(false),
});

/** An older scoring, in place of the current one. */
export const ScoringQuery = z.object({ scoring: z.string().optional() });

export const Accepted = z.object({ id: z.string() });

export const RunReply = z.object({
  id: z.string(),
  status: z.enum(["queued", "scoring", "ready", "failed"]),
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

export const Problem = z.object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() });
