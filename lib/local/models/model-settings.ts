import { z } from "zod";

export const ModelSettings = z.object({
  /** An OpenAI-compatible address, up to and including its `/v1`. */
  endpoint: z
    .url({ protocol: /^https?$/, error: "expected an http or https address" })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "expected no password in it: set OPENAI_API_KEY instead"),
  model: z.string().min(1),
  /** In seconds, for each try. */
  timeout: z.coerce.number().positive().max(86_400).default(120),
  /** After a time-out or a server's fault. A rate limit is waited out however many tries it takes, unless this is 0. */
  retries: z.coerce.number().int().min(0).max(20).default(4),
  concurrency: z.coerce.number().int().min(1).max(256).default(4),
});
export type ModelSettings = z.infer<typeof ModelSettings>;
