import { z } from "zod";
import { Id, Metadata, Text } from "./values";

export const FORMAT = "memboard/1";

export const Baseline = z.enum(["no-memory", "full-history"]);
export type Baseline = z.infer<typeof Baseline>;

export const Claim = z.object({
  track: Id,
  metric: Id,
  value: z.number(),
  ability: Id.optional(),
  slice: z.object({ name: Id, value: Text }).optional(),
  /** Further tracks that the figure pools with `track`, task by task. */
  pooledWith: z.array(Id).optional(),
  /** How many tasks the figure covers. One over another task set than the server's is shown, not checked. */
  n: z.int().optional(),
  /** Why the figure cannot be checked, such as a rule that the server does not have. */
  unchecked: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

export const Manifest = z.object({
  format: z.literal(FORMAT),
  benchmark: Id.optional(),
  system: Text.optional(),
  reasoner: Text.optional(),
  baseline: Baseline.optional(),
  judge: z.object({ model: Text, prompt: z.string().optional() }).optional(),
  mode: Text.optional(),
  probe: z
    .object({ model: Text.optional(), question: z.string().optional(), vocabulary: z.int().positive().optional() })
    .optional(),
  claims: z.array(Claim).optional(),
  organization: Text.optional(),
  url: z.string().optional(),
  notes: z.string().optional(),
  /** Made up or simulated, and marked so wherever it shows. */
  synthetic: z.boolean().optional(),
  metadata: Metadata.optional(),
});
export type Manifest = z.infer<typeof Manifest>;
