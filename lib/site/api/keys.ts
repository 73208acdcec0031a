import { z } from "zod";

export const KeyQuery = z.object({
  filename: z.string().trim().max(255).default("upload"),
  hidden: z.stringbool().optional().describe("If absent, each track stays as it was, and a first key is public."),
  dropErrata: z.stringbool().optional().describe("Lets the tasks that earlier errata excluded count again."),
});

export const KeyReply = z.object({
  benchmark: z.string(),
  version: z.int(),
  /** False if this very key already grades its tracks. */
  isNew: z.boolean(),
  /** How many runs are being scored again under it. */
  requeued: z.int(),
  message: z.string(),
});
export type KeyReply = z.infer<typeof KeyReply>;
