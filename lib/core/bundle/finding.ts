import { z } from "zod";

/** An error blocks a rank on its track, or on every track if it names none. */
const Severity = z.enum(["error", "warning", "info"]);

export const Finding = z.object({
  code: z.string(),
  severity: Severity,
  message: z.string(),
  remedy: z.string().nullable(),
  /** What the run's owner may choose, to settle it. Findings stored by 0.1.0 have none. */
  offer: z.enum(["count-as-wrong"]).optional(),
  track: z.string().nullable(),
  file: z.string().nullable(),
  line: z.int().nullable(),
});
export type Finding = z.infer<typeof Finding>;

/** A finding as its discoverer states it, before repeats are folded together. */
export type Notice = Pick<Finding, "code" | "severity" | "message" | "offer"> & { remedy?: string; track?: string };
